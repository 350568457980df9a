//! Walks a TOML document by hand. Unlike a derived reader, this takes keys in any letter case,
//! lets one value stand for a list of one, and knows the line of everything.

use toml::Spanned;
use toml::de::DeValue;

use super::draft::{Given, Place};
use crate::base::problem::Problem;

/// Gives the place of a byte offset.
pub type Places<'a> = &'a dyn Fn(usize) -> Place;

/// One value, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    /// Where its key, or the list item itself, begins.
    start: usize,
    places: Places<'a>,
}

/// A table whose keys are all known.
pub struct Table<'a> {
    node: Node<'a>,
    entries: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Spanned<DeValue<'a>>, places: Places<'a>) -> Node<'a> {
        Node {
            key: "scenario",
            value,
            start: 0,
            places,
        }
    }

    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn place(&self) -> Place {
        (self.places)(self.start)
    }

    pub fn fault(&self, message: impl Into<String>) -> Problem {
        self.place().blame(Problem::new(message))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    /// A single value as text, so that a key and a flag can share a reader.
    pub fn text(&self) -> Result<Given, Problem> {
        let value = match self.value.get_ref() {
            DeValue::String(text) => text.trim().to_owned(),
            DeValue::Integer(it) => i128::from_str_radix(it.as_str(), it.radix())
                .map_or_else(|_| it.as_str().to_owned(), |whole| whole.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(truth) => truth.to_string(),
            other => {
                let (key, found) = (self.key, other.type_str());
                return Err(self.fault(format!("`{key}` takes one value, not this {found}")));
            }
        };
        Ok(Given {
            value,
            place: self.place(),
        })
    }

    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
        self.text()?.read(|text| {
            read(text).map_err(|problem| Problem {
                message: format!("`{}`: {}", self.key, problem.message),
                ..problem
            })
        })
    }

    /// Reads each item of a list that may not be empty.
    pub fn each<T>(
        &self,
        read: impl FnMut(Node<'a>) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let item = |value: &'a Spanned<DeValue>| Node {
            value,
            start: value.span().start,
            ..*self
        };
        let items = match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(item).collect(),
            _ => vec![*self],
        };
        if items.is_empty() {
            return Err(self.fault(format!("`{}` is empty", self.key)));
        }
        items.into_iter().map(read).collect()
    }

    /// The entries of a table with any keys, in the file's order.
    pub fn entries(&self) -> Result<Vec<Node<'a>>, Problem> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.fault(format!("`{}` must be a table of keys and values", self.key)));
        };
        let entries = table.iter().map(|(key, value)| Node {
            key: key.get_ref().trim(),
            value,
            start: key.span().start,
            places: self.places,
        });
        let mut entries: Vec<Node> = entries.collect();
        entries.sort_by_key(|entry| entry.start);
        Ok(entries)
    }

    pub fn table(&self, known: &[&str]) -> Result<Table<'a>, Problem> {
        let entries = self.entries()?;
        for (index, entry) in entries.iter().enumerate() {
            if !known.iter().any(|known| same_key(known, entry.key)) {
                let unknown = Problem::unknown("key", entry.key, known.iter().copied());
                return Err(entry.place().blame(unknown));
            }
            if entries[..index]
                .iter()
                .any(|it| same_key(it.key, entry.key))
            {
                return Err(entry.fault(format!("`{}` is given twice", entry.key)));
            }
        }
        Ok(Table {
            node: *self,
            entries,
        })
    }
}

pub fn same_key(one: &str, other: &str) -> bool {
    one.replace('-', "_")
        .eq_ignore_ascii_case(&other.replace('-', "_"))
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries
            .iter()
            .copied()
            .find(|entry| same_key(entry.key, key))
    }

    pub fn require(&self, key: &str) -> Result<Node<'a>, Problem> {
        let missing = || {
            self.node
                .fault(format!("this `{}` entry needs `{key}`", self.node.key))
        };
        self.get(key).ok_or_else(missing)
    }

    pub fn text(&self, key: &str) -> Result<Option<Given>, Problem> {
        self.get(key).map(|node| node.text()).transpose()
    }

    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).map(|node| node.read(read)).transpose()
    }

    /// Reads each item under `key`; nothing if the key is absent.
    pub fn each<T>(
        &self,
        key: &str,
        read: impl FnMut(Node<'a>) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        self.get(key).map_or(Ok(Vec::new()), |node| node.each(read))
    }
}
