//! The built-in AIs by name and revision, with their parameters and constructors.

use super::v1::{Inference, Simple, expected_frequencies};
use super::{Ai, Method};
use crate::base::problem::Problem;
use crate::base::spec::{Entry, Kind, Param, Spec, Strategies, strategies};
use crate::naval::rules::Rules;
use crate::naval::simd::Chance;

type Constructor = fn(&Spec, &Rules) -> Result<Ai, Problem>;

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

pub(crate) static AIS: Strategies<Constructor> = strategies! {
    "AI";
    Entry::new("random", "shoots at any open cell", &[BLUNDER])
        => |spec, _| ai(spec, Method::Simple(Simple::Random)),
    Entry {
        aliases: &["marinaio", "easy"],
        ..Entry::new(
            "sailor",
            "shoots at random, and only now and then follows up a hit",
            &[chance("focus", 0.25, "the chance that a shot follows up a hit"), BLUNDER],
        )
    } => |spec, _| {
        let focus = Chance::new(spec.number("focus"));
        ai(spec, Method::Simple(Simple::Sailor { focus }))
    },
    Entry {
        aliases: &["capitano", "medium"],
        ..Entry::new("captain", "shoots round a hit until the ship sinks", &[BLUNDER])
    } => |spec, _| ai(spec, Method::Simple(Simple::Captain)),
    Entry {
        aliases: &["ammiraglio", "hard"],
        ..Entry::new(
            "admiral",
            "hunts on one chessboard colour and follows a line of hits",
            &[BLUNDER],
        )
    } => |spec, _| ai(spec, Method::Simple(Simple::Admiral)),
    Entry::new(
        "density",
        "shoots where the most positions of the ships afloat cross",
        &[PRIOR, PRIOR_STRENGTH, BLUNDER],
    ) => |spec, rules| {
        let prior = expected_frequencies(spec, rules)?;
        ai(spec, prior.map_or(Method::Density, Method::WeightedDensity))
    },
    Entry::new(
        "bayes",
        "shoots at the likeliest cell over all whole fleets that fit what it has seen",
        &[effort(300), PRIOR, PRIOR_STRENGTH, BLUNDER],
    ) => |spec, rules| ai(spec, Method::Bayes(Inference::new(spec, rules)?)),
    Entry::new(
        "grand-admiral",
        "a bayes that also weighs what each shot leaves to be searched",
        &[effort(3000), PRIOR, PRIOR_STRENGTH, BLUNDER],
    ) => |spec, rules| ai(spec, Method::GrandAdmiral(Inference::new(spec, rules)?)),
};

/// The parameters that any AI from outside the crate takes.
pub(crate) static CUSTOM_AI: Entry = Entry::new("bot", "a bot or a `Shooter`", &[BLUNDER]);

fn ai(spec: &Spec, method: Method) -> Result<Ai, Problem> {
    let blunder = Chance::new(spec.number("blunder"));
    Ok(Ai { method, blunder })
}
