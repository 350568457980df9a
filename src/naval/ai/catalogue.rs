//! The built-in AIs by name and revision, with their parameters and constructors.

use std::sync::Arc;

use super::habits::{self, KnownHabits};
use super::v1::posterior::Prior;
use super::v1::{Inference, Simple, placement_frequencies};
use super::v2::Preparation;
use super::{Ai, Method};
use crate::base::problem::Problem;
use crate::base::spec::{Entry, Kind, Param, Spec, Strategies, strategies};
use crate::naval::rules::Rules;
use crate::naval::simd::Chance;

/// The text is that of the `prior_file`.
type Constructor = fn(&Spec, &Rules, Option<&str>) -> Result<Ai, Problem>;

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

const PRIOR_FILE: Param = Param {
    name: "prior_file",
    about: "layouts like the fleets that it expects, such as `exploit` writes",
    kind: Kind::OptionalPath,
};

const fn effort(default: u32) -> Param {
    let about = "the most layouts that it counts for one shot; with more, it estimates";
    // Counts are kept in 24 bits.
    Param::whole("effort", about, [1, default, 10_000_000])
}

pub(crate) static AIS: Strategies<Constructor> = strategies! {
    "AI";
    Entry::new("random", "shoots at any open cell", &[BLUNDER])
        => |spec, _, _| ai(spec, Method::Simple(Simple::Random)),
    Entry {
        aliases: &["marinaio", "easy"],
        ..Entry::new(
            "sailor",
            "shoots at random, and only now and then follows up a hit",
            &[chance("focus", 0.25, "the chance that a shot follows up a hit"), BLUNDER],
        )
    } => |spec, _, _| {
        let focus = Chance::new(spec.number("focus"));
        ai(spec, Method::Simple(Simple::Sailor { focus }))
    },
    Entry {
        aliases: &["capitano", "medium"],
        ..Entry::new("captain", "shoots round a hit until the ship sinks", &[BLUNDER])
    } => |spec, _, _| ai(spec, Method::Simple(Simple::Captain)),
    Entry {
        aliases: &["ammiraglio", "hard"],
        ..Entry::new(
            "admiral",
            "hunts on one chessboard colour and follows a line of hits",
            &[BLUNDER],
        )
    } => |spec, _, _| ai(spec, Method::Simple(Simple::Admiral)),
    Entry::new(
        "density",
        "shoots where the most positions of the ships afloat cross",
        &[PRIOR, PRIOR_STRENGTH, PRIOR_FILE, BLUNDER],
    ) => |spec, rules, file| {
        let prior = expected_frequencies(spec, rules, file)?;
        ai(spec, prior.map_or(Method::Density, Method::WeightedDensity))
    },
    Entry::new(
        "bayes",
        "shoots at the likeliest cell over all whole fleets that fit what it has seen",
        &[effort(300), PRIOR, PRIOR_STRENGTH, PRIOR_FILE, BLUNDER],
    ) => |spec, rules, file| ai(spec, Method::Bayes(inference(spec, rules, file)?)),
    Entry::new(
        "grand-admiral",
        "a bayes that also weighs what each shot leaves to be searched",
        &[effort(3000), PRIOR, PRIOR_STRENGTH, PRIOR_FILE, BLUNDER],
    ) => |spec, rules, file| ai(spec, Method::GrandAdmiral(inference(spec, rules, file)?)),
    Entry {
        revision: 2,
        ..Entry::new(
            "grand-admiral",
            "corrects those weights by a trained network, and plays a tiny board perfectly",
            &[effort(3000), PRIOR, PRIOR_STRENGTH, PRIOR_FILE, BLUNDER],
        )
    } => |spec, rules, file| {
        let preparation = Preparation::new(inference(spec, rules, file)?, rules);
        ai(spec, Method::LearntAdmiral(preparation))
    },
    Entry::new(
        "adaptive",
        "a grand-admiral that learns, through a series, where its opponent puts ships",
        &[effort(3000), BLUNDER],
    ) => |spec, rules, _| {
        let inference = Inference::new(spec.number("effort") as u32, None, rules);
        ai(spec, Method::Adaptive(Preparation::new(inference, rules), KnownHabits::of(rules)?))
    },
};

/// The parameters that any AI from outside the crate takes.
pub(crate) static CUSTOM_AI: Entry = Entry::new("bot", "a bot or a `Shooter`", &[BLUNDER]);

fn inference(spec: &Spec, rules: &Rules, file: Option<&str>) -> Result<Inference, Problem> {
    let frequencies = expected_frequencies(spec, rules, file)?;
    Ok(Inference::new(
        spec.number("effort") as u32,
        frequencies.as_deref(),
        rules,
    ))
}

/// How often the fleets that `spec` expects, if it expects any, use each spot.
fn expected_frequencies(
    spec: &Spec,
    rules: &Rules,
    file: Option<&str>,
) -> Result<Option<Arc<Prior>>, Problem> {
    let (name, strength) = (spec.text("prior"), spec.number("prior_strength"));
    match (name.as_str(), file) {
        ("none", _) if strength > 0.0 => Err(Problem::new(
            "`prior_strength` needs a `prior`, such as `prior=edge`",
        )),
        ("none", None) if spec.path().is_some() => {
            Err(Problem::new("`prior_file` needs its layouts"))
        }
        ("none", None) => Ok(None),
        ("none", Some(text)) => rules
            .cache()
            .get(text, || habits::of_file(text, rules).map(Arc::new))
            .map(Some),
        (name, None) => placement_frequencies(name, strength, rules).map(Some),
        (_, Some(_)) => Err(Problem::new(
            "give either `prior` or `prior_file`, not both",
        )),
    }
}

fn ai(spec: &Spec, method: Method) -> Result<Ai, Problem> {
    let blunder = Chance::new(spec.number("blunder"));
    Ok(Ai { method, blunder })
}
