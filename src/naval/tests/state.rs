//! The stepped state: what it accepts, and what a copy of it knows.

use super::*;
use crate::base::game::{Side, Unobserved};
use crate::naval::board::SMALL;
use crate::naval::game::{Action, Decision, Mode, State};

fn start(rules: &Rules, mode: Mode) -> State<SMALL> {
    State::new(rules, mode, BySide::from_fn(|_| Deduction::Thorough))
}

fn refusal(state: &mut State<SMALL>, action: Action) -> String {
    let (before, mut events) = (format!("{state:?}"), Vec::new());
    let problem = state.apply(action, &mut events).unwrap_err();
    assert_eq!((format!("{state:?}"), events), (before, Vec::new()));
    problem.to_string()
}

#[test]
fn an_illegal_action_is_refused_and_changes_nothing() {
    let apart = rules((4, 4), &[2, 1], false, Sunk::Cells);
    let wide = rules((12, 4), &[2, 1], true, Sunk::Cells);
    let fleet = layout("A1-B1 D4", &apart);
    let state = &mut start(&apart, Mode::Duel { first: Side::B });
    let shot = |name| Action::Shoot(cell(name));
    assert!(refusal(state, shot("A1")).contains("side b must place"));
    for (ships, cause) in [
        ("A1-B1 C2", "touches"),
        ("A1-B1 C1", "touches"),
        ("A1-B1 B2", "touches"),
        ("A1-B1 L1", "off the 4x4"),
    ] {
        assert!(refusal(state, Action::Place(&layout(ships, &wide))).contains(cause));
    }
    assert!(refusal(state, Action::Place(&Layout::default())).contains("must have 1"));
    for side in [Side::B, Side::A] {
        assert_eq!(state.pending(), Some(Decision::Place(side)));
        state.apply(Action::Place(&fleet), &mut Unobserved).unwrap();
    }
    assert!(refusal(state, Action::Place(&fleet)).contains("side b must shoot"));
    for name in ["D4", "D4", "A1", "A1"] {
        state.apply(shot(name), &mut Unobserved).unwrap();
    }
    for (name, cause) in [
        ("D4", "already shot"),
        ("C3", "marked"),
        ("Z26", "off the board"),
    ] {
        assert!(refusal(state, shot(name)).contains(cause));
    }
    state.apply(shot("B1"), &mut Unobserved).unwrap();
    assert_eq!((state.pending(), state.winner()), (None, Some(Side::B)));
    assert_eq!(refusal(state, shot("A4")), "the game is over");
}

#[test]
fn a_game_goes_on_alike_in_a_copy_on_another_thread() {
    let (rules, seed) = (preset("hasbro"), Seed(3));
    let told = events(
        &duel(&rules, ["admiral", "edge"], ["density", "random"]),
        seed,
    );
    let mut state = start(
        &rules,
        Mode::Duel {
            first: seed.first_side(),
        },
    );
    let mut replayed = Vec::new();
    for fleet in told[..10].chunks(5) {
        let ships = fleet.iter().map(|event| match event {
            Event::Place { cells, .. } => Ship::between(cells[0], cells[cells.len() - 1]).unwrap(),
            other => panic!("{other:?}"),
        });
        let layout = Layout::new(ships.collect(), &rules).unwrap();
        state.apply(Action::Place(&layout), &mut replayed).unwrap();
    }
    for event in &told[10..] {
        let &Event::Shot { side, cell, .. } = event else {
            panic!("{event:?}");
        };
        let mut copy = state.clone();
        let step = std::thread::spawn(move || {
            let mut events = Vec::new();
            copy.apply(Action::Shoot(cell), &mut events).unwrap();
            (copy, events)
        });
        let (copy, events) = step.join().unwrap();
        assert_eq!(state.pending(), Some(Decision::Shoot(side)));
        state = copy;
        replayed.extend(events);
    }
    assert_eq!((replayed, state.pending()), (told, None));
    assert!(size_of::<State<SMALL>>() <= 512);
}

/// A guess is accepted if it would have given every answer so far, and the copy is then the very
/// game that it would have been with that fleet: nothing of the real one is left.
#[test]
fn a_search_gets_a_copy_with_its_own_guess_in_place_of_the_hidden_fleet() {
    for (touching, sunk) in [
        (false, Sunk::Cells),
        (true, Sunk::Cells),
        (true, Sunk::Length),
    ] {
        let rules = rules((4, 3), &[3, 2], touching, sunk);
        let layouts = all_layouts(&rules).into_iter();
        let layouts: Vec<_> = layouts.map(|it| Layout::new(it, &rules).unwrap()).collect();
        let begin = |layout| {
            let mut state = start(&rules, Mode::Solo);
            state.apply(Action::Place(layout), &mut Unobserved).unwrap();
            state
        };
        for truth in layouts.iter().step_by(7) {
            let (mut real, random) = (begin(truth), &mut random_stream(7));
            let mut alike: Vec<_> = layouts.iter().map(|it| (it, begin(it))).collect();
            while real.pending().is_some() {
                let view = real.view(Side::A);
                for (guess, twin) in &alike {
                    assert_eq!(
                        format!("{:?}", view.suppose(guess).unwrap()),
                        format!("{twin:?}")
                    );
                }
                let accepted = layouts.iter().filter(|it| view.suppose(it).is_ok());
                assert_eq!(accepted.count(), alike.len(), "{truth}: {:?}", view.known());
                let shot = Action::Shoot(view.known().open.pick(random).first());
                let answer = |state: &mut State<SMALL>| {
                    state.apply(shot, &mut Unobserved).unwrap();
                    state.view(Side::A).known().last
                };
                let told = answer(&mut real);
                alike.retain_mut(|(_, twin)| answer(twin) == told);
            }
        }
    }
}

#[test]
fn a_rule_set_is_named_with_or_without_its_revision() {
    for name in ["classic", "hasbro"] {
        assert_eq!(
            Settings::preset(&format!(" {name}@1")),
            Ok(preset(name).settings().clone())
        );
    }
    let refusal = |name| Settings::preset(name).unwrap_err().to_string();
    assert!(refusal("Hasbro@2").contains("the newest is `hasbro@1`"));
    assert!(refusal("clasic").contains("did you mean `classic`?"));
}
