//! All the tables of a run as one JSON object.

use std::io::{self, Write};
use std::path::Path;

use super::table::{Row, Table};

/// Writes a list of rows under each table's name, less any `.csv`.
pub fn write_json<'a>(
    tables: impl IntoIterator<Item = (&'a str, Table<'a>)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (index, (name, table)) in tables.into_iter().enumerate() {
        let opening = if index == 0 { "{" } else { ",\n" };
        write!(out, "{opening}\"{}\": ", name.trim_end_matches(".csv"))?;
        table.write_json(out)?;
    }
    out.write_all(b"}\n")
}

/// A CSV file that this run has just written, read row by row as it is needed.
pub fn written_table(path: &Path) -> io::Result<Table<'static>> {
    let mut reader = csv::Reader::from_path(path)?;
    let header = reader.headers()?.clone();
    let row = move |record: csv::StringRecord| {
        let fields = header.iter().zip(&record);
        fields.fold(Row::default(), |row, (name, value)| {
            row.literal(name.to_owned(), value)
        })
    };
    Ok(Table::never_empty(
        reader.into_records().map_while(Result::ok).map(row),
    ))
}
