//! The built-in AIs by name, with their parameters.

use crate::base::spec::{Catalogue, Entry, Kind, Param};

const fn chance(name: &'static str, default: f64, about: &'static str) -> Param {
    Param::real(name, about, [0.0, default, 1.0])
}

const BLUNDER: Param = chance("blunder", 0.0, "the chance that a shot is at random");

const PRIOR: Param = Param {
    name: "prior",
    about: "the placement that it expects",
    kind: Kind::Choice(&[
        "none", "random", "uniform", "edge", "centre", "spread", "cluster", "perelman",
    ]),
};

const PRIOR_STRENGTH: Param = Param::real(
    "prior_strength",
    "the strength that it expects of that placement; 0 means the placement's default",
    [0.0, 0.0, 10.0],
);

const fn effort(default: u32) -> Param {
    let about = "the most layouts that it counts for one shot; with more, it estimates";
    // Counts are kept in 24 bits.
    Param::whole("effort", about, [1, default, 10_000_000])
}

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
            params: &[PRIOR, PRIOR_STRENGTH, BLUNDER],
        },
        Entry {
            name: "bayes",
            aliases: &[],
            revision: 1,
            about: "shoots at the likeliest cell over all whole fleets that fit what it has seen",
            params: &[effort(300), PRIOR, PRIOR_STRENGTH, BLUNDER],
        },
        Entry {
            name: "grand-admiral",
            aliases: &[],
            revision: 1,
            about: "a bayes that also weighs what each shot leaves to be searched",
            params: &[effort(3000), PRIOR, PRIOR_STRENGTH, BLUNDER],
        },
    ],
};
