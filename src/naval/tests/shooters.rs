//! What the AIs shoot at, and what they may know.

use std::collections::BTreeSet;

use super::*;
use crate::base::game::{Side, Unobserved};
use crate::base::problem::Problem;
use crate::naval::ai::RunningAi;
use crate::naval::ai::v1::Density;
use crate::naval::board::SMALL;

fn shots_of(events: Vec<Event>) -> Vec<Event> {
    let is_told = |event: &Event| !matches!(event, Event::Place { .. });
    events.into_iter().filter(is_told).collect()
}

/// Two fleets that have answered alike so far must draw the same next shot from one stream.
#[test]
fn no_shot_depends_on_anything_but_the_view_and_the_stream() {
    let names = AIS.entries.iter().map(|entry| entry.name);
    for shooter in names.chain(["density:prior=edge", "bayes:blunder=0.5"]) {
        let mut shared_shots = 0;
        for rules in [preset("classic"), preset("hasbro")] {
            let (ai, last) = (ai(shooter, &rules), rules.fleet().len() - 1);
            let spots = all_spots(&rules, rules.fleet()[last]);
            for seed in seeds(40, 12) {
                let one = placement("random", &rules).layout(&rules, seed).unwrap();
                let mut other = one.clone();
                let is_free =
                    |&&spot: &&Ship| one.ships.iter().all(|&ship| are_apart(spot, ship, &rules));
                let free: Vec<&Ship> = spots.iter().filter(is_free).collect();
                other.ships[last] = *free[random_stream(seed.0).below(free.len() as u32) as usize];
                let [one, other] = [one, other].map(|layout| {
                    let fleet = Placement::from_layouts(&layout.to_string(), &rules).unwrap();
                    shots_of(events(&Solo::new(&rules, ai.clone(), fleet), seed))
                });
                let alike = one
                    .iter()
                    .zip(&other)
                    .take_while(|(one, other)| one == other)
                    .count();
                let (Event::Shot { cell, .. }, Event::Shot { cell: twin, .. }) =
                    (&one[alike], &other[alike])
                else {
                    panic!("games part at a shot");
                };
                assert_eq!(cell, twin, "{shooter}, {seed}");
                shared_shots += alike;
            }
        }
        assert!(shared_shots > 300, "{shooter}: {shared_shots}");
    }
}

#[test]
fn two_ais_face_the_same_fleets() {
    let rules = preset("classic");
    let fleet = |shooter| events(&solo(&rules, shooter, "edge"), Seed(9))[..10].to_vec();
    assert_eq!(fleet("sailor"), fleet("bayes"));
}

#[test]
fn the_captain_and_above_go_on_beside_a_wound_that_outlives_a_sinking() {
    for sunk in [Sunk::Cells, Sunk::Length] {
        let rules = rules((10, 10), &[4, 3], true, sunk);
        for shooter in ["captain", "admiral", "density", "bayes", "grand-admiral"] {
            let ai = ai(shooter, &rules);
            let known = knowledge_after(&rules, "A1-C1 A2-D2", "A1 A2 B1 C1", ai.deduction());
            assert_eq!(names(known.wounded), "A2");
            for seed in 0..20 {
                let shot = RunningAi::new(&ai, &rules)
                    .aim(&known, &mut random_stream(seed))
                    .unwrap();
                // A lone ship of four through A2 is as surely on the cells beyond the first.
                let is_simple = ["captain", "admiral"].contains(&shooter);
                let allowed = if is_simple {
                    "B2 A3"
                } else {
                    "B2 C2 D2 A3 A4 A5"
                };
                assert!(
                    allowed.contains(&shot.to_string()),
                    "{shooter} shot at {shot}"
                );
            }
        }
    }
}

#[test]
fn every_ai_finds_ships_of_one_cell_and_repeats_no_shot() {
    for touching in [false, true] {
        let rules = rules((6, 6), &[2, 1, 1, 1], touching, Sunk::Length);
        for entry in AIS.entries {
            for seed in seeds(41, 20) {
                let (mut cells, mut sunk) = (BTreeSet::new(), 0);
                for event in events(&solo(&rules, entry.name, "random"), seed) {
                    if let Event::Shot { cell, result, .. } = event {
                        assert!(cells.insert(cell));
                        sunk += usize::from(result == ShotResult::Sunk);
                    }
                }
                assert_eq!(sunk, 4);
            }
        }
    }
}

/// `density` as its description reads.
fn densest_cells(known: &Knowledge<SMALL>, spots: &[Vec<Ship>]) -> Vec<Cell> {
    let wounds = |ship: Ship| {
        ship.cells()
            .filter(|&cell| known.wounded.contains(cell))
            .count()
    };
    let is_legal = |ship: Ship| {
        let touches =
            |wound: Cell| ship.cells().map(|cell| steps_between(cell, wound)).min() == Some(1);
        ship.cells()
            .all(|cell| (known.open | known.wounded).contains(cell))
            && wounds(ship) < usize::from(ship.length())
            && (known.rules.touching() || !known.wounded.cells().any(touches))
    };
    let afloat = View::of(known).afloat().filter(|&length| length > 1);
    let positions: Vec<Ship> = afloat
        .flat_map(|length| spots[usize::from(length)].iter().copied())
        .filter(|&ship| is_legal(ship))
        .collect();
    let rank = |ship: Ship| wounds(ship).min(2);
    let top = positions.iter().map(|&ship| rank(ship)).max();
    let count = |cell| {
        positions
            .iter()
            .filter(|&&ship| Some(rank(ship)) == top && ship.cells().any(|it| it == cell))
            .count()
    };
    let most = known.open.cells().map(count).max();
    known
        .open
        .cells()
        .filter(|&cell| Some(count(cell)) == most)
        .collect()
}

#[test]
fn bit_sliced_density_equals_plain_counting() {
    let random = &mut random_stream(42);
    for game in 0..60 {
        let rules = any_rules(10, random);
        let spots: Vec<_> = (0..=rules.fleet()[0])
            .map(|length| all_spots(&rules, length))
            .collect();
        let mut known = Knowledge::new(&rules, Deduction::Thorough);
        let layout = placement("random", &rules).layout(&rules, Seed(game));
        let mut fleet = hidden::<SMALL>(&layout.unwrap(), &rules);
        let mut density = Density::new(&rules);
        while !fleet.is_sunk() {
            density.count_afloat(&known);
            let targets = density.targets(known.open, known.wounded);
            assert_eq!(
                targets.cells().collect::<Vec<_>>(),
                densest_cells(&known, &spots)
            );
            let cell = if random.chance(0.7) {
                targets
            } else {
                known.open
            }
            .pick(random);
            known.record(fleet.answer(cell.first(), &rules));
        }
    }
}

struct Stubborn;

impl Shooter for Stubborn {
    fn shoot(&mut self, _: &View<'_>, _: &mut Random) -> Result<Cell, Problem> {
        Ok(cell("A1"))
    }
}

impl Placer for Stubborn {
    fn place(&mut self, _: &Rules, _: &mut Random) -> Result<Vec<Ship>, Problem> {
        read_ships("A1")
    }
}

#[test]
fn a_forfeit_scores_the_worst_for_the_side_at_fault() {
    let rules = preset("classic");
    let play = |ai, placement| {
        Solo::new(&rules, ai, placement)
            .play(Seed(1), &mut Unobserved)
            .unwrap()
    };
    let shooting = play(Ai::custom(|| Stubborn), placement("random", &rules));
    let forfeit = shooting.forfeit.unwrap();
    assert_eq!(
        (shooting.shots, forfeit.side, &*forfeit.moves.a.shots),
        (100, Side::A, "A1")
    );
    assert!(forfeit.reason.contains("already shot"));
    let placing = play(ai("sailor", &rules), Placement::custom(|| Stubborn));
    assert_eq!(
        (placing.shots, placing.forfeit.unwrap().side),
        (20, Side::B)
    );
}
