//! What the trainer of `grand-admiral@2` needs of the game.

pub(crate) use super::ai::v2::features::{Context, FEATURES, Features, SHORTLIST, Shortlist};
pub(crate) use super::ai::v2::network::{Activations, NARROW, Network, Policy};

use super::ai::v1::{GrandAdmiral, Inference};
use super::ai::v2::{self, features::Surveyor};
use super::board::{Cell, SMALL};
use super::game::{Action, Deduction, HiddenFleet, Mode, State};
use super::{PLACEMENTS, Placement, Rules, Settings, ShotResult};
use crate::base::cpu::accelerated;
use crate::base::game::{BySide, Side, Unobserved};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed};

/// The default of `grand-admiral@2`.
const EFFORT: u32 = 3000;

/// Solo games against `uniform` fleets, in which the trainer picks each shot from the shortlist.
pub(crate) struct Practice {
    state: State<SMALL>,
    placement: Placement,
    first: GrandAdmiral<SMALL>,
    surveyor: Surveyor<SMALL>,
    /// A copy of the referee's.
    fleet: HiddenFleet<SMALL>,
}

impl Practice {
    pub fn new(preset: &str) -> Result<Practice, Problem> {
        let rules = Rules::new(Settings::preset(preset)?)?;
        let inference = Inference::new(EFFORT, None, &rules);
        let mut first = GrandAdmiral::new(&rules, &inference);
        first.posterior.is_thorough = true;
        Ok(Practice {
            state: State::new(&rules, Mode::Solo, BySide::from_fn(|_| Deduction::Thorough)),
            placement: Placement::new(&PLACEMENTS.parse("uniform@1")?, &rules)?,
            first,
            surveyor: Surveyor::new(&rules),
            fleet: HiddenFleet::EMPTY,
        })
    }

    pub fn rules(&self) -> &Rules {
        self.state.rules()
    }

    pub fn start(&mut self, seed: Seed) -> Result<(), Problem> {
        let layout = self.placement.layout(self.state.rules(), seed)?;
        self.fleet = HiddenFleet::new(layout.ships(), self.state.rules()).expect("it is legal");
        self.first.reset();
        self.state.restart(Mode::Solo);
        self.state.apply(Action::Place(&layout), &mut Unobserved)
    }

    /// `None` once the fleet is sunk.
    pub fn shortlist(&mut self, random: &mut Random) -> Option<&Shortlist> {
        self.state.pending()?;
        let known = self.state.view(Side::A).known();
        self.first.posterior.update(known, random);
        accelerated(
            #[inline(always)]
            || {
                let possible = self.first.score(known);
                self.surveyor.survey(known, &mut self.first, possible);
            },
        );
        Some(&self.surveyor.shortlist)
    }

    /// The place on the shortlist of the AI's own shot, if its network gave these gains.
    pub fn choose(&mut self, gains: &[f32]) -> usize {
        let (known, shortlist) = (self.state.view(Side::A).known(), &self.surveyor.shortlist);
        let best = v2::choose(&mut self.first, known, shortlist, gains);
        shortlist
            .candidates
            .iter()
            .position(|it| best.contains(it.cell))
            .unwrap_or(0)
    }

    /// What a shot would do.
    pub fn peek(&self, cell: Cell) -> ShotResult {
        { self.fleet }.answer(cell, self.state.rules()).result
    }

    pub fn shoot(&mut self, cell: Cell) -> Result<ShotResult, Problem> {
        self.state.apply(Action::Shoot(cell), &mut Unobserved)?;
        Ok(self.fleet.answer(cell, self.state.rules()).result)
    }
}
