//! MegaMek's text formats: `.mtf` mechs, `.blk` vehicles, `.board` maps and `.mul` forces.

mod blk;
mod board;
mod embedded;
mod foreign;
mod item_names;
mod mtf;
mod mul;
mod mul_damage;
mod mul_writer;
mod terrain;
#[cfg(test)]
mod tests;
mod unit_file;

pub(crate) use self::foreign::{foreign_by_content, foreign_by_name};
pub(crate) use self::mul::read_mul;
pub(crate) use self::mul_damage::numbered_location;
pub(crate) use self::mul_writer::{Origin, write_mul};
pub(crate) use self::unit_file::{unit_names, unit_warnings};
use crate::base::problem::{Problem, excerpt};

/// The features of a file that are not played, gathered so that one message names them all.
#[derive(Default)]
struct Refusals {
    features: Vec<String>,
    first_line: Option<usize>,
}

impl Refusals {
    fn add(&mut self, feature: &str, line: usize) {
        const MAX_NAMED: usize = 100;
        let feature = excerpt(feature);
        if self.features.len() <= MAX_NAMED && !self.features.contains(&feature) {
            let is_full = self.features.len() == MAX_NAMED;
            self.features.push(if is_full {
                "and more".to_owned()
            } else {
                feature
            });
        }
        self.first_line.get_or_insert(line);
    }

    fn check(&self, advice: &str) -> Result<(), Problem> {
        match self.first_line {
            None => Ok(()),
            Some(line) => {
                let message = format!("not supported: {}{advice}", self.features.join(", "));
                Err(Problem::unsupported(message).at_line(line))
            }
        }
    }
}

/// The trimmed lines that are not comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Where a program put a comment ahead of a file, its byte order mark is on a later line.
    let lines = (text.lines()).map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(lines).filter(|(_, line)| !line.starts_with('#'))
}

fn number<T: std::str::FromStr>(what: &str, text: &str) -> Result<T, Problem> {
    text.trim().parse().map_err(|_| {
        let text = excerpt(text.trim());
        Problem::new(format!("`{text}` cannot be {what}"))
    })
}
