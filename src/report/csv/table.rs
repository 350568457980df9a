//! Rows of named values, and their CSV form.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::arena::stats::Estimate;
use crate::base::text::{plain, plain_json};
use crate::report::text::figures::fixed;

const DECIMALS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Empty,
    Count(u64),
    Real(f64),
    Truth(bool),
    /// Written as it is: one of our own words, or a number as the user set it.
    Literal(String),
    /// A user's text.
    Name(String),
}

/// Each value is added under its column's name, so that the two cannot drift apart.
#[derive(Clone, Debug, Default)]
pub struct Row(Vec<(Cow<'static, str>, Value)>);

/// The contents of one CSV file. Its rows are made as they are written, since there can be millions.
pub struct Table<'a> {
    /// Any row, for its names: the columns do not depend on whether there are results.
    pub blank: Row,
    pub rows: Box<dyn Iterator<Item = Row> + 'a>,
}

impl Row {
    fn with(mut self, name: impl Into<Cow<'static, str>>, value: Option<Value>) -> Row {
        self.0.push((name.into(), value.unwrap_or(Value::Empty)));
        self
    }

    pub fn count(self, name: impl Into<Cow<'static, str>>, count: impl Into<Option<u64>>) -> Row {
        self.with(name, count.into().map(Value::Count))
    }

    pub fn real(self, name: impl Into<Cow<'static, str>>, real: impl Into<Option<f64>>) -> Row {
        self.with(name, real.into().map(Value::Real))
    }

    pub fn truth(self, name: &'static str, truth: bool) -> Row {
        self.with(name, Some(Value::Truth(truth)))
    }

    pub fn literal(self, name: impl Into<Cow<'static, str>>, text: impl ToString) -> Row {
        self.with(name, Some(Value::Literal(text.to_string())))
    }

    pub fn name(self, name: &'static str, text: &str) -> Row {
        self.with(name, Some(Value::Name(text.to_owned())))
    }

    /// Three columns: the figure, `_lo` and `_hi`.
    pub fn estimate(self, name: &'static str, estimate: Option<Estimate>) -> Row {
        let interval = estimate.and_then(|estimate| estimate.interval);
        self.real(name, estimate.map(|estimate| estimate.value))
            .real(format!("{name}_lo"), interval.map(|interval| interval.0))
            .real(format!("{name}_hi"), interval.map(|interval| interval.1))
    }

    /// The columns that hold numbers, or would if there were any.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.0.iter().filter_map(|(name, value)| match *value {
            Value::Empty => Some((name.as_ref(), None)),
            Value::Count(count) => Some((name.as_ref(), Some(count as f64))),
            Value::Real(real) => Some((name.as_ref(), Some(real))),
            Value::Truth(_) | Value::Literal(_) | Value::Name(_) => None,
        })
    }
}

impl Value {
    fn field(&self) -> Cow<'_, str> {
        match self {
            Value::Empty => "".into(),
            Value::Count(count) => count.to_string().into(),
            Value::Real(real) => fixed(*real, DECIMALS).into(),
            Value::Truth(truth) => truth.to_string().into(),
            Value::Literal(text) => text.into(),
            // A spreadsheet would run this as a formula; an apostrophe makes it text.
            Value::Name(name) if name.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", plain(name)).into()
            }
            Value::Name(name) => plain(name),
        }
    }
}

impl<'a> Table<'a> {
    pub fn new(blank: Row, rows: impl Iterator<Item = Row> + 'a) -> Table<'a> {
        Table {
            blank,
            rows: Box::new(rows),
        }
    }

    /// A table that always has a first row to name its columns.
    pub fn never_empty(rows: impl Iterator<Item = Row> + 'a) -> Table<'a> {
        let mut rows = rows.peekable();
        Table::new(rows.peek().cloned().unwrap_or_default(), rows)
    }

    pub fn write_csv(self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let write = || {
            csv.write_record(self.blank.0.iter().map(|(name, _)| name.as_bytes()))?;
            for row in self.rows {
                for (_, value) in &row.0 {
                    csv.write_field(value.field().as_bytes())?;
                }
                csv.write_record(None::<&[u8]>)?;
            }
            Ok(())
        };
        // The usual conversion would hide the error's kind, by which a closed pipe is known.
        write().map_err(|error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        csv.flush()
    }

    /// As a list with an object for each row, each on its own line.
    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        for (index, row) in self.rows.enumerate() {
            let separator = if index == 0 { "" } else { "," };
            write!(
                out,
                "{separator}\n{}",
                plain_json(&serde_json::to_string(&row)?)
            )?;
        }
        out.write_all(b"\n]")
    }
}

/// With the values that the CSV file has, typed.
impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.0.len()))?;
        for (name, value) in &self.0 {
            let field = value.field();
            match (value, field.parse::<serde_json::Number>()) {
                (Value::Name(text), _) => object.serialize_entry(name, text),
                (Value::Truth(truth), _) => object.serialize_entry(name, truth),
                _ if field.is_empty() => object.serialize_entry(name, &()),
                (_, Ok(number)) => object.serialize_entry(name, &number),
                (_, Err(_)) => object.serialize_entry(name, &field),
            }?;
        }
        object.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_quoted_and_never_formulas_and_missing_figures_are_empty() {
        let row = |name| {
            Row::default()
                .name("player", name)
                .estimate("elo", Some(Estimate::around(-1e-9, 0.0)))
        };
        let mut csv = Vec::new();
        let rows = ["=1+1", "a,\"b\""].into_iter().map(row);
        Table::never_empty(rows).write_csv(&mut csv).unwrap();
        let expected = "player,elo,elo_lo,elo_hi\n'=1+1,0.000000,,\n\"a,\"\"b\"\"\",0.000000,,\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}
