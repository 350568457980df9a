//! The built-in placements by name, with their parameters.

use crate::spec::{Catalogue, Entry, Kind, Param};

const fn strength(default: f64) -> Param {
    let (min, max) = (0.0, 10.0);
    Param {
        name: "strength",
        about: "each step the favoured way makes a spot e^strength times as likely",
        kind: Kind::Real { min, max, default },
    }
}

const fn placement(name: &'static str, about: &'static str, params: &'static [Param]) -> Entry {
    Entry {
        name,
        aliases: &[],
        revision: 1,
        about,
        params,
    }
}

pub(crate) static PLACEMENTS: Catalogue = Catalogue {
    noun: "placement",
    entries: &[
        placement(
            "random",
            "longest ship first, each on any spot still legal",
            &[],
        ),
        placement("uniform", "every legal layout equally likely", &[]),
        placement("edge", "favours spots near the rim", &[strength(5.0)]),
        Entry {
            aliases: &["center"],
            ..placement("centre", "favours spots far from the rim", &[strength(1.0)])
        },
        placement(
            "spread",
            "favours spots far from the other ships",
            &[strength(5.0)],
        ),
        placement(
            "cluster",
            "favours spots near the other ships",
            &[strength(5.0)],
        ),
        placement(
            "perelman",
            "packs the long ships against the rim, and hides the single cells in the open water",
            &[
                strength(3.0),
                Param {
                    name: "tries",
                    about: "how many packings are drawn; the one with the most open water is kept",
                    kind: Kind::Whole {
                        min: 1,
                        max: 1000,
                        default: 4,
                    },
                },
            ],
        ),
        placement(
            "file",
            "one of the layouts in a file, at random",
            &[Param {
                name: "path",
                about: "lines as `layouts` prints them, or grids of `.` and `#`",
                kind: Kind::Path,
            }],
        ),
    ],
};
