//! The built-in placements by name and revision, with their parameters and constructors.

use super::v1::{Bias, Perelman, Reference, Uniform};
use super::{Method, Placement};
use crate::base::problem::Problem;
use crate::base::spec::{Entry, Kind, Param, Spec, Strategies, strategies};
use crate::naval::rules::Rules;

type Constructor = fn(&Spec, &Rules) -> Result<Placement, Problem>;

const fn strength(default: f64) -> Param {
    let about = "each step the favoured way makes a spot e^strength times as likely";
    Param::real("strength", about, [0.0, default, 10.0])
}

pub(crate) static PLACEMENTS: Strategies<Constructor> = strategies! {
    "placement";
    Entry::new("random", "longest ship first, each on any spot still legal", &[])
        => |_, _| Ok(Placement(Method::Random)),
    Entry::new("uniform", "every legal layout equally likely", &[])
        => |_, rules| Ok(Placement(Method::Uniform(Uniform::of(rules)?))),
    Entry::new("edge", "favours spots near the rim", &[strength(5.0)])
        => |spec, _| biased(Reference::Rim, spec.number("strength")),
    Entry {
        aliases: &["center"],
        ..Entry::new("centre", "favours spots far from the rim", &[strength(1.0)])
    } => |spec, _| biased(Reference::Rim, -spec.number("strength")),
    Entry::new("spread", "favours spots far from the other ships", &[strength(5.0)])
        => |spec, _| biased(Reference::Ships, -spec.number("strength")),
    Entry::new("cluster", "favours spots near the other ships", &[strength(5.0)])
        => |spec, _| biased(Reference::Ships, spec.number("strength")),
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
    ) => |spec, _| {
        let perelman = Perelman::new(spec.number("strength"), spec.number("tries") as u32);
        Ok(Placement(Method::Perelman(perelman)))
    },
    Entry::new(
        "adaptive",
        "learns, through a series, where its opponent hunts, and hides elsewhere",
        &[Param::whole(
            "tries",
            "how many fleets are drawn; the one that should last longest is kept",
            [1, 8, 1000],
        )],
    ) => |spec, _| Ok(Placement(Method::Adaptive(spec.number("tries") as u32))),
    // A game reads no files, so the caller reads this one and uses `Placement::from_layouts`.
    Entry::new(
        "file",
        "one of the layouts in a file, at random",
        &[Param {
            name: "path",
            about: "lines as `layouts` prints them, or grids of `.` and `#`",
            kind: Kind::Path,
        }],
    ) => |_, _| Err(Problem::new("`file` needs its layouts")),
};

fn biased(reference: Reference, strength: f64) -> Result<Placement, Problem> {
    Ok(Placement(Method::Biased(Bias::towards(
        reference, strength,
    ))))
}
