//! Users' text made safe to print or to paste, and counts as people read and write them.

use std::borrow::Cow;

/// Whether a character could drive a terminal, or reorder the text round it.
fn is_unsafe(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

fn spelt_out(text: &str, spell: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(|it| is_unsafe(it) && it != '\n') {
        return text.into();
    }
    let safe = |it: char| {
        if is_unsafe(it) && it != '\n' {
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

/// A name or a path that is safe to print within a line.
pub fn one_line(text: &str) -> String {
    plain(text).replace('\n', "\\n")
}

/// Compact JSON that is safe to print, and means the same.
pub fn plain_json(json: &str) -> Cow<'_, str> {
    spelt_out(json, |it| format!("\\u{:04x}", u32::from(it)))
}

/// One argument of a command that people will paste into a shell.
pub fn argument(text: &str) -> Cow<'_, str> {
    // PowerShell would not run a program whose path is in quotes.
    let is_inert = |it: char| {
        it.is_ascii_alphanumeric() || "-_./:=,@+".contains(it) || cfg!(windows) && it == '\\'
    };
    if !text.is_empty() && text.chars().all(is_inert) {
        return text.into();
    }
    match cfg!(windows) {
        true => windows_argument(text),
        false => unix_argument(text),
    }
}

fn unix_argument(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) {
        // The shell's own escapes keep the command on one line.
        let escaped = |byte: u8| match byte {
            b'\'' | b'\\' => format!("\\{}", char::from(byte)),
            b' '..=b'~' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        return format!("$'{}'", text.bytes().map(escaped).collect::<String>()).into();
    }
    shlex::try_quote(text).unwrap_or_default()
}

/// For PowerShell and, unless it needs single quotes, for `cmd` too.
fn windows_argument(text: &str) -> Cow<'_, str> {
    const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
    if text.contains(['"', '“', '”', '„', '$', '`', '%', '!']) || text.ends_with('\\') {
        let doubled = |it| std::iter::repeat_n(it, 1 + usize::from(SINGLE_QUOTES.contains(&it)));
        return format!(
            "'{}'",
            one_line(text).chars().flat_map(doubled).collect::<String>()
        )
        .into();
    }
    format!("\"{}\"", one_line(text)).into()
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

/// `1,000` as `1000`. Any other comma stays, since it may be a decimal one.
pub fn without_thousands(text: &str) -> Cow<'_, str> {
    let is_digits = |group: &str| group.bytes().all(|it| it.is_ascii_digit());
    let mut groups = text.trim().split(',');
    let starts_well = groups
        .next()
        .is_some_and(|it| (1..=3).contains(&it.len()) && is_digits(it) && !it.starts_with('0'));
    if starts_well && groups.all(|group| group.len() == 3 && is_digits(group)) {
        return text.replace(',', "").into();
    }
    text.into()
}

/// What to add to the refusal of a number, where a common slip explains it.
pub fn number_advice(text: &str) -> &'static str {
    let is_digit = |it: char| it.is_ascii_digit();
    match text.split_once([',', ';', ' ']) {
        Some((_, rest)) if rest.contains('=') => ": join parameters with `:`, as in NAME:a=1:b=2",
        Some((first, rest))
            if text.contains(',') && first.ends_with(is_digit) && rest.starts_with(is_digit) =>
        {
            ": write decimals with a point, not a comma"
        }
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_a_terminal_and_in_a_shell() {
        assert_eq!(plain("a\u{1b}[2J\rb\n"), "a\\u{1b}[2J\\rb\n");
        assert_eq!(plain_json("\"\u{9b}2J\"\n"), "\"\\u009b2J\"\n");
        assert_eq!(argument("my $(rm) run"), "'my $(rm) run'");
        assert_eq!(windows_argument(r"C:\my runs"), r#""C:\my runs""#);
        assert_eq!(windows_argument("it's $5"), "'it''s $5'");
        assert_eq!(path_argument("-x".as_ref()), "./-x");
    }

    #[test]
    fn a_line_break_in_a_name_cannot_start_a_line() {
        assert_eq!(one_line("a\nReplay: x"), "a\\nReplay: x");
        assert_eq!(windows_argument("a\nb"), r#""a\nb""#);
        assert_eq!(unix_argument("it's\n"), r"$'it\'s\012'");
    }

    #[test]
    fn only_groups_of_three_are_thousands() {
        assert_eq!(
            ["1,000", "1,5", "0,125", "1000,000"].map(without_thousands),
            ["1000", "1,5", "0,125", "1000,000"]
        );
    }
}
