//! Bringing in levels, pictures and recordings from elsewhere.

pub mod column_dialog;
pub mod import_dialog;
pub mod import_summary;
pub mod live_panel;
pub mod source_panel;
