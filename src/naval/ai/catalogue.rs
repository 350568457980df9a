//! The built-in AIs by name, with their parameters.

use crate::spec::{Catalogue, Entry, Kind, Param};

const fn chance(name: &'static str, default: f64, about: &'static str) -> Param {
    let (min, max) = (0.0, 1.0);
    Param {
        name,
        about,
        kind: Kind::Real { min, max, default },
    }
}

const BLUNDER: Param = chance("blunder", 0.0, "the chance that a shot is at random");

pub(crate) static AIS: Catalogue = Catalogue {
    noun: "AI",
    entries: &[
        Entry {
            name: "random",
            aliases: &[],
            revision: 1,
            about: "shoots at any open cell",
            params: &[BLUNDER],
        },
        Entry {
            name: "sailor",
            aliases: &["marinaio", "easy"],
            revision: 1,
            about: "shoots at random, and only now and then follows up a hit",
            params: &[
                chance("focus", 0.25, "the chance that a shot follows up a hit"),
                BLUNDER,
            ],
        },
        Entry {
            name: "captain",
            aliases: &["capitano", "medium"],
            revision: 1,
            about: "shoots round a hit until the ship sinks",
            params: &[BLUNDER],
        },
        Entry {
            name: "admiral",
            aliases: &["ammiraglio", "hard"],
            revision: 1,
            about: "hunts on one chessboard colour and follows a line of hits",
            params: &[BLUNDER],
        },
        Entry {
            name: "density",
            aliases: &[],
            revision: 1,
            about: "shoots where the most positions of the ships afloat cross",
            params: &[BLUNDER],
        },
    ],
};
