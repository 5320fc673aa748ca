//! Trying a fix, and comparing it with the run before.

pub mod fixes;
pub mod what_if;
