//! Lists of notes and labels.

use std::sync::Arc;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list of texts in one buffer, which clones share. A file may have a million short notes, and a
/// string for each would take many times its size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texts(Arc<Buffer>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Buffer {
    joined: String,
    starts: Vec<usize>,
}

impl Texts {
    /// The most that a JSON file has around each text: its indent, its quotes, and the list's name.
    pub const BYTES_AROUND: usize = 64;

    pub fn is_empty(&self) -> bool {
        self.0.starts.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        let Buffer { joined, starts } = &*self.0;
        let end = |index: usize| starts.get(index + 1).copied().unwrap_or(joined.len());
        (0..starts.len()).map(move |index| &joined[starts[index]..end(index)])
    }

    /// At least as many bytes as a JSON file needs for them.
    pub fn most_bytes(&self) -> usize {
        6 * self.0.joined.len() + Self::BYTES_AROUND * self.0.starts.len()
    }

    pub fn push(&mut self, text: &str) {
        let buffer = Arc::make_mut(&mut self.0);
        buffer.starts.push(buffer.joined.len());
        buffer.joined.push_str(text);
    }

    /// Adds to the last text.
    pub fn append(&mut self, text: &str) {
        invariant!(!self.is_empty());
        Arc::make_mut(&mut self.0).joined.push_str(text);
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&str) -> bool) {
        let mut kept = Self::default();
        self.iter().filter(|text| is_kept(text)).for_each(|text| kept.push(text));
        *self = kept;
    }
}

impl Serialize for Texts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Texts {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of strings")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(text) = list.next_element::<String>()? {
            self.push(&text);
        }
        Ok(self)
    }
}
