//! The state of one game, advanced one decision at a time. This code defines Battleship.

use super::fleet::HiddenFleet;
use super::{Deduction, Event, Knowledge, Shot, ShotResult};
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::naval::board::{Bitboard, Cell};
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
    Salvo(Side),
}

/// The answer to a [`Decision`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'a> {
    Place(&'a Layout),
    Shoot(Cell),
    Salvo(&'a [Cell]),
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
            (Some(Decision::Salvo(side)), Action::Salvo(cells)) => {
                self.fire_salvo(side, cells, observer)?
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
            _ if self.rules().has_salvos() => Decision::Salvo(side.other()),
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
        self.known[side].check_shot(cell)?;
        let is_hit = self.fire(side, cell, Bitboard::EMPTY, observer).result != ShotResult::Miss;
        Ok(match is_hit && self.fleets[side.other()].is_sunk() {
            true => Phase::Won(side),
            false => Phase::Pending(Decision::Shoot(self.next_shooter(side, is_hit))),
        })
    }

    /// The shots land in the order of their naming, and any after the last ship sinks are not fired.
    #[inline(never)]
    fn fire_salvo(
        &mut self,
        side: Side,
        cells: &[Cell],
        observer: &mut impl Observer<Event>,
    ) -> Result<Phase, Problem> {
        self.known[side].check_salvo(cells, self.view(side).salvo_size())?;
        observer.observe(|| Event::Salvo {
            side,
            cells: cells.to_vec(),
        });
        let (mut named, mut has_hit) = (Bitboard::EMPTY, false);
        cells.iter().for_each(|&cell| named.insert(cell));
        self.known[side].salvos += 1;
        self.known[side].last_salvo.clear();
        for &cell in cells {
            let shot = self.fire(side, cell, named, observer);
            self.known[side].last_salvo.push(shot);
            has_hit |= shot.result != ShotResult::Miss;
            if self.fleets[side.other()].is_sunk() {
                return Ok(Phase::Won(side));
            }
        }
        Ok(Phase::Pending(Decision::Salvo(
            self.next_shooter(side, has_hit),
        )))
    }

    /// The cells that are `named` in the same salvo are shot, and so not marked as water.
    #[inline(always)]
    fn fire(
        &mut self,
        side: Side,
        cell: Cell,
        named: Bitboard<N>,
        observer: &mut impl Observer<Event>,
    ) -> Shot {
        let (known, target) = (&mut self.known[side], &mut self.fleets[side.other()]);
        let shot @ Shot { result, .. } = target.answer(cell, &known.rules);
        observer.observe(|| Event::Shot { side, cell, result });
        let marked = known.record(shot) - named;
        if result == ShotResult::Sunk && !marked.is_empty() {
            observer.observe(|| {
                let mut cells: Vec<Cell> = marked.cells().collect();
                cells.sort();
                Event::Mark { side, cells }
            });
        }
        shot
    }

    #[inline(always)]
    fn next_shooter(&self, side: Side, has_hit: bool) -> Side {
        match self.mode == Mode::Solo || has_hit && self.rules().extra_shot() {
            true => side,
            false => side.other(),
        }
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

    /// The shots of this side's next salvo. A solo shooter counts as having a whole fleet.
    pub fn salvo_size(self) -> usize {
        let rules = self.state.rules();
        let own_ships = match self.state.mode {
            Mode::Solo => rules.fleet().len(),
            Mode::Duel { .. } => self.state.fleets[self.side].ships_afloat(),
        };
        rules
            .salvo_size(own_ships)
            .min(self.known().open.len() as usize)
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
        Some(Decision::Salvo(side)) => format!("side {side} must name a whole salvo"),
        None => "the game is over".to_owned(),
    })
}

#[cold]
fn illegal_fleet(layout: &Layout, rules: &Rules) -> Problem {
    let cause = Layout::new(layout.ships().to_vec(), rules).err();
    cause.unwrap_or_else(|| Problem::new("a layout lists its longest ship first"))
}
