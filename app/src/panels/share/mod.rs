//! Exporting a picture, with its note and arrows.

pub mod arrow_tool;
pub mod export_form;
pub mod note_card;
