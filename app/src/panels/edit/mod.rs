//! Changing the maze: its tools, settings, waves and things.

mod feature_card;
pub mod setup;
pub mod thing_card;
pub mod toolbar;
pub mod waves;
