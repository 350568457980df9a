//! An AI and a placement, joined into the agent of one side.

use super::forfeit::Moves;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::ai::{Ai, RunningAi};
use crate::naval::board::Cell;
use crate::naval::game::{Agent, SideView};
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
}

impl<'a, const N: usize> PlayerAgent<'a, N> {
    pub fn new(strategies: Strategies<'a>, rules: &'a Rules) -> Self {
        PlayerAgent {
            ai: strategies.ai.map(|ai| RunningAi::new(ai, rules)),
            placement: (strategies.placement).map(|it| RunningPlacement::new(it, rules)),
            layout: Layout::default(),
            has_placed: false,
        }
    }

    pub fn has_custom_placement(&self) -> bool {
        (self.placement.as_ref()).is_some_and(RunningPlacement::is_custom)
    }

    /// What its custom strategies did in this game, of which the referee accepted `shots` shots.
    #[cold]
    pub fn moves(&self, shots: u16) -> Moves {
        let cells = self.ai.iter().flat_map(RunningAi::custom_shots);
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
        ai.aim(view.known(), random)
    }

    #[inline(always)]
    fn finish(&mut self, view: SideView<'_, N>) {
        if let Some(ai) = &mut self.ai {
            ai.finish(view.known());
        }
    }
}
