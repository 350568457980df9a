//! The rules of a Battleship game, in words.

use crate::naval::{Settings, Sunk};

pub fn naval_rules_in_words(rules: &Settings) -> String {
    let name = rules.preset_name().unwrap_or("house");
    let fleet: Vec<String> = rules.fleet.iter().map(u8::to_string).collect();
    format!(
        "{name} rules ({}x{}, ships {}, {}, {}, {})",
        rules.width,
        rules.height,
        fleet.join(" "),
        if rules.touching {
            "may touch"
        } else {
            "no touching"
        },
        if rules.extra_shot {
            "a hit shoots again"
        } else {
            "one shot a turn"
        },
        if rules.sunk == Sunk::Cells {
            "wrecks shown"
        } else {
            "wrecks told by length"
        }
    )
}
