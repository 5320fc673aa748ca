//! Trying a fix, and comparing it with the run before.

pub mod fixes;
pub mod sweep_form;
mod sweep_plots;
mod takes_together;
pub mod what_if;
