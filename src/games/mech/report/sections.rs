//! The pictures of BattleTech runs: how long games last, what hits, and why a side lost.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::arena::plan::Player;
use crate::arena::tally::SideTally;
use crate::base::text::counted;
use crate::games::mech::setting::units_of;
use crate::games::mech::tally::{ForceTally, TurnTally, UnitTally};
use crate::mech::Loss;
use crate::report::Results;
use crate::report::html::bars::{self, Stack};
use crate::report::html::curves::{spread, thinned};
use crate::report::html::duels::MAX_ROWS;
use crate::report::html::plot::{Marks, Plot, Point, Series};
use crate::report::html::{Colour, figure, legend};
use crate::report::text::figures::{fixed, share};

const HEAT_LEVELS: [(f64, &str); 4] = [
    (5.0, "slower"),
    (8.0, "worse aim"),
    (14.0, "may shut down"),
    (19.0, "ammunition may explode"),
];
/// Late turns are reached by so few games that their mean is noise.
const MIN_SHARE_OF_GAMES: f64 = 0.05;
/// The heat failures take the colours after those of the causes of loss.
const FIRST_FAILURE_COLOUR: usize = 11;

/// One player's games against all opponents.
struct PlayerTotals<'a> {
    index: usize,
    player: &'a Player,
    name: &'a str,
    tally: &'a SideTally,
    force: &'a ForceTally,
}

impl PlayerTotals<'_> {
    fn games(&self) -> f64 {
        self.tally.accuracy.games as f64
    }
}

pub fn sections(run: &Results) -> Markup {
    let standings = &run.standings;
    let tallies = run.by_player();
    let mut order: Vec<usize> = (0..tallies.len()).collect();
    if standings.len() > Colour::PLAYERS && run.plan.players[0].swept.is_empty() {
        order = standings.iter().map(|standing| standing.player).collect();
    }
    let totals = |index: usize| PlayerTotals {
        index,
        player: &run.plan.players[index],
        name: run.name(index),
        tally: &tallies[index],
        force: ForceTally::of(&tallies[index]),
    };
    let all_totals: Vec<PlayerTotals> = order
        .into_iter()
        .map(totals)
        .filter(|it| it.games() > 0.0)
        .take(MAX_ROWS)
        .collect();
    let lengths = run.pooled().lengths;
    html! {
        @if let Some(picture) = super::par::section(run) { (picture) }
        (figure("length", "Game length", "", &spread(&vec![(String::new(), Colour::Neutral, &lengths)], "turns", false)))
        (weapons(&all_totals))
        (heat(&all_totals, tallies.len()))
        (heat_failures(&all_totals))
        (losses(&all_totals))
    }
}

fn weapons(all_totals: &[PlayerTotals]) -> Markup {
    let is_by_player = all_totals.len() <= 3;
    let mut by_weapon: BTreeMap<(Option<usize>, String), (u64, u64)> = BTreeMap::new();
    for (place, totals) in all_totals.iter().enumerate() {
        for (unit, tally) in units_of(totals.player).iter().zip(&totals.force.units) {
            let names = unit.design.weapon_labels().into_iter().map(|label| label.0);
            for (name, weapon) in names
                .zip(&tally.weapons)
                .chain([("Physical attacks".to_owned(), &tally.physical)])
            {
                let (hits, shots) = by_weapon
                    .entry((is_by_player.then_some(place), name))
                    .or_default();
                *hits += weapon.accuracy.hits;
                *shots += weapon.accuracy.shots;
            }
        }
    }
    let stack = |((place, name), (hits, shots)): ((Option<usize>, String), (u64, u64))| {
        let accuracy = hits as f64 / shots as f64;
        let colour = place.map_or(Colour::Neutral, |place| {
            Colour::Player(all_totals[place].index)
        });
        let text = format!("{} of {}", share(Some(accuracy)), counted(shots, "shot"));
        (shots > 0).then(|| Stack {
            parts: vec![(100.0 * accuracy, colour, name.clone())],
            name,
            text,
        })
    };
    let named = all_totals
        .iter()
        .filter(|_| is_by_player)
        .map(|it| (it.name, Colour::Player(it.index)));
    let picture = html! { (legend(named)) (bars::stacks("% of shots that hit", by_weapon.into_iter().filter_map(stack).collect())) };
    let note = match is_by_player {
        true => "Weapons of one kind are added up over a side's units and matchups.",
        false => "Weapons of one kind are added up over all the players; weapons.csv has each one.",
    };
    figure("weapons", "Accuracy by weapon", note, &picture)
}

fn heat(all_totals: &[PlayerTotals], players: usize) -> Markup {
    let series = |(totals, place): (&PlayerTotals, usize)| {
        let is_common =
            |turn: &&TurnTally| turn.games as f64 >= MIN_SHARE_OF_GAMES * totals.games();
        let turns = (1..).zip(totals.force.turns.iter().take_while(is_common));
        Series {
            name: totals.name.to_owned(),
            colour: Colour::Player(if players <= Colour::PLAYERS {
                totals.index
            } else {
                place
            }),
            points: turns
                .filter_map(|(turn, it)| Some(Point::at(f64::from(turn), it.mean_heat()?)))
                .collect(),
        }
    };
    let series: Vec<Series> = thinned(all_totals.iter().collect())
        .into_iter()
        .zip(0..)
        .map(series)
        .collect();
    let mut note =
        "The mean heat of a mech at the end of each turn, over the games that last so long."
            .to_owned();
    if series.len() < players {
        note += &format!(
            " {} of the {players} players are shown; heat.csv has them all.",
            series.len()
        );
    }
    let plot = Plot {
        x_title: "turn",
        y_title: "heat",
        marks: Marks::Lines,
        series,
        levels: HEAT_LEVELS.into(),
    };
    figure("heat", "Heat over the turns", &note, &plot.draw())
}

type Count<'a> = Box<dyn Fn(&UnitTally) -> u64 + 'a>;

/// A stack of counts for each player, for every hundred of `whole`.
fn by_kind(
    all_totals: &[PlayerTotals],
    title: &str,
    kinds: &[(String, Colour, Count)],
    whole: fn(&PlayerTotals) -> f64,
) -> Markup {
    let occurs =
        |kind: &&(String, Colour, Count)| all_totals.iter().any(|it| it.force.total(&kind.2) > 0);
    let stack = |totals: &PlayerTotals| {
        let size = |count: &Count| 100.0 * totals.force.total(count) as f64 / whole(totals);
        let parts: Vec<_> = kinds
            .iter()
            .map(|(name, colour, count)| (size(count), *colour, name.clone()))
            .collect();
        let text = fixed(parts.iter().map(|part| part.0).sum(), 1);
        Stack {
            name: totals.name.to_owned(),
            parts,
            text,
        }
    };
    html! {
        @if kinds.iter().any(|kind| occurs(&kind)) {
            (legend(kinds.iter().filter(occurs).map(|kind| (&*kind.0, kind.1))))
            (bars::stacks(title, all_totals.iter().map(stack).collect()))
        } @else { p { "There were none." } }
    }
}

fn heat_failures(all_totals: &[PlayerTotals]) -> Markup {
    let counts: [(&str, Count); 3] = [
        ("shutdowns", Box::new(|unit| unit.shutdowns)),
        (
            "ammunition explosions",
            Box::new(|unit| unit.heat_ammo_explosions),
        ),
        ("wounds to the pilot", Box::new(|unit| unit.heat_pilot_hits)),
    ];
    let kind = |((name, count), colour): ((&str, _), usize)| {
        (name.to_owned(), Colour::Cause(colour), count)
    };
    let kinds: Vec<_> = counts
        .into_iter()
        .zip(FIRST_FAILURE_COLOUR..)
        .map(kind)
        .collect();
    figure(
        "failures",
        "Heat failures",
        "How many happen in 100 games. One game may have several, so this can exceed the share of games with a heat failure.",
        &by_kind(all_totals, "failures in 100 games", &kinds, |totals| {
            totals.games()
        }),
    )
}

fn losses(all_totals: &[PlayerTotals]) -> Markup {
    let kind = |&loss: &Loss| -> (String, Colour, Count) {
        (
            loss.name().replace('_', " "),
            Colour::Cause(loss as usize),
            Box::new(move |unit| unit.lost_to(loss)),
        )
    };
    let kinds: Vec<_> = Loss::ALL.iter().map(kind).collect();
    let fielded = |totals: &PlayerTotals| totals.games() * units_of(totals.player).len() as f64;
    figure(
        "losses",
        "Causes of loss",
        "Of the units that a player fields, the share that is lost to each cause.",
        &by_kind(all_totals, "% of units lost", &kinds, fielded),
    )
}
