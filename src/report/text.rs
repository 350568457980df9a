//! Numbers and names as people read them.

use std::borrow::Cow;

use crate::arena::stats::Estimate;

pub const TOO_FEW_GAMES: &str = "There are too few games to tell.";

/// Whether a character could drive a terminal, or reorder the text round it.
fn is_unsafe(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || character.is_control() && character != '\n'
}

fn spelt_out(text: &str, spell: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let safe = |it: char| {
        if is_unsafe(it) {
            spell(it)
        } else {
            it.to_string()
        }
    };
    text.chars().map(safe).collect()
}

/// Text that is safe to print.
pub fn plain(text: &str) -> Cow<'_, str> {
    spelt_out(text, |it| it.escape_default().to_string())
}

/// Compact JSON that is safe to print, and means the same.
pub fn plain_json(json: &str) -> Cow<'_, str> {
    spelt_out(json, |it| format!("\\u{:04x}", u32::from(it)))
}

/// One argument of a command that people will paste into a shell.
pub fn argument(text: &str) -> Cow<'_, str> {
    let is_inert = |it: char| it.is_ascii_alphanumeric() || "-_./:=,@+".contains(it);
    if !text.is_empty() && text.chars().all(is_inert) {
        return text.into();
    }
    shlex::try_quote(text).unwrap_or_default()
}

/// Each of `words` as an argument, after a space.
pub fn arguments(words: &[String]) -> String {
    words
        .iter()
        .map(|word| format!(" {}", argument(word)))
        .collect()
}

/// A path as an argument: one that starts with `-` would be read as a flag.
pub fn path_argument(path: &std::path::Path) -> String {
    let path = path.to_string_lossy();
    let prefix = if path.starts_with('-') { "./" } else { "" };
    argument(&format!("{prefix}{path}")).into_owned()
}

/// `1,234,567`.
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 game`, `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        thousands(number),
        if number == 1 { "" } else { "s" }
    )
}

/// A figure with its margin, to as many decimals as the margin needs and at least `decimals`.
fn with_margin(estimate: Option<Estimate>, scale: f64, unit: &str, decimals: usize) -> String {
    let Some(estimate) = estimate else {
        return "-".to_owned();
    };
    let value = estimate.value * scale;
    let Some(margin) = estimate.margin().map(|margin| margin * scale) else {
        return format!("{}{unit}", fixed(value, decimals));
    };
    let decimals = decimals.max((-margin.log10()).ceil().min(6.0) as usize);
    format!("{}{unit} ±{margin:.decimals$}", fixed(value, decimals))
}

/// A number to so many decimals, never `-0`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(unsigned) if unsigned.bytes().all(|it| b"0.".contains(&it)) => unsigned.to_owned(),
        _ => text,
    }
}

/// A small positive number to two significant digits.
pub fn two_digits(value: f64) -> String {
    fixed(
        value,
        (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize,
    )
}

/// `57.00 ±0.01`.
pub fn mean(estimate: Option<Estimate>) -> String {
    with_margin(estimate, 1.0, "", 2)
}

/// `57.00 ±0.01 shots`.
pub fn shots(estimate: Estimate) -> String {
    format!("{} shots", mean(Some(estimate)))
}

/// `72.1% ±0.3`.
pub fn percent(estimate: Option<Estimate>) -> String {
    with_margin(estimate, 100.0, "%", 1)
}

/// `72.1%`.
pub fn share(share: Option<f64>) -> String {
    percent(share.map(|value| Estimate {
        value,
        interval: None,
    }))
}

/// `+120 ±4`.
pub fn elo(estimate: Estimate) -> String {
    let text = with_margin(Some(estimate), 1.0, "", 0);
    if text.starts_with('-') {
        text
    } else {
        format!("+{text}")
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.0} ms", (1e3 * seconds).ceil()),
        ..10.0 => format!("{seconds:.2} s"),
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_never_rounded_to_nothing() {
        assert_eq!(
            mean(Some(Estimate::around(57.0012, 0.0013))),
            "57.001 ±0.001"
        );
        assert_eq!(percent(Some(Estimate::around(0.7214, 0.031))), "72.1% ±3.1");
        assert_eq!(elo(Estimate::around(-0.01, 4.2)), "+0 ±4");
    }

    #[test]
    fn names_stay_text_in_a_terminal_and_in_a_shell() {
        assert_eq!(plain("a\u{1b}[2J\rb\n"), "a\\u{1b}[2J\\rb\n");
        assert_eq!(plain_json("\"\u{9b}2J\"\n"), "\"\\u009b2J\"\n");
        assert_eq!(argument("my $(rm) run"), "'my $(rm) run'");
        assert_eq!(path_argument("-x".as_ref()), "./-x");
    }
}
