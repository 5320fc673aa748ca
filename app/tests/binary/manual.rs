//! The README and the manual: their commands run, their examples open, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::Shell;

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        Self { text: fs::read_to_string(&path).unwrap().replace('\r', ""), path }
    }

    /// Each block of code, with its language.
    fn blocks(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    }

    fn links(&self) -> impl Iterator<Item = &str> {
        let prose = self.text.split("```").step_by(2);
        prose.flat_map(|text| text.split("](").skip(1)).filter_map(|link| link.split(')').next())
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_');
        self.text.lines().filter(|line| line.starts_with('#')).any(|line| {
            let words: String = line.to_lowercase().chars().filter(is_kept).collect();
            words.trim().replace(' ', "-") == anchor
        })
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn pages() -> Vec<Page> {
    files_in("docs").chain([root().join("README.md")]).map(Page::read).collect()
}

#[test]
fn every_command_in_the_manual_runs() {
    let mut count = 0;
    for page in pages() {
        let shell = Shell::new();
        for example in files_in("docs/examples") {
            fs::copy(&example, shell.path("").join(example.file_name().unwrap())).unwrap();
        }
        let lines = page.blocks().filter(|block| block.0 == "sh").flat_map(|block| block.1.lines());
        for line in lines.filter_map(|line| line.strip_prefix("jamscope ")) {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            let (outcome, status) = (shell.run(command), comment.contains("exits with 1").into());
            assert_eq!(outcome.status, Some(status), "{command}: {}", outcome.stderr);
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn every_file_shown_in_the_manual_opens() {
    let (shell, pages, mut count) = (Shell::new(), pages(), 0);
    for (language, text) in pages.iter().flat_map(Page::blocks) {
        let command = match language {
            "ron" if text.contains("World(") => "world table example.ron",
            "ron" if text.starts_with("Travel(") => {
                fs::create_dir(shell.path("quay")).unwrap();
                shell.write("quay/jamscope.travel", text);
                shell.write(
                    "quay/harbour.tmx",
                    &fs::read_to_string(root().join("docs/examples/town.tmx")).unwrap(),
                );
                shell.json("world travel quay");
                continue;
            }
            "ron" => "run example.ron",
            "csv" => "run example.csv",
            "text" => "run example.txt",
            _ => continue,
        };
        shell.write(command.rsplit(' ').next().unwrap(), text);
        shell.json(command);
        count += 1;
    }
    assert!(count >= 4, "only {count} files were found");
}

#[test]
fn every_link_in_the_manual_leads_somewhere_and_the_readme_lists_every_page() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links().filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !path.exists() || !(anchor.is_empty() || Page::read(path).has_anchor(anchor)) {
                broken.push(format!("{link} in {}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");

    let readme = Page::read(root().join("README.md"));
    for page in files_in("docs") {
        assert!(readme.links().any(|link| root().join(link) == page), "{}", page.display());
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for name in ["bash", "zsh", "fish", "powershell"] {
        let script = Shell::new().run(&format!("completions {name}")).stdout;
        assert!(script.contains("suggest") && script.contains("wall-layer"), "{name}");
    }
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_missing_file() {
    let outcome = Shell::new().run("chekc");
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.stderr.contains("neither a file nor a command"), "{}", outcome.stderr);
}
