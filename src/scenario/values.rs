//! Single values, read the same way from a flag and from a scenario key.

use std::ops::RangeInclusive;

use super::draft::RunSeed;
use crate::arena::plan::{MAX_GAMES, Shard};
use crate::base::problem::{Problem, excerpt};
use crate::base::text::{number_advice, without_thousands};

pub const MAX_SWEEP_VALUES: usize = 1000;
const MAX_SHARDS: u64 = 100_000;

/// The values that one parameter takes in turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub name: String,
    pub values: Vec<String>,
}

pub fn not(text: &str, expected: impl std::fmt::Display) -> Problem {
    let advice = number_advice(text.trim());
    Problem::new(format!(
        "`{}` is not {expected}{advice}",
        excerpt(text.trim())
    ))
}

pub fn number(text: &str) -> Result<f64, Problem> {
    let number = text.trim().replace('_', "").parse::<f64>().ok();
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| not(text, "a number"))
}

pub fn positive(text: &str) -> Result<f64, Problem> {
    number(text)
        .ok()
        .filter(|&number| number > 0.0)
        .ok_or_else(|| not(text, "a number above 0"))
}

/// A number, which may be given in per cent.
pub fn figure(text: &str) -> Result<f64, Problem> {
    match text.trim().strip_suffix('%') {
        // As an exponent, so that 35% is exactly 0.35.
        Some(percent) => {
            number(&format!("{}e-2", percent.trim())).map_err(|_| not(text, "a number"))
        }
        None => number(text),
    }
}

/// How far apart two figures are.
pub fn distance(text: &str) -> Result<f64, Problem> {
    let distance = figure(text).ok().filter(|&number| number > 0.0);
    distance.ok_or_else(|| not(text, "a number above 0"))
}

pub fn whole<T: TryFrom<u64>>(text: &str, range: RangeInclusive<u64>) -> Result<T, Problem> {
    // Half the world writes a thousand as 1.000.
    if text.trim().ends_with(".000") {
        return Err(not(text, "clear: write a whole number without a point"));
    }
    let value = number(&without_thousands(text))
        .ok()
        .filter(|value| value.fract() == 0.0 && *value >= 0.0);
    let value = value
        .map(|value| value as u64)
        .filter(|value| range.contains(value));
    let (least, most) = range.into_inner();
    let expected = || not(text, format_args!("a whole number from {least} to {most}"));
    value
        .and_then(|value| T::try_from(value).ok())
        .ok_or_else(expected)
}

/// A number of games: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `1M`.
pub fn games(text: &str) -> Result<u64, Problem> {
    let mut digits = without_thousands(text).trim().to_lowercase();
    // As an exponent, so that 1.1M is exact.
    for (suffix, exponent) in [('k', "e3"), ('m', "e6"), ('g', "e9"), ('b', "e9")] {
        digits = digits.replace(suffix, exponent);
    }
    let games = whole(&digits, 1..=MAX_GAMES).ok();
    games.ok_or_else(|| {
        not(
            text,
            "a number of games from 1 to 1e12, such as 5000, 1e6 or 1M",
        )
    })
}

pub fn series(text: &str) -> Result<u64, Problem> {
    whole(text, 1..=crate::arena::plan::MAX_SERIES)
}

/// With one opponent each, players would fall into pairs that cannot be compared.
pub fn opponents(text: &str) -> Result<usize, Problem> {
    whole(text, 2..=1000)
}

pub fn run_seed(text: &str) -> Result<RunSeed, Problem> {
    if text.trim().eq_ignore_ascii_case("random") {
        return Ok(RunSeed::Random);
    }
    without_thousands(text).parse().map(RunSeed::Fixed)
}

pub fn shard(text: &str) -> Result<Shard, Problem> {
    let read = || {
        let (index, count) = text.split_once('/')?;
        let count = whole(count, 1..=MAX_SHARDS).ok()?;
        Some(Shard {
            index: whole(index, 1..=count).ok()?,
            count,
        })
    };
    let expected = format_args!("a shard: write I/N, with I from 1 to N and N up to {MAX_SHARDS}");
    read().ok_or_else(|| not(text, expected))
}

/// `50..75`, `50..`, `..75` or `50`.
pub fn bounds(text: &str) -> Result<RangeInclusive<u32>, Problem> {
    let (least, most) = (text.split_once("..").or(text
        .split_once(['-', '–'])
        .filter(|it| !it.0.trim().is_empty())))
    .unwrap_or((text, text));
    let end = |text: &str, open| match text.trim() {
        "" => Some(open),
        text => whole(text, 0..=u32::MAX.into()).ok(),
    };
    let bounds = end(least, 0)
        .zip(end(most, u32::MAX))
        .map(|(least, most)| least..=most);
    let bounds = bounds.filter(|bounds| !bounds.is_empty());
    bounds.ok_or_else(|| not(text, "a range such as 50..75, 50.., ..75 or 50"))
}

/// One of a few words, in any letter case.
pub fn word<T: Copy>(what: &str, text: &str, words: &[(&str, T)]) -> Result<T, Problem> {
    let found = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
    let unknown = || Problem::unknown(what, text.trim(), words.iter().map(|word| word.0));
    found.map(|word| word.1).ok_or_else(unknown)
}

pub fn truth(text: &str) -> Result<bool, Problem> {
    let words = [
        ("true", true),
        ("false", false),
        ("yes", true),
        ("no", false),
    ];
    word("value", text, &words).map_err(|_| not(text, "true or false"))
}

/// The two halves of `NAME=VALUE`.
pub fn setting<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str), Problem> {
    let halves = text
        .split_once('=')
        .map(|(name, value)| (name.trim(), value.trim()));
    let halves = halves.filter(|(name, value)| !name.is_empty() && !value.is_empty());
    halves.ok_or_else(|| not(text, format_args!("of the form {example}")))
}

/// `LO..HI`.
pub fn span(text: &str) -> Result<(f64, f64), Problem> {
    let read = || {
        let (low, high) = text.split_once("..")?;
        number(low)
            .ok()
            .zip(number(high).ok())
            .filter(|(low, high)| low < high)
    };
    read().ok_or_else(|| not(text, "a range LO..HI with LO below HI"))
}

/// `NAME=0..20/2` or `NAME=0,4,8`.
pub fn sweep(text: &str) -> Result<Sweep, Problem> {
    let (name, values) = setting(text, "NAME=0..20/2 or NAME=0,4,8")?;
    Ok(Sweep {
        name: name.to_owned(),
        values: sweep_values(values)?,
    })
}

/// `LO..HI/STEP` (the step defaults to 1), or a list.
pub fn sweep_values(text: &str) -> Result<Vec<String>, Problem> {
    if !text.contains("..") {
        // `0,05` and `1,000` are each one number, not a list.
        let continues_a_number = |piece: &str| matches!(piece.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if text.split(',').skip(1).any(continues_a_number) {
            return Err(not(text, "a list of numbers without commas in them"));
        }
        return Ok(text
            .split(',')
            .map(|value| value.trim().to_owned())
            .collect());
    }
    let (range, step) = text.split_once('/').unwrap_or((text, "1"));
    let ((low, high), step) = (span(range)?, positive(step)?);
    // The slack lets 0..0.3/0.1 reach its end.
    let steps = ((high - low) / step + 1e-9).floor();
    if steps >= MAX_SWEEP_VALUES as f64 {
        return Err(Problem::new(format!(
            "`{}` has more than {MAX_SWEEP_VALUES} values, the most in a sweep",
            excerpt(text)
        )));
    }
    let value = |index: u32| ((low + f64::from(index) * step) * 1e9).round() / 1e9;
    Ok((0..=steps as u32)
        .map(|index| value(index).to_string())
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_games_can_be_written_many_ways() {
        for text in [
            "1000000",
            "1_000_000",
            "1,000,000",
            "1e6",
            "1M",
            " 1m ",
            "1000k",
            "1000000.0",
        ] {
            assert_eq!(games(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(games("1.1M"), Ok(1_100_000));
        for text in [
            "0", "-5", "1.5", "1,5", "1.000", "1,000k", "1e13", "inf", "nan", "many", "",
        ] {
            assert!(games(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_sweep_reaches_its_end_with_round_values() {
        assert_eq!(
            sweep_values("0..0.3/0.1").unwrap(),
            ["0", "0.1", "0.2", "0.3"]
        );
        assert_eq!(sweep_values("-1..2/2").unwrap(), ["-1", "1"]);
        assert_eq!(sweep("x = 0, 4").unwrap().values, ["0", "4"]);
        for text in [
            "0..1/0",
            "1..0",
            "0..1e300/1e-300",
            "0,05",
            "1,000,2,000",
            "0..x",
        ] {
            assert!(sweep_values(text).is_err(), "{text}");
        }
    }

    #[test]
    fn bounds_may_be_open_at_either_end() {
        assert_eq!(bounds("50..75"), Ok(50..=75));
        assert_eq!(bounds("..75"), Ok(0..=75));
        assert_eq!(bounds("50"), Ok(50..=50));
        assert_eq!(bounds("1,000..1,500"), Ok(1000..=1500));
        assert_eq!(bounds("50-75"), Ok(50..=75));
        assert!(bounds("75..50").is_err());
    }
}
