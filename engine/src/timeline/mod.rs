//! Seeking: any tick of a run, exactly, without replaying from the start.

mod keyframes;

pub use keyframes::Timeline;
