//! JSON that a person can skim.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Indents the outer levels of JSON and keeps the rest on one line: a matchup's tally is a line,
/// not a thousand.
#[derive(Default)]
pub struct Outline {
    depth: usize,
}

impl Outline {
    const LEVELS: usize = 2;

    fn new_line<W: ?Sized + Write>(&self, out: &mut W, indent: usize) -> io::Result<()> {
        match self.depth {
            ..=Self::LEVELS => write!(out, "\n{:1$}", "", 2 * indent),
            _ => Ok(()),
        }
    }

    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.new_line(out, self.depth - 1)?;
        self.depth -= 1;
        out.write_all(bracket)
    }
}

impl Formatter for Outline {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        self.new_line(out, self.depth)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.depth <= Self::LEVELS {
            b": "
        } else {
            b":"
        })
    }
}
