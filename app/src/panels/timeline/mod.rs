//! Playing and scrubbing, under the plots of the whole run.

pub mod axis;
pub mod chart;
pub mod chart_data;
pub mod edit_marks;
pub mod scrubber;
pub mod state_row;
pub mod transport;
