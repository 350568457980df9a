//! The example scenarios, carried in the program so that they work wherever it is installed.

pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),+) => {
        &[$(Example {
            name: $name,
            text: include_str!(concat!("../../scenarios/", $name, ".toml")),
        }),+]
    };
}

pub const EXAMPLES: &[Example] = examples![
    "naval-levels",
    "naval-duel",
    "naval-placements",
    "naval-difficulty",
    "naval-hiding",
    "naval-house-rules",
    "naval-bot",
    "mech-duel",
    "mech-lances",
    "mech-round-robin",
    "mech-heat-study",
    "mech-mirror"
];

impl Example {
    /// Its first comment line.
    pub fn about(&self) -> &'static str {
        let mut comments = self.text.lines().filter_map(|line| line.strip_prefix("# "));
        comments.next().unwrap_or("")
    }
}
