use std::collections::HashMap;

/// Tells apart the things that an editor lets share a name.
#[derive(Clone, Default)]
pub(super) struct UniqueNames(HashMap<String, u32>);

impl UniqueNames {
    /// The name, with a number after it if it has been given out before.
    pub fn unique(&mut self, name: String) -> String {
        match *self.0.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            number => self.unique(format!("{name} ({number})")),
        }
    }
}
