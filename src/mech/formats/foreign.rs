//! Unit files of other programs, which are named rather than misread.

use crate::base::problem::Problem;

const EXPORT: &str = "export it from that program as .mtf";
const EXPORT_VEHICLE: &str = "export it from that program as .blk";

/// Each ending, what such a file is, and the way out.
const FORMATS: [(&str, &str, &str); 7] = [
    ("ssw", "a Solaris Skunk Werks design", EXPORT),
    ("hmp", "a HeavyMetal Pro design", EXPORT),
    ("dbm", "a design of The Drawing Board", EXPORT),
    ("mep", "a MechEngineer Pro design", EXPORT),
    ("saw", "a Solaris Armor Werks vehicle", EXPORT_VEHICLE),
    ("hmv", "a HeavyMetal Vee vehicle", EXPORT_VEHICLE),
    (
        "sav",
        "a saved MegaMek game",
        "save its units as a .mul list",
    ),
];

fn refusal((_, what, advice): (&str, &str, &str)) -> Problem {
    Problem::unsupported(format!("this is {what}, which cannot be read: {advice}"))
}

/// Why a file of this name cannot be read, if its ending says so.
pub(crate) fn foreign_by_name(name: &str) -> Option<Problem> {
    let name = name.to_ascii_lowercase();
    let (_, ending) = name.trim_end_matches(".gz").rsplit_once('.')?;
    FORMATS.into_iter().find(|it| it.0 == ending).map(refusal)
}

/// Why this text is no unit file, if it is plainly something else.
pub(crate) fn foreign_by_content(text: &str) -> Option<Problem> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.contains("<ssw_savefile_version") {
        foreign_by_name(".ssw")
    } else if text.starts_with('<') {
        Some(Problem::unsupported(
            "this is XML, and no mech file: a force must end in .mul, and a design from another \
             program must be exported as .mtf",
        ))
    } else {
        None
    }
}
