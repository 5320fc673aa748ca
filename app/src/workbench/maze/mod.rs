//! The Maze workspace: a maze, its runs, the playhead, the camera and the editor.

mod areas;
mod bench;
mod camera;
mod dispatch;
mod editing;
mod fixing;
mod following;
mod jam_navigation;
mod planning;
mod probing;
mod reopen_report;
mod run;
mod scattering;
mod storeys;
mod sweeping;
mod tile_art;
mod underlay;
mod what_if;

pub use bench::MazeBench;
pub use run::RunFindings;
pub use sweeping::SweepResults;
