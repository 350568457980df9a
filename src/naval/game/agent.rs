//! The player of one side, and the loop in which two of them play a game.

use super::state::{Action, Decision};
use super::{Event, SideView, State};
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::Cell;
use crate::naval::rules::Layout;

/// Makes every decision of one side, in one game after another. All its luck comes from the
/// streams that it is handed, so that a seed always gives the same game.
pub(crate) trait Agent<const N: usize> {
    /// Starts a game. `random` is the stream that [`Agent::shoot`] will get.
    fn start(&mut self, random: &mut Random);

    fn place(&mut self, view: SideView<'_, N>, random: &mut Random) -> Result<&Layout, Problem>;

    fn shoot(&mut self, view: SideView<'_, N>, random: &mut Random) -> Result<Cell, Problem>;

    fn salvo(&mut self, view: SideView<'_, N>, random: &mut Random) -> Result<&[Cell], Problem>;

    /// Is told that the game has ended, in whatever way.
    fn finish(&mut self, view: SideView<'_, N>);
}

/// A decision that an agent failed to make, or made illegally.
pub(crate) struct Fault {
    pub decision: Decision,
    pub problem: Problem,
}

/// Plays the game of this seed from a new `state`, until it is won or an agent is at fault.
#[inline(always)]
pub(crate) fn play<const N: usize>(
    state: &mut State<N>,
    agents: &mut BySide<impl Agent<N>>,
    seed: Seed,
    observer: &mut impl Observer<Event>,
) -> Result<(), Fault> {
    let mut streams = BySide::from_fn(|side| seed.stream(Stream::Decisions(side)));
    for side in Side::BOTH {
        agents[side].start(&mut streams[side]);
    }
    let mut outcome = Ok(());
    while let Some(decision) = state.pending() {
        let applied = match decision {
            Decision::Place(side) => {
                let random = &mut seed.stream(Stream::Placement(side));
                match agents[side].place(state.view(side), random) {
                    Ok(layout) => state.apply(Action::Place(layout), observer),
                    Err(problem) => Err(problem),
                }
            }
            Decision::Shoot(side) => {
                match agents[side].shoot(state.view(side), &mut streams[side]) {
                    Ok(cell) => state.apply(Action::Shoot(cell), observer),
                    Err(problem) => Err(problem),
                }
            }
            Decision::Salvo(side) => match agents[side].salvo(state.view(side), &mut streams[side])
            {
                Ok(cells) => state.apply(Action::Salvo(cells), observer),
                Err(problem) => Err(problem),
            },
        };
        if let Err(problem) = applied {
            outcome = Err(Fault { decision, problem });
            break;
        }
    }
    for side in Side::BOTH {
        agents[side].finish(state.view(side));
    }
    outcome
}
