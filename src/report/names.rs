//! The names by which people are told of players.

use std::collections::{BTreeMap, BTreeSet};

use super::presentation::Presentation;
use crate::arena::plan::Plan;
use crate::base::game::BySide;
use crate::base::text::one_line;

/// A name for each player, safe to print. Players of one name are named by what tells them apart,
/// and keep their numbers only where nothing does.
pub fn display_names(plan: &Plan, game: &dyn Presentation) -> Vec<String> {
    let mut names: Vec<String> = plan.players.iter().map(|it| it.name.clone()).collect();
    let mut namesakes: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, player) in plan.players.iter().enumerate() {
        namesakes
            .entry(player.unnumbered_name())
            .or_default()
            .push(index);
    }
    for (name, twins) in namesakes.into_iter().filter(|it| it.1.len() > 1) {
        // Names that the user numbered, such as `Team (1)`, have no unnumbered first.
        if twins.iter().all(|&index| plan.players[index].name != name) {
            continue;
        }
        let aspects = |&index: &usize| {
            let player = &plan.players[index];
            let strategies = [&player.strategy.label, player.placement_label()];
            [
                game.traits(player),
                strategies.map(|it| vec![it.to_owned()]).into(),
            ]
            .concat()
        };
        let marks = distinctions(&twins.iter().map(aspects).collect::<Vec<_>>());
        let mut uses: BTreeMap<&[String], usize> = BTreeMap::new();
        marks
            .iter()
            .for_each(|mark| *uses.entry(mark).or_default() += 1);
        for (&index, mark) in twins.iter().zip(&marks).filter(|it| !it.1.is_empty()) {
            let name = if uses[&mark[..]] == 1 {
                name
            } else {
                &plan.players[index].name
            };
            names[index] = format!("{name} ({})", mark.join(", "));
        }
    }
    names.iter().map(|name| one_line(name)).collect()
}

/// For each player, the phrases that not all have, from those aspects that help to tell them apart.
fn distinctions(players: &[Vec<Vec<String>>]) -> Vec<Vec<String>> {
    let kinds = |marks: &[Vec<String>]| marks.iter().collect::<BTreeSet<_>>().len();
    let mut marks = vec![Vec::new(); players.len()];
    for aspect in 0..players[0].len() {
        let shared = players
            .iter()
            .fold(players[0][aspect].clone(), |shared, player| {
                without(&shared, &without(&shared, &player[aspect]))
            });
        let mut fuller = marks.clone();
        for (mark, player) in fuller.iter_mut().zip(players) {
            mark.extend(without(&player[aspect], &shared));
        }
        if kinds(&fuller) > kinds(&marks) {
            marks = fuller;
        }
    }
    marks
}

/// `phrases`, less one copy for each of `removed`.
fn without(phrases: &[String], removed: &[String]) -> Vec<String> {
    let mut left = phrases.to_vec();
    for phrase in removed {
        if let Some(place) = left.iter().position(|it| it == phrase) {
            left.remove(place);
        }
    }
    left
}

/// The two sides of a matchup, given the display names of all players.
pub fn side_names(plan: &Plan, names: &[String], pairing: BySide<usize>) -> BySide<String> {
    BySide::from_fn(|side| match plan.names(pairing)[side] {
        name if name == plan.players[pairing[side]].name => names[pairing[side]].clone(),
        strategy => one_line(strategy),
    })
}
