//! The state of one game, advanced one decision at a time. This code defines Battleship.

use super::fleet::HiddenFleet;
use super::{Deduction, Event, Knowledge, Shot, ShotResult};
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::naval::board::Cell;
use crate::naval::rules::{Layout, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Side `a` shoots at side `b`'s fleet until it is sunk.
    Solo,
    /// The sides take turns, and the first to sink the other's fleet wins.
    Duel { first: Side },
}

/// What the game waits for, and from which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Place(Side),
    Shoot(Side),
}

/// The answer to a [`Decision`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'a> {
    Place(&'a Layout),
    Shoot(Cell),
}

/// A game on a board of `N` words. It holds no random stream, because the rules roll no dice.
#[derive(Clone, Debug)]
pub(crate) struct State<const N: usize> {
    mode: Mode,
    phase: Phase,
    /// Each side's own fleet.
    fleets: BySide<HiddenFleet<N>>,
    /// What each side has learnt of the other's fleet.
    known: BySide<Knowledge<N>>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Pending(Decision),
    Won(Side),
}

impl<const N: usize> State<N> {
    /// `deductions` say how much each side's view infers from sinkings that tell only a length.
    pub fn new(rules: &Rules, mode: Mode, deductions: BySide<Deduction>) -> Self {
        State {
            mode,
            phase: mode.opening(),
            fleets: BySide::from_fn(|_| HiddenFleet::EMPTY),
            known: BySide::from_fn(|side| Knowledge::new(rules, deductions[side])),
        }
    }

    /// Starts another game under the same rules, without allocating.
    #[inline(always)]
    pub fn restart(&mut self, mode: Mode) {
        (self.mode, self.phase) = (mode, mode.opening());
        for side in Side::BOTH {
            self.known[side].reset();
        }
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        &self.known.a.rules
    }

    /// `None` once the game is won.
    #[inline(always)]
    pub fn pending(&self) -> Option<Decision> {
        match self.phase {
            Phase::Pending(decision) => Some(decision),
            Phase::Won(_) => None,
        }
    }

    #[inline(always)]
    pub fn winner(&self) -> Option<Side> {
        match self.phase {
            Phase::Pending(_) => None,
            Phase::Won(side) => Some(side),
        }
    }

    #[inline(always)]
    pub fn view(&self, side: Side) -> SideView<'_, N> {
        SideView { state: self, side }
    }

    /// Carries out the answer to the pending decision. An illegal one changes nothing.
    #[inline(always)]
    pub fn apply(
        &mut self,
        action: Action<'_>,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), Problem> {
        self.phase = match (self.pending(), action) {
            (Some(Decision::Place(side)), Action::Place(layout)) => {
                self.place(side, layout, observer)?
            }
            (Some(Decision::Shoot(side)), Action::Shoot(cell)) => {
                self.shoot(side, cell, observer)?
            }
            (pending, _) => return Err(not_due(pending)),
        };
        Ok(())
    }

    #[inline(always)]
    fn place(
        &mut self,
        side: Side,
        layout: &Layout,
        observer: &mut impl Observer<Event>,
    ) -> Result<Phase, Problem> {
        let fleet = HiddenFleet::new(layout.ships(), self.rules());
        self.fleets[side] = fleet.ok_or_else(|| illegal_fleet(layout, self.rules()))?;
        for ship in layout.ships() {
            observer.observe(|| Event::Place {
                side,
                cells: ship.cells().collect(),
            });
        }
        Ok(Phase::Pending(match self.mode {
            Mode::Duel { first } if side == first => Decision::Place(side.other()),
            Mode::Duel { .. } | Mode::Solo => Decision::Shoot(side.other()),
        }))
    }

    #[inline(always)]
    fn shoot(
        &mut self,
        side: Side,
        cell: Cell,
        observer: &mut impl Observer<Event>,
    ) -> Result<Phase, Problem> {
        let (known, target) = (&mut self.known[side], &mut self.fleets[side.other()]);
        known.check_shot(cell)?;
        let shot @ Shot { result, .. } = target.answer(cell, &known.rules);
        observer.observe(|| Event::Shot { side, cell, result });
        let marked = known.record(shot);
        if result == ShotResult::Sunk && !marked.is_empty() {
            observer.observe(|| {
                let mut cells: Vec<Cell> = marked.cells().collect();
                cells.sort();
                Event::Mark { side, cells }
            });
        }
        if result == ShotResult::Sunk && target.is_sunk() {
            return Ok(Phase::Won(side));
        }
        let shoots_again =
            self.mode == Mode::Solo || result != ShotResult::Miss && known.rules.extra_shot();
        let next = if shoots_again { side } else { side.other() };
        Ok(Phase::Pending(Decision::Shoot(next)))
    }
}

impl Mode {
    /// The opener of a duel places first, so that two players who always forfeit share the losses.
    #[inline(always)]
    fn opening(self) -> Phase {
        Phase::Pending(Decision::Place(match self {
            Mode::Solo => Side::B,
            Mode::Duel { first } => first,
        }))
    }
}

/// A state as one side may see it. Nothing here leads to the enemy's fleet.
#[derive(Clone, Copy)]
pub(crate) struct SideView<'a, const N: usize> {
    state: &'a State<N>,
    side: Side,
}

impl<'a, const N: usize> SideView<'a, N> {
    /// What this side has learnt of the enemy's fleet.
    #[inline(always)]
    pub fn known(self) -> &'a Knowledge<N> {
        &self.state.known[self.side]
    }

    /// A copy of the game for a search to play on, with `guess` in place of the enemy's fleet.
    /// It is refused if the guess contradicts an answer that this side was given.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "no built-in AI searches the state")
    )]
    pub fn suppose(self, guess: &Layout) -> Result<State<N>, Problem> {
        let known = self.known();
        let fleet = HiddenFleet::new(guess.ships(), &known.rules);
        let fleet = fleet.ok_or_else(|| illegal_fleet(guess, &known.rules))?;
        if !known.admits(guess.ships()) {
            return Err(Problem::new(format!(
                "the fleet {guess} contradicts the shots so far"
            )));
        }
        let mut copy = self.state.clone();
        copy.fleets[self.side.other()] = fleet.with_hits(known.hits);
        Ok(copy)
    }
}

#[cold]
fn not_due(pending: Option<Decision>) -> Problem {
    Problem::new(match pending {
        Some(Decision::Place(side)) => format!("side {side} must place its fleet first"),
        Some(Decision::Shoot(side)) => format!("the fleets are placed, and side {side} must shoot"),
        None => "the game is over".to_owned(),
    })
}

#[cold]
fn illegal_fleet(layout: &Layout, rules: &Rules) -> Problem {
    let cause = Layout::new(layout.ships().to_vec(), rules).err();
    cause.unwrap_or_else(|| Problem::new("a layout lists its longest ship first"))
}
