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
        for (&index, mark) in twins.iter().zip(&marks).filter(|it| !it.1.is_empty()) {
            let is_unique = marks.iter().filter(|&other| other == mark).count() == 1;
            let name = if is_unique {
                name
            } else {
                &plan.players[index].name
            };
            names[index] = format!("{name} ({})", mark.join(", "));
        }
    }
    names.iter().map(|name| one_line(name)).collect()
}

/// For each player, the phrases that not all have, from the first aspects that tell them apart.
fn distinctions(players: &[Vec<Vec<String>>]) -> Vec<Vec<String>> {
    let count =
        |phrases: &[String], phrase: &String| phrases.iter().filter(|it| *it == phrase).count();
    let kinds = |marks: &[Vec<String>]| marks.iter().collect::<BTreeSet<_>>().len();
    let mut marks = vec![Vec::new(); players.len()];
    for aspect in 0..players[0].len() {
        let mut fuller = marks.clone();
        for (mark, player) in fuller.iter_mut().zip(players) {
            for (place, phrase) in player[aspect].iter().enumerate() {
                let so_far = count(&player[aspect][..=place], phrase);
                if players
                    .iter()
                    .any(|other| count(&other[aspect], phrase) < so_far)
                {
                    mark.push(phrase.clone());
                }
            }
        }
        if kinds(&fuller) > kinds(&marks) {
            marks = fuller;
        }
    }
    marks
}

/// The two sides of a matchup, given the display names of all players.
pub fn side_names(plan: &Plan, names: &[String], pairing: BySide<usize>) -> BySide<String> {
    BySide::from_fn(|side| match plan.names(pairing)[side] {
        name if name == plan.players[pairing[side]].name => names[pairing[side]].clone(),
        strategy => one_line(strategy),
    })
}
