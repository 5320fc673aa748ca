//! Custom properties, in each form that Tiled has written.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use crate::import::features::{Values, plain};

/// Values by name, as text.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Written")]
pub struct Properties(Rc<BTreeMap<String, String>>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties")]
enum Written {
    Listed(Vec<Property>),
    /// Up to Tiled 1.1.
    Keyed(BTreeMap<String, Value>),
    Missing(()),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Property {
    name: String,
    value: Value,
}

impl From<Written> for Properties {
    fn from(written: Written) -> Self {
        let pairs = match written {
            Written::Listed(list) => list.into_iter().map(|own| (own.name, own.value)).collect(),
            Written::Keyed(pairs) => pairs,
            Written::Missing(()) => BTreeMap::new(),
        };
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        pairs.into_iter().map(|(name, value)| (name, text(value))).collect()
    }
}

impl FromIterator<(String, String)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(Rc::new(pairs.into_iter().collect()))
    }
}

impl Properties {
    /// Games differ on the case of names.
    pub fn get(&self, name: &str) -> Option<&str> {
        let spellings = [name.into(), name.to_lowercase(), name.to_uppercase()];
        spellings.iter().find_map(|name: &String| self.0.get(name)).map(String::as_str)
    }

    pub(in crate::import) fn values(&self) -> Values {
        self.0.iter().map(|(name, value)| (plain(name), value.clone())).collect()
    }

    pub fn as_written(&self) -> BTreeMap<String, String> {
        BTreeMap::clone(&self.0)
    }

    /// Each name, and whether its value is a yes.
    pub fn flags(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(name, value)| (name.as_str(), is_yes(value)))
    }
}

pub fn is_yes(value: &str) -> bool {
    !["false", "0", "0.0", "no", "null"].iter().any(|no| value.trim().eq_ignore_ascii_case(no))
}
