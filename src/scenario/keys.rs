//! Walks a TOML document by hand. Unlike a derived reader, this takes keys in any letter case,
//! lets one value stand for a list of one, knows the line of everything, and goes on after a
//! fault, so that all of them are reported together.

use std::cell::RefCell;

use toml::Spanned;
use toml::de::DeValue;

use super::draft::{Given, Place};
use crate::base::problem::{Faults, Problem, excerpt};

/// The keys that may stand in each table, by the table's own key. The top level has `""`.
pub type Vocabulary = &'static [(&'static str, &'static [&'static str])];

/// What all the values of one document share.
pub struct Reader<'a> {
    pub text: &'a str,
    /// Gives the place of a byte offset.
    pub place: &'a dyn Fn(usize) -> Place,
    /// Each key that is known anywhere, with where it belongs.
    pub homes: Vec<(&'static str, Home)>,
    pub faults: RefCell<Faults>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// The table under this key; `""` for the top level.
    Table(&'static str),
    /// The scenarios of another game.
    Game(&'static str),
}

/// One value, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    /// Where its key, or the list item itself, begins.
    start: usize,
    reader: &'a Reader<'a>,
}

/// The known keys of one table. A value with a fault reads as absent.
pub struct Keys<'a> {
    node: Node<'a>,
    entries: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Spanned<DeValue<'a>>, reader: &'a Reader<'a>) -> Node<'a> {
        Node {
            key: "",
            value,
            start: 0,
            reader,
        }
    }

    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn place(&self) -> Place {
        (self.reader.place)(self.start)
    }

    /// Notes a fault here.
    pub fn fault<T>(&self, message: impl Into<String>) -> Option<T> {
        self.take(Err(Problem::new(message)))
    }

    fn take<T>(&self, result: Result<T, Problem>) -> Option<T> {
        let placed = result.map_err(|problem| self.place().blame(problem));
        self.reader.faults.borrow_mut().take(placed)
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    /// A single value as text, which may hold any character.
    pub fn free_text(&self) -> Option<String> {
        Some(match self.value.get_ref() {
            DeValue::String(text) => text.trim().to_owned(),
            DeValue::Integer(it) => i128::from_str_radix(it.as_str(), it.radix())
                .map_or_else(|_| it.as_str().to_owned(), |whole| whole.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(truth) => truth.to_string(),
            other => {
                let (key, found) = (self.key, other.type_str());
                return self.fault(format!("`{key}` takes one value, not this {found}"));
            }
        })
    }

    /// A single value as text, so that a key and a flag can share a reader.
    pub fn text(&self) -> Option<Given> {
        let value = self.free_text()?;
        let written = self.reader.text.get(self.value.span()).unwrap_or("");
        let has_control =
            matches!(self.value.get_ref(), DeValue::String(it) if it.contains(char::is_control));
        if has_control && written.starts_with('"') && written.contains('\\') {
            return self.fault(format!(
                "`{}`: between double quotes a backslash starts an escape, such as \\n for a line break, in {}: write a Windows path in 'single quotes', or with /",
                self.key,
                excerpt(written)
            ));
        }
        Some(Given {
            value,
            place: self.place(),
        })
    }

    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        let value = read(&self.text()?.value);
        self.take(value.map_err(|problem| problem.about(format_args!("`{}`", self.key))))
    }

    /// The items of a list that may not be empty.
    pub fn items(&self) -> Vec<Node<'a>> {
        let item = |value: &'a Spanned<DeValue>| Node {
            value,
            start: value.span().start,
            ..*self
        };
        match self.value.get_ref() {
            DeValue::Array(items) if items.is_empty() => self
                .fault(format!("`{}` is empty", self.key))
                .unwrap_or_default(),
            DeValue::Array(items) => items.iter().map(item).collect(),
            _ => vec![*self],
        }
    }

    /// The entries of a table with any keys, in the file's order.
    pub fn entries(&self) -> Option<Vec<Node<'a>>> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return self.fault(format!("`{}` must be a table of keys and values", self.key));
        };
        let entries = table.iter().map(|(key, value)| Node {
            key: key.get_ref().trim(),
            value,
            start: key.span().start,
            reader: self.reader,
        });
        let mut entries: Vec<Node> = entries.collect();
        entries.sort_by_key(|entry| entry.start);
        Some(entries)
    }

    /// This value as a table, with the keys that the vocabulary allows under its key.
    pub fn keys(&self) -> Option<Keys<'a>> {
        let is_here = |home: &Home| matches!(home, Home::Table(table) if same_key(table, self.key));
        let known = || {
            self.reader
                .homes
                .iter()
                .filter(|it| is_here(&it.1))
                .map(|it| it.0)
        };
        let mut entries: Vec<Node> = Vec::new();
        for entry in self.entries()? {
            let fault = if !known().any(|known| same_key(known, entry.key)) {
                entry
                    .misplaced(self.key)
                    .unwrap_or_else(|| Problem::unknown("key", entry.key, known()))
            } else if entries.iter().any(|it| same_key(it.key, entry.key)) {
                Problem::new(format!("`{}` is given twice", entry.key))
            } else {
                entries.push(entry);
                continue;
            };
            entry.take::<()>(Err(fault));
        }
        Some(Keys {
            node: *self,
            entries,
        })
    }

    /// Where this key belongs, if it is known but not under `table`.
    pub fn misplaced(&self, table: &str) -> Option<Problem> {
        let (key, home) = self
            .reader
            .homes
            .iter()
            .find(|it| same_key(it.0, self.key))?;
        Some(Problem::new(match home {
            Home::Table("") => format!(
                "`{key}` is a key of the whole scenario, but here it stands under `{table}`: move it to the top, above the first line in [brackets]"
            ),
            Home::Table(home) => {
                format!("unknown key `{key}` here: it belongs in a `{home}` table")
            }
            Home::Game(game) => {
                format!(
                    "unknown key `{key}` here: it belongs to scenarios with `game = \"{game}\"`"
                )
            }
        }))
    }
}

pub fn same_key(one: &str, other: &str) -> bool {
    one.replace('-', "_")
        .eq_ignore_ascii_case(&other.replace('-', "_"))
}

impl<'a> Keys<'a> {
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries
            .iter()
            .copied()
            .find(|entry| same_key(entry.key, key))
    }

    pub fn require(&self, key: &str) -> Option<Node<'a>> {
        self.get(key)
            .or_else(|| self.lack(format!("this `{}` entry needs `{key}`", self.node.key)))
    }

    /// Notes that something is missing, unless a faulty key may have been meant for it.
    pub fn lack<T>(&self, message: impl Into<String>) -> Option<T> {
        if self.node.entries()?.len() > self.entries.len() {
            return None;
        }
        self.node.fault(message)
    }

    pub fn text(&self, key: &str) -> Option<Given> {
        self.get(key)?.text()
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        self.get(key)?.read(read)
    }

    /// A player's `name`.
    pub fn name(&self) -> Option<String> {
        let node = self.get("name")?;
        let name = node.free_text()?;
        match name.chars().count() {
            1..=200 => Some(name),
            _ => node.fault("`name`: a name has from 1 to 200 characters"),
        }
    }

    /// Reads each item under `key`; nothing if the key is absent.
    pub fn each<T>(&self, key: &str, read: impl FnMut(Node<'a>) -> Option<T>) -> Vec<T> {
        self.get(key)
            .iter()
            .flat_map(Node::items)
            .filter_map(read)
            .collect()
    }

    /// A list of strategies, which may also be written as on the command line.
    pub fn strategies(&self, key: &str) -> Vec<Given> {
        self.each(key, |node| node.text())
            .iter()
            .flat_map(Given::split_list)
            .collect()
    }
}
