//! A YAML document as a tree whose nodes know their lines. Aliases may not blow it up.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser};

use crate::base::problem::{Problem, excerpt};

/// Of the whole tree with its aliases written out: each node counts 1, and each byte of text 1.
const MAX_SIZE: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub struct Yaml {
    pub line: usize,
    value: Value,
}

#[derive(Clone)]
enum Value {
    Text(String),
    List(Vec<Yaml>),
    /// Keys and values in turn.
    Map(Vec<Yaml>),
}

pub fn parse(text: &str) -> Result<Yaml, Problem> {
    // Each open list or map, with its anchor and the size before it.
    let mut open: Vec<(Yaml, usize, usize)> = Vec::new();
    let (mut anchors, mut size) = (BTreeMap::<usize, (Yaml, usize)>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            Problem::new(format!("this is not YAML: {}", error.info()))
                .at_line(error.marker().line())
        })?;
        let (line, before) = (span.start.line(), size);
        let fault = |cause: &str| Err(Problem::new(cause).at_line(line));
        size += match &event {
            Event::Scalar(text, ..) => 1 + text.len(),
            Event::Alias(anchor) => anchors.get(anchor).map_or(1, |it| it.1),
            _ => 1,
        };
        if size > MAX_SIZE || open.len() > MAX_DEPTH {
            return fault("the scenario is too large or too deep, with its aliases written out");
        }
        let (node, anchor, before) = match event {
            Event::Scalar(text, _, anchor, _) => (
                Yaml {
                    line,
                    value: Value::Text(text.trim().to_owned()),
                },
                anchor,
                before,
            ),
            Event::Alias(anchor) => match anchors.get(&anchor) {
                Some((node, _)) if node.depth() + open.len() <= MAX_DEPTH => {
                    (node.clone(), 0, before)
                }
                _ => return fault("an alias refers to what holds it, or goes too deep"),
            },
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let value = if matches!(event, Event::SequenceStart(..)) {
                    Value::List(Vec::new())
                } else {
                    Value::Map(Vec::new())
                };
                open.push((Yaml { line, value }, anchor, before));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => open.pop().expect("the parser pairs them"),
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, (node.clone(), size - before));
        }
        match open.last_mut() {
            Some((
                Yaml {
                    value: Value::List(items) | Value::Map(items),
                    ..
                },
                ..,
            )) => items.push(node),
            _ => return Ok(node),
        }
    }
    Err(Problem::new("the scenario is empty"))
}

impl Yaml {
    fn depth(&self) -> usize {
        match &self.value {
            Value::Text(_) => 0,
            Value::List(items) | Value::Map(items) => {
                1 + items.iter().map(Yaml::depth).max().unwrap_or(0)
            }
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Reads a single value. `key` names it in a fault.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let text = self
            .as_text()
            .ok_or_else(|| Problem::new("this must be a single value"));
        text.and_then(read).map_err(|problem| {
            problem
                .about(format!("`{}`", excerpt(key)))
                .at_line(self.line)
        })
    }

    /// Anything but a list is a list of itself, and an empty value has no items.
    pub fn items(&self) -> &[Yaml] {
        match &self.value {
            Value::List(items) => items,
            Value::Text(text) if ["", "~", "null"].contains(&text.as_str()) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The keys of a map with their values, and then those that `<<` merges into it.
    pub fn entries(&self) -> Vec<(&str, &Yaml)> {
        let Value::Map(items) = &self.value else {
            return Vec::new();
        };
        let pairs = items
            .chunks_exact(2)
            .map(|pair| (pair[0].as_text().unwrap_or(""), &pair[1]));
        let (merged, own): (Vec<_>, Vec<_>) = pairs.partition(|it| it.0 == "<<");
        own.into_iter()
            .chain(
                merged
                    .into_iter()
                    .flat_map(|it| it.1.items())
                    .flat_map(Yaml::entries),
            )
            .collect()
    }

    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entries()
            .into_iter()
            .find(|it| it.0.eq_ignore_ascii_case(key))
            .map(|it| it.1)
    }

    pub fn require(&self, key: &str) -> Result<&Yaml, Problem> {
        self.get(key)
            .ok_or_else(|| Problem::new(format!("`{key}` is missing")).at_line(self.line))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).map(|it| it.read(key, read)).transpose()
    }
}
