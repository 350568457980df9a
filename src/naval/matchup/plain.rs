//! Games on the stepped state, one after another: every replay, and every batch that lanes do not
//! cover. Nothing here is generic over the caller, so the loop is compiled once for each board size.

use super::player::{PlayerAgent, Strategies};
use super::{DuelRecord, Forfeit};
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::ai::Ai;
use crate::naval::board::{LARGE, SMALL};
use crate::naval::game::{self, Decision, Deduction, Event, Fault, Mode, Seat, State};
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

/// Who plays, and under which rules. It is a duel if both sides shoot.
#[derive(Clone, Copy)]
pub(super) struct Games<'a> {
    pub rules: &'a Rules,
    pub sides: BySide<Strategies<'a>>,
    /// Its length, if the seeds are the start of one series.
    pub series: Option<u64>,
}

/// Where the events go, if anywhere.
struct Listener<'a>(Option<&'a mut dyn FnMut(Event)>);

impl Observer<Event> for Listener<'_> {
    #[inline(always)]
    fn observe(&mut self, event: impl FnOnce() -> Event) {
        if let Some(listen) = &mut self.0 {
            listen(event());
        }
    }
}

impl Games<'_> {
    pub fn play_one(
        self,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<DuelRecord, Problem> {
        let mut record = None;
        self.play_watching_last(&[seed], observer, &mut |played| record = Some(played))?;
        Ok(record.expect("one seed gives one record"))
    }

    pub fn play_watching_last(
        self,
        seeds: &[Seed],
        observer: &mut impl Observer<Event>,
        each: &mut dyn FnMut(DuelRecord),
    ) -> Result<(), Problem> {
        let listener = Listener(Some(&mut |event| observer.observe(|| event)));
        self.play(seeds, listener, each)
    }

    pub fn play_each(
        self,
        seeds: &[Seed],
        each: &mut dyn FnMut(DuelRecord),
    ) -> Result<(), Problem> {
        self.play(seeds, Listener(None), each)
    }

    fn play(
        self,
        seeds: &[Seed],
        listener: Listener,
        each: &mut dyn FnMut(DuelRecord),
    ) -> Result<(), Problem> {
        match self.rules.is_small() {
            true => self.play_on::<SMALL>(seeds, listener, each),
            false => self.play_on::<LARGE>(seeds, listener, each),
        }
    }

    fn play_on<const N: usize>(
        self,
        seeds: &[Seed],
        mut of_last: Listener,
        each: &mut dyn FnMut(DuelRecord),
    ) -> Result<(), Problem> {
        let Games {
            rules,
            sides,
            series,
        } = self;
        let mut listener = Listener(None);
        let deduction = |side: Side| sides[side].ai.map_or(Deduction::Simple, Ai::deduction);
        let mut state = State::<N>::new(rules, Mode::Solo, BySide::from_fn(deduction));
        let mut agents =
            BySide::from_fn(|side| PlayerAgent::new(sides[side], rules, Seat { side, series }));
        cpu::accelerated(
            #[inline(always)]
            || {
                for (played, &seed) in (1..).zip(seeds) {
                    if played == seeds.len() {
                        listener = Listener(of_last.0.take());
                    }
                    let first = seed.first_side();
                    state.restart(match sides.b.ai {
                        Some(_) => Mode::Duel { first },
                        None => Mode::Solo,
                    });
                    let forfeit = match game::play(&mut state, &mut agents, seed, &mut listener) {
                        Ok(()) => None,
                        Err(fault) => Some(forfeit(fault, &state, &agents, &mut listener)?),
                    };
                    let by_forfeit = forfeit.as_ref().map(|it| it.side.other());
                    let known = |side| state.view(side).known();
                    let winner = by_forfeit.or(state.winner()).expect("the game is over");
                    let shots = BySide::from_fn(|side| known(side).shots);
                    PlayerAgent::debrief(&mut agents, winner, shots);
                    each(DuelRecord {
                        winner,
                        first,
                        shots,
                        hits: BySide::from_fn(|side| known(side).hits.len() as u16),
                        salvos: BySide::from_fn(|side| known(side).salvos),
                        forfeit,
                    });
                }
                Ok(())
            },
        )
    }
}

/// A custom strategy's fault loses the game. A built-in placement that cannot go on ends the run.
#[cold]
fn forfeit<const N: usize>(
    Fault { decision, problem }: Fault,
    state: &State<N>,
    agents: &BySide<PlayerAgent<'_, N>>,
    listener: &mut Listener,
) -> Result<Box<Forfeit>, Problem> {
    let side = match decision {
        Decision::Place(side) if !agents[side].has_custom_placement() => return Err(problem),
        Decision::Place(side) | Decision::Shoot(side) | Decision::Salvo(side) => side,
    };
    let reason = problem.to_string();
    listener.observe(|| Event::Forfeit {
        side,
        reason: reason.clone(),
    });
    Ok(Box::new(Forfeit {
        side,
        reason,
        moves: BySide::from_fn(|side| agents[side].moves(state.view(side).known().shots)),
    }))
}
