use jamscope_formats as formats;

use crate::export::{PictureRenderer, PictureSize};
use crate::workbench::Workbench;
use crate::workbench::files::DiskAccess;
use crate::{describe, diagnostics};

/// Something for the window to put on the clipboard.
pub enum Clipboard {
    Text(String),
    /// A picture of three bytes a pixel.
    Image(PictureSize, Vec<u8>),
}

impl Workbench {
    pub fn take_clipboard(&mut self) -> Option<Clipboard> {
        self.sharing.copied.take()
    }

    fn copy(&mut self, copied: Clipboard, remark: &str) {
        self.sharing.copied = Some(copied);
        self.announce(remark);
    }

    pub(in crate::workbench) fn copy_picture(&mut self) {
        let (picture, gpu, size) =
            (self.picture(), self.sharing.gpu.clone(), self.sharing.options.size);
        self.prompt = None;
        let work = move |_: &_| picture.for_clipboard(&mut PictureRenderer::new(gpu));
        self.start_file_task(("copying a picture", DiskAccess::Read), None, work, move |workbench, drawn| match drawn {
            Ok((pixels, true)) => workbench.copy(Clipboard::Image(size, pixels), "Copied the picture. It reopens this moment, as long as its pixels stay as they are."),
            Ok((pixels, false)) => workbench.copy(Clipboard::Image(size, pixels), "Copied the picture. It is too small to hold this moment too; an exported one can."),
            Err(error) => workbench.refuse(error.to_string()),
        });
    }

    pub(in crate::workbench) fn copy_summary(&mut self) {
        self.prompt = None;
        let summary = self.picture().summary(self.maze.findings().outcome);
        self.copy(Clipboard::Text(summary), "Copied a summary in Markdown.");
    }

    /// Whether the maze in front can be copied out as a Maze Defence line.
    pub fn has_line(&self) -> bool {
        self.world().is_none() && self.maze.maze().is_from_maze_defence()
    }

    pub(in crate::workbench) fn copy_line(&mut self) {
        match formats::maze_defence_line(self.maze.maze()) {
            Ok(line) => self.copy(
                Clipboard::Text(line),
                "Copied the Maze Defence line. It holds the towers, and nothing else.",
            ),
            Err(cause) => self.refuse(format!("No line is copied: {cause}.")),
        }
    }

    /// The system's clipboard gets its walls, since with nothing there the paste key sends nothing.
    pub(in crate::workbench) fn copy_area(&mut self) {
        match self.maze.copy_area() {
            Ok(clip) => self.copy(
                Clipboard::Text(clip.text()),
                "Copied the area. Paste it with the area tool, here or in another maze.",
            ),
            Err(cause) => self.refuse(cause),
        }
    }

    pub(in crate::workbench) fn copy_diagnostics(&mut self) {
        let (maze, tick) = (self.maze.maze(), self.playback().tick());
        let what = match self.world() {
            Some(world) => describe::count(world.subject().world.maps().len() as u64, "map"),
            None => format!(
                "{} cells, {}, {}",
                maze.size(),
                describe::count(maze.crowd_size() as u64, "agent"),
                describe::model(maze)
            ),
        };
        let text = diagnostics::text(
            &self.sharing.gpu,
            &format!("{} ({what}) at tick {tick}", self.info().title()),
        );
        self.copy(
            Clipboard::Text(text),
            "Copied the version, the graphics adapter and the log, which names your files.",
        );
    }
}
