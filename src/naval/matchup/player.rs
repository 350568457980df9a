//! An AI and a placement, joined into the agent of one side.

use super::forfeit::Moves;
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::ai::{Ai, RunningAi};
use crate::naval::board::Cell;
use crate::naval::game::{Agent, Debrief, Seat, SideView};
use crate::naval::placement::{Placement, RunningPlacement};
use crate::naval::rules::{Layout, Rules};

#[derive(Clone)]
pub(crate) struct Player {
    pub ai: Ai,
    pub placement: Placement,
}

/// The strategies of one side. In a solo game, each side has only one of the two.
#[derive(Clone, Copy)]
pub(super) struct Strategies<'a> {
    pub ai: Option<&'a Ai>,
    pub placement: Option<&'a Placement>,
}

pub(super) struct PlayerAgent<'a, const N: usize> {
    ai: Option<RunningAi<'a, N>>,
    placement: Option<RunningPlacement<'a, N>>,
    layout: Layout,
    has_placed: bool,
    /// In this game. The last may have been refused.
    shots: Vec<Cell>,
}

impl<'a, const N: usize> PlayerAgent<'a, N> {
    pub fn new(strategies: Strategies<'a>, rules: &'a Rules, seat: Seat) -> Self {
        let mut agent = PlayerAgent {
            ai: strategies.ai.map(|ai| RunningAi::new(ai, rules)),
            placement: (strategies.placement).map(|it| RunningPlacement::new(it, rules)),
            layout: Layout::default(),
            has_placed: false,
            shots: Vec::new(),
        };
        agent.ai.iter_mut().for_each(|ai| ai.take_seat(seat));
        agent.placement.iter_mut().for_each(|it| it.take_seat(seat));
        agent
    }

    /// Tells both sides how the game went. The referee accepted `accepted` shots of each.
    #[inline(always)]
    pub fn debrief(agents: &mut BySide<Self>, winner: Side, accepted: BySide<u16>) {
        let BySide { a, b } = agents;
        let shots = BySide {
            a: &a.shots[..accepted.a.into()],
            b: &b.shots[..accepted.b.into()],
        };
        for (side, ai, placement) in [
            (Side::A, &mut a.ai, &mut a.placement),
            (Side::B, &mut b.ai, &mut b.placement),
        ] {
            let game = Debrief {
                won: side == winner,
                shots: shots[side],
                enemy_shots: shots[side.other()],
            };
            ai.iter_mut().for_each(|ai| ai.learn(&game));
            placement.iter_mut().for_each(|it| it.learn(&game));
        }
    }

    pub fn has_custom_placement(&self) -> bool {
        (self.placement.as_ref()).is_some_and(RunningPlacement::is_custom)
    }

    /// What its custom strategies did in this game, of which the referee accepted `shots` shots.
    #[cold]
    pub fn moves(&self, shots: u16) -> Moves {
        let is_custom = self.ai.as_ref().is_some_and(RunningAi::is_custom);
        let cells = self.shots.iter().filter(|_| is_custom);
        let cells: Vec<String> = cells.take(shots.into()).map(Cell::to_string).collect();
        let has_fleet = self.has_placed && self.has_custom_placement();
        Moves {
            fleet: match has_fleet {
                true => self.layout.to_string(),
                false => String::new(),
            },
            shots: cells.join(" "),
        }
    }
}

impl<const N: usize> Agent<N> for PlayerAgent<'_, N> {
    #[inline(always)]
    fn start(&mut self, random: &mut Random) {
        self.has_placed = false;
        self.shots.clear();
        if let Some(ai) = &mut self.ai {
            ai.reset(random);
        }
    }

    #[inline(always)]
    fn place(&mut self, _: SideView<'_, N>, random: &mut Random) -> Result<&Layout, Problem> {
        let placement = self
            .placement
            .as_mut()
            .expect("only a side with a placement places");
        placement.place(random, &mut self.layout)?;
        self.has_placed = true;
        Ok(&self.layout)
    }

    #[inline(always)]
    fn shoot(&mut self, view: SideView<'_, N>, random: &mut Random) -> Result<Cell, Problem> {
        let ai = self.ai.as_mut().expect("only a side with an AI shoots");
        let cell = ai.aim(view.known(), random)?;
        self.shots.push(cell);
        Ok(cell)
    }

    fn salvo(&mut self, view: SideView<'_, N>, random: &mut Random) -> Result<&[Cell], Problem> {
        let ai = self.ai.as_mut().expect("only a side with an AI shoots");
        let first = self.shots.len();
        self.shots
            .extend(ai.salvo(view.known(), view.salvo_size(), random)?);
        Ok(&self.shots[first..])
    }

    #[inline(always)]
    fn finish(&mut self, view: SideView<'_, N>) {
        if let Some(ai) = &mut self.ai {
            ai.finish(view.known());
        }
    }
}
