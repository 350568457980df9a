//! What a better pilot is worth, beside what the rulebook charges: the answer to a sweep of skills.

use maud::{Markup, html};

use super::worth::exchange_rate;
use crate::arena::Standing;
use crate::arena::plan::Plan;
use crate::arena::stats::Estimate;
use crate::arena::stats::rating::Basis;
use crate::base::text::thousands;
use crate::games::mech::setting::{PILOTS, battle_value_of, units_of};
use crate::mech::Skill;
use crate::report::html::{figure, table};
use crate::report::text::figures::{elo, mean, share};
use crate::report::text::grid::Grid;
use crate::report::{Results, Row, Table};
use crate::store::OutputFile;

pub const PILOTS_CSV: OutputFile = OutputFile {
    name: "pilots.csv",
    marks: &["player,gunnery,piloting,"],
};

/// One value of the sweep, beside the one that is nearest to a regular pilot.
struct Pilot {
    player: usize,
    /// Of the side's first unit.
    skill: Skill,
    price: u32,
    score: f64,
    gain: Estimate,
    /// What the rulebook multiplies the price by.
    charge: f64,
    /// What would be fair, if the opponents tell what Elo costs.
    worth: Option<Estimate>,
}

/// Whether skills are swept, and nothing else.
pub fn is_swept(plan: &Plan) -> bool {
    let swept = &plan.players[0].swept;
    !swept.is_empty()
        && swept
            .iter()
            .all(|(name, _)| PILOTS.params.iter().any(|it| it.name == name))
}

/// In the order of the sweep, with the place among them of the one that they are measured from.
fn pilots(run: &Results) -> Option<(Vec<Pilot>, usize)> {
    let players = &run.plan.players;
    let count = players.iter().take_while(|it| !it.swept.is_empty()).count();
    if count < 2
        || !is_swept(&run.plan)
        || run.findings.tuning.is_some()
        || run.standings.is_empty()
    {
        return None;
    }
    let skill = |player: usize| {
        units_of(&players[player])
            .first()
            .map(|it| it.skill)
            .unwrap_or_default()
    };
    let price = |player: usize| battle_value_of(&run.plan, &players[player]);
    let regular = Skill::default();
    let base = (0..count).min_by_key(|&it| {
        skill(it).gunnery.abs_diff(regular.gunnery) + skill(it).piloting.abs_diff(regular.piloting)
    })?;
    let mut standings = run.standings_from(Basis::Player(base));
    standings.sort_by_key(|it| it.player);
    let rate = exchange_rate(run, standings[count..].iter());
    let pilot = |it: &Standing| Pilot {
        player: it.player,
        skill: skill(it.player),
        price: price(it.player),
        score: it.score,
        gain: it.elo,
        charge: f64::from(price(it.player)) / f64::from(price(base).max(1)),
        worth: rate.map(|rate| it.elo.map(|gain| libm::exp(gain / rate.slope))),
    };
    Some((standings[..count].iter().map(pilot).collect(), base))
}

pub fn csv(run: &Results) -> Option<(OutputFile, Table<'_>)> {
    let row = |it: Pilot| {
        Row::default()
            .name("player", &run.plan.players[it.player].name)
            .count("gunnery", u64::from(it.skill.gunnery))
            .count("piloting", u64::from(it.skill.piloting))
            .count("bv", u64::from(it.price))
            .real("score", it.score)
            .estimate("elo_gain", Some(it.gain))
            .real("charge", it.charge)
            .estimate("worth", it.worth)
    };
    Some((
        PILOTS_CSV,
        Table::never_empty(pilots(run)?.0.into_iter().map(row)),
    ))
}

fn times(factor: Estimate) -> String {
    format!("x{}", mean(Some(factor)))
}

pub fn grid(run: &Results) -> Option<Grid> {
    let (pilots, _) = pilots(run)?;
    Some(
        Grid::default()
            .words("pilot", &pilots, |it| it.skill.to_string())
            .numbers("score", &pilots, |it| share(Some(it.score)))
            .numbers("Elo gained", &pilots, |it| elo(it.gain))
            .numbers("BV", &pilots, |it| thousands(it.price.into()))
            .numbers("rulebook charges", &pilots, |it| {
                times(Estimate::around(it.charge, 0.0))
            })
            .numbers("worth", &pilots, |it| {
                it.worth.map(times).unwrap_or_default()
            }),
    )
}

/// Of the next better pilot, or the next worse if there is none.
pub fn sentences(run: &Results) -> Option<Vec<String>> {
    let (pilots, base) = pilots(run)?;
    let others = pilots.iter().filter(|it| it.skill != pilots[base].skill);
    let order = |it: &&Pilot| {
        (
            it.price <= pilots[base].price,
            it.price.abs_diff(pilots[base].price),
        )
    };
    let next = others
        .min_by_key(order)
        .filter(|it| it.gain.interval.is_some())?;
    let (gain, charge) = (elo(next.gain), times(Estimate::around(next.charge, 0.0)));
    let who = format!(
        "A {} pilot in place of a {} one brings {gain} Elo",
        next.skill, pilots[base].skill
    );
    Some(match next.worth {
        Some(worth) => vec![format!("{who}, which is worth {} in Battle Value here; the rulebook charges {charge}.", times(worth))],
        None => vec![
            format!("{who}; the rulebook charges {charge} in Battle Value."),
            "Against many sides of different prices, such as `built-in`, that gain is also told in Battle Value.".to_owned(),
        ],
    })
}

pub fn sections(run: &Results) -> Markup {
    let note = "Beside the pilot nearest to 4/5. The worth is how much dearer an opponent with that much more Elo is.";
    html! { @if let Some(grid) = grid(run) { (figure("pilots", "What the pilots are worth", note, &table(&grid, usize::MAX))) } }
}
