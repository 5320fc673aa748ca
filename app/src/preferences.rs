//! What is remembered from one launch to the next.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use jamscope_formats as formats;
use jamscope_formats::AtomicFile;
use serde::{Deserialize, Serialize};

use crate::theme::Theme;

const VERSION: u32 = 1;
const FILE: &str = "preferences.json";
const RECENT_FILES: usize = 10;

/// A field that is missing has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    theme: String,
    /// The window's size in points.
    pub window: [f32; 2],
    pub interface_zoom: f32,
    pub panels: PanelWidths,
    /// The files that were opened or saved, the latest first.
    recent: Vec<PathBuf>,
}

/// The side panels' widths in points. The layout keeps each within its own limits, so 0 stands for
/// the narrowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelWidths {
    pub maze: [f32; 2],
    pub world: [f32; 2],
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: String::new(),
            window: [1440.0, 860.0],
            interface_zoom: 1.0,
            panels: PanelWidths::default(),
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// `None` on the first launch, or if the file is damaged.
    pub fn load(home: Option<&Path>) -> Option<Self> {
        let mut loaded: Self =
            serde_json::from_str(&formats::read_text(&home?.join(FILE)).ok()?).ok()?;
        loaded.version = VERSION;
        loaded.window = loaded.window.map(|side| side.clamp(600.0, 8000.0));
        loaded.interface_zoom = loaded.interface_zoom.clamp(0.5, 3.0);
        Some(loaded)
    }

    pub fn theme(&self) -> Theme {
        Theme::from_str(&self.theme, true).unwrap_or_default()
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.theme =
            theme.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default();
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn forget_files_in(&mut self, folder: &Path) {
        self.recent.retain(|file| !file.starts_with(folder));
    }

    pub fn note_file(&mut self, path: &Path) {
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }
}

/// Writes preferences to their file. A failure costs too little to report.
pub struct PreferencesFile {
    home: PathBuf,
    written: Option<Preferences>,
    latest: Option<Preferences>,
}

impl Drop for PreferencesFile {
    fn drop(&mut self) {
        self.latest.take().into_iter().for_each(|latest| self.write(&latest));
    }
}

impl PreferencesFile {
    pub fn new(home: PathBuf) -> Self {
        Self { written: Preferences::load(Some(&home)), latest: None, home }
    }

    /// The theme and recent files outlive a process that is killed. Sizes, which change on every
    /// frame of a drag, wait for the next write.
    pub fn keep_up_with(&mut self, now: &Preferences) {
        if self
            .written
            .as_ref()
            .is_none_or(|written| written.theme != now.theme || written.recent != now.recent)
        {
            self.write(now);
        }
        if self.latest.as_ref() != Some(now) {
            self.latest = Some(now.clone());
        }
    }

    fn write(&mut self, now: &Preferences) {
        self.written = Some(now.clone());
        if let (false, Ok(text)) = (self.is_from_the_future(), serde_json::to_string_pretty(now)) {
            _ = std::fs::create_dir_all(&self.home);
            _ = AtomicFile::write(&self.home.join(FILE), |file| writeln!(file, "{text}"));
        }
    }

    /// Whether a newer Jamscope wrote the file, even if the rest of it makes no sense to this one.
    fn is_from_the_future(&self) -> bool {
        let text = formats::read_text(&self.home.join(FILE)).unwrap_or_default();
        let file = serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default();
        file["version"].as_u64() > Some(VERSION.into())
    }
}
