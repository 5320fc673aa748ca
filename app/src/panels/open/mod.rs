//! Opening, making and saving documents.

pub mod path_dialog;
pub mod size_form;
pub mod thumbnail;
pub mod welcome;
