//! The `Key=value` lines of a scenario, and which of them have no bearing on the fight.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::base::problem::{Problem, excerpt};

pub struct Setting {
    pub key: String,
    pub value: String,
    pub line: usize,
}

/// The settings by key, in lower case.
pub fn read(text: &str) -> Result<BTreeMap<String, Setting>, Problem> {
    let mut settings = BTreeMap::new();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if content.is_empty() || content.starts_with('#') {
            continue;
        }

        let fault =
            |cause: &str| Problem::new(format!("`{}` {cause}", excerpt(content))).at_line(line);
        let (key, value) = content
            .split_once('=')
            .ok_or_else(|| fault("is not Key=value"))?;
        let (key, value) = (key.trim().to_owned(), value.trim().to_owned());
        match settings.entry(key.to_lowercase()) {
            Entry::Vacant(entry) => drop(entry.insert(Setting { key, value, line })),
            Entry::Occupied(entry) if is_list(entry.key()) => {
                let joint = if entry.key() == "description" {
                    ' '
                } else {
                    ','
                };
                entry.into_mut().value += &format!("{joint}{value}");
            }
            Entry::Occupied(_) => return Err(fault("sets its key a second time")),
        }
    }
    Ok(settings)
}

/// Whether a key may go on over several lines.
fn is_list(key: &str) -> bool {
    const LISTS: [&str; 10] = [
        "description",
        "maps",
        "randomdirs",
        "factions",
        "advantages",
        "damage",
        "damagespecific",
        "crithit",
        "setammoto",
        "setammotype",
    ];
    LISTS.contains(&key.rsplit('_').next().unwrap_or(key))
}

impl Setting {
    pub fn items(&self) -> Vec<&str> {
        let items = self.value.split(',').map(str::trim);
        items.filter(|item| !item.is_empty()).collect()
    }

    /// Whether the fight is the same without it: it is about MegaMek's dialogs, pictures or
    /// bookkeeping, about something that is refused on its own account, or it sets the default.
    pub fn has_no_bearing(&self) -> bool {
        let (key, value) = (self.key.to_lowercase(), self.value.to_lowercase());
        let is_off = self.items().iter().all(|it| it.parse() == Ok(0.0))
            || ["false", "off"].contains(&&*value);
        let number = value.parse::<f64>().unwrap_or(f64::NAN);
        if let Some(condition) = key.strip_prefix("planetaryconditions") {
            return match condition {
                "winddir" | "windshiftingdir" | "windmax" | "allowterrainchanges" => true,
                // Heat changes only outside this range.
                "temperature" => (-30.0..=50.0).contains(&number),
                "gravity" => number == 1.0,
                "atmosphere" => number == 3.0,
                _ => is_off,
            };
        }
        match (key.split('_').next(), key.rsplit('_').next()) {
            (
                Some("unit"),
                Some("commander" | "autoeject" | "externalid" | "camo" | "altitude"),
            ) => true,

            (Some("minefields"), _) => is_off,
            // What is left of these is for factions that do not play.
            (Some("camo" | "team" | "location"), _) => true,
            _ => [
                "mapwidth",
                "mapheight",
                "randomdirs",
                "bridgecf",
                "externalid",
                "planet",
                "singleplayer",
                "fixedgameoptions",
                "fixedplanetaryconditions",
            ]
            .contains(&&*key),
        }
    }
}
