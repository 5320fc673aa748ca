//! Lays the latest takes of the level on show together.

use std::sync::Arc;

use jamscope_engine::diagnosis::Together;
use jamscope_engine::maze::Maze;
use jamscope_engine::recording::Columns;
use jamscope_engine::run::{Run, Survey};
use jamscope_formats as formats;

use crate::describe;
use crate::link::KeptTake;
use crate::workbench::Workbench;
use crate::workbench::import::placed_on;

/// Older ones are likely of a level that has changed since.
const MOST_TAKES: usize = 10;

impl Workbench {
    /// The takes of the scene whose take is on show, the newest first.
    pub fn takes_of_scene(&self) -> Vec<&KeptTake> {
        let playing = self.maze.maze().recording().and_then(|recorded| recorded.path.as_ref());
        let Some(shown) = self.live.takes.iter().find(|take| Some(&take.file) == playing) else {
            return Vec::new();
        };
        self.live.takes.iter().filter(|take| take.scene == shown.scene).take(MOST_TAKES).collect()
    }

    pub(in crate::workbench) fn lay_takes_together(&mut self) {
        let files = Vec::from_iter(self.takes_of_scene().into_iter().map(|take| take.file.clone()));
        let (level, is_own_floor) = (Arc::clone(self.maze.maze()), self.shows_own_floor());
        let work = move || {
            let mut together = Together::on(Arc::clone(&level));
            for file in files {
                let (mut recorded, mut summary) =
                    formats::load_recording(&file, &Columns::default())
                        .map_err(|error| error.to_string())?;
                let take = if is_own_floor {
                    recorded.fit();
                    Maze::around(recorded)
                } else {
                    let mut maze = Maze::clone(&level);
                    maze.play(Some(placed_on(&level, recorded, &mut summary))).map(|()| maze)
                };
                let run =
                    Run::new(take.map_err(describe::sentence)?).map_err(describe::sentence)?;
                Survey::new(run).add_to(&mut together);
            }
            Ok(together)
        };
        self.read_for_maze("laying takes together", work, |workbench, laid: Result<_, String>| {
            match laid {
                Ok(together) => workbench.maze.show_together(Some(together)),
                Err(cause) => workbench.refuse(cause),
            }
        });
    }
}
