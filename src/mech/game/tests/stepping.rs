//! A state can be paused, copied and handed over, and it refuses an illegal order whole.

use super::*;
use crate::base::game::Unobserved;
use crate::mech::agent::AgentFactory;
use crate::mech::tests::{RandomAgent, battle, field, force, gadgets, seeds};

fn unlogged<T>(act: impl FnOnce(&mut Log<Unobserved>) -> T) -> T {
    act(&mut Log {
        observer: &mut Unobserved,
        record: None,
    })
}

/// Games of three against three with every kind of gear, each paused after some decisions.
fn paused_games() -> impl Iterator<Item = State> {
    let [a, b] = [0, 3].map(|first| force(&gadgets()[first..][..3], AgentFactory::of(RandomAgent)));
    let battle = battle(STANDARD, &field("river"), a, b);
    seeds(5, 40).into_iter().zip(0..).map(move |(seed, game)| {
        let mut state = unlogged(|log| battle.start(seed, log));
        play(&mut state, 7 * game, |_, _| {});
        state
    })
}

/// The events of up to so many decisions. `before` sees each order before it is applied.
fn play(
    state: &mut State,
    decisions: usize,
    mut before: impl FnMut(&mut State, &Order),
) -> Vec<Event> {
    let (mut events, mut random) = (Vec::new(), Seed(1).stream(Stream::Map));
    for _ in 0..decisions {
        let Some(decision) = state.pending() else {
            break;
        };
        let order = RandomAgent.decide(&state.view(decision), &mut random);
        before(state, &order);
        state
            .apply(
                &order,
                &mut Log {
                    observer: &mut events,
                    record: None,
                },
            )
            .unwrap();
    }
    events
}

fn play_out(mut state: State) -> Vec<Event> {
    play(&mut state, usize::MAX, |_, _| {})
}

#[test]
fn a_copy_plays_on_alike_in_another_thread() {
    for state in paused_games() {
        let copy = state.clone();
        let elsewhere = std::thread::spawn(move || play_out(copy));
        assert_eq!(play_out(state), elsewhere.join().unwrap());
    }
}

#[test]
fn a_fork_rolls_the_searchers_dice_and_not_the_games() {
    for state in paused_games().filter(|state| state.pending().is_some()) {
        let fork = |state: &State| {
            let view = state.view(state.pending().unwrap());
            play_out(view.fork(Seed(2).stream(Stream::Dice)))
        };
        let mut other_dice = state.clone();
        other_dice.dice.0 = Seed(3).stream(Stream::Dice);
        assert_eq!(fork(&state), fork(&other_dice));
        assert_ne!(fork(&state), play_out(state));
    }
}

/// Orders that start as legal ones do, and break a rule later on.
fn spoilt(order: &Order) -> Vec<Order> {
    match order.clone() {
        Order::Movement(order) => {
            let Travel::Ground(facing, mut path) = order.travel else {
                return vec![Order::Strike(None)];
            };
            let circles = [Step::TurnLeft; 24];
            path.try_extend_from_slice(&circles).unwrap();
            vec![Order::Movement(Move {
                travel: Travel::Ground(facing, path),
                ..order
            })]
        }
        Order::Fire(mut volley) if !volley.shots.is_empty() => {
            let unjamming = Volley {
                unjams: true,
                ..volley.clone()
            };
            volley.shots.push(volley.shots[0]);
            vec![Order::Fire(volley), Order::Fire(unjamming)]
        }
        Order::Strike(Some(strike)) if strike.blow == Blow::Punch => {
            vec![Order::Strike(Some(Strike {
                limbs: strike.limbs | RL,
                ..strike
            }))]
        }
        Order::Stance(_) => vec![Order::Stance(Stance {
            twist: 2,
            flipped: false,
        })],
        Order::NextMover(unit) => vec![Order::NextMover(5 - unit), Order::NextMover(99)],
        _ => vec![Order::NextMover(0)],
    }
}

#[test]
fn an_illegal_order_changes_nothing() {
    for mut state in paused_games() {
        let expected = play_out(state.clone());
        let events = play(&mut state, usize::MAX, |state, order| {
            for order in spoilt(order) {
                let mut events = Vec::new();
                let refusal = state.apply(
                    &order,
                    &mut Log {
                        observer: &mut events,
                        record: None,
                    },
                );
                assert!(refusal.is_err() && events.is_empty(), "{order:?}");
            }
        });
        assert_eq!(events, expected);
        let refusal = unlogged(|log| state.apply(&Order::Strike(None), log));
        assert_eq!(refusal.unwrap_err().to_string(), "the game is over");
    }
}
