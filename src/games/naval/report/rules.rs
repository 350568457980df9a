//! The rules of a Battleship game, in words.

use crate::naval::{Salvo, Settings, Sunk};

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
        match (rules.salvo, rules.extra_shot) {
            (None, true) => "a hit shoots again".to_owned(),
            (None, false) => "one shot a turn".to_owned(),
            (Some(salvo), again) => {
                let size = match salvo {
                    Salvo::Ships => "a shot for each ship afloat".to_owned(),
                    Salvo::Shots(shots) => format!("salvos of {shots}"),
                };
                size + if again {
                    ", a hit earns another salvo"
                } else {
                    ""
                }
            }
        },
        match rules.sunk {
            Sunk::Cells => "wrecks shown",
            Sunk::Length => "wrecks told by length",
            Sunk::None => "sinkings not announced",
        }
    )
}
