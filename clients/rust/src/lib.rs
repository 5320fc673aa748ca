//! Sends a running game's agents to Jamscope. Start with [`Link`].

#![warn(missing_docs)]

mod link;

pub use link::{Details, Link, PORT, Up};

/// The client as one file, for Jamscope to hand out.
#[doc(hidden)]
pub const SOURCE: &str = include_str!("link.rs");
