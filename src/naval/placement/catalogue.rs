//! The built-in placements by name, with their parameters.

use crate::base::spec::{Catalogue, Entry, Kind, Param};

const fn strength(default: f64) -> Param {
    let about = "each step the favoured way makes a spot e^strength times as likely";
    Param::real("strength", about, [0.0, default, 10.0])
}

pub(crate) static PLACEMENTS: Catalogue = Catalogue {
    noun: "placement",
    entries: &[
        Entry::new(
            "random",
            "longest ship first, each on any spot still legal",
            &[],
        ),
        Entry::new("uniform", "every legal layout equally likely", &[]),
        Entry::new("edge", "favours spots near the rim", &[strength(5.0)]),
        Entry {
            aliases: &["center"],
            ..Entry::new("centre", "favours spots far from the rim", &[strength(1.0)])
        },
        Entry::new(
            "spread",
            "favours spots far from the other ships",
            &[strength(5.0)],
        ),
        Entry::new(
            "cluster",
            "favours spots near the other ships",
            &[strength(5.0)],
        ),
        Entry::new(
            "perelman",
            "packs the long ships against the rim, and hides the single cells in the open water",
            &[
                strength(3.0),
                Param::whole(
                    "tries",
                    "how many packings are drawn; the one with the most open water is kept",
                    [1, 4, 1000],
                ),
            ],
        ),
        Entry::new(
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
