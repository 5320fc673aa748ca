//! Levels from other editors, and recordings.
