//! Finding the trouble: jams, breakpoints and measurements.

pub mod breakpoints;
mod defence;
pub mod findings;
pub mod jam_list;
pub mod measure;
