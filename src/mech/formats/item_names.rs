//! Plain names for the items that are not played, which files spell as MegaMek's identifiers.

use crate::mech::equipment::spelling;

/// Mends what splitting an identifier into words gets wrong, and spells out abbreviations.
const PHRASES: &[(&str, &str)] = &[
    ("APDS", "Advanced Point Defense System"),
    ("C 3", "C3"),
    ("Har Jel", "HarJel"),
    ("IOS", "(IOS)"),
    ("OS", "(OS)"),
    ("i ATM", "iATM"),
    ("i Narc", "iNarc"),
];

/// What keeps the contents of a critical slot from being played.
pub(super) fn obstacles(slot: &str) -> Vec<String> {
    if let Some((one, _)) = slot.split_once('|') {
        return [vec!["two items in one slot".to_owned()], obstacles(one)].concat();
    }
    let size = slot.to_ascii_lowercase().find(":size:");
    let mut item = slot[..size.unwrap_or(slot.len())].trim();
    while let Some((rest, mark)) = item.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
        match spelling::key(mark).as_str() {
            "armored" | "t" | "r" | "omnipod" | "split" | "clan" => {}
            mark if mark.ends_with("ton") || mark.ends_with("tons") => {}
            _ => break,
        }
        item = rest.trim_end();
    }
    vec![plain_name(item)]
}

/// `Medium X-Pulse Laser` for `ISMediumXPulseLaser`.
pub(super) fn plain_name(identifier: &str) -> String {
    let starts_word = |rest: &&str| rest.starts_with(|it: char| it.is_uppercase() || it == ' ');
    let after = |prefix| identifier.strip_prefix(prefix);
    let clan = (after("CL").or(after("Clan"))).filter(|it| starts_word(it) || it.starts_with('i'));
    let own = after("IS").filter(|it| starts_word(it) || it.starts_with('i'));
    let words = split_words(clan.or(own).unwrap_or(identifier));
    let is_ammunition = words.split(' ').any(|word| word == "Ammo");
    let mut name = format!(" {words} ")
        .replace(" Ammo ", " ")
        .replace(" (Clan) ", " ");
    for (written, plain) in PHRASES {
        name = name.replace(&format!(" {written} "), &format!(" {plain} "));
    }
    format!(
        "{}{}{}",
        clan.map_or("", |_| "Clan "),
        name.replace(" AC 2", " AC/2")
            .replace(" AC 5", " AC/5")
            .trim(),
        if is_ammunition { " ammo" } else { "" }
    )
}

/// Puts a blank wherever a change of case, or between letters and digits, starts a word.
fn split_words(text: &str) -> String {
    let letters: Vec<char> = text.trim().chars().collect();
    let mut words = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |it| letters[it]);
        let is_lower_next = letters.get(index + 1).is_some_and(|it| it.is_lowercase());
        let starts_word = match letter.is_uppercase() {
            true => before.is_alphanumeric() && (is_lower_next || !before.is_uppercase()),
            false => letter.is_numeric() && before.is_alphabetic(),
        };
        words.extend(starts_word.then_some(' '));
        words.push(letter);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_named_as_the_rulebook_names_them() {
        for (slot, expected) in [
            ("ISBombastLaser (R) (OMNIPOD)", "Bombast Laser"),
            ("CLArrowIVClusterAmmo", "Clan Arrow IV Cluster ammo"),
            ("ISAPDS (ARMORED) (T)", "Advanced Point Defense System"),
            ("IS HarJel", "HarJel"),
            ("Ladder:SIZE:4.0", "Ladder"),
            ("Frobnicator", "Frobnicator"),
        ] {
            assert_eq!(obstacles(slot).join(", "), expected);
        }
    }
}
