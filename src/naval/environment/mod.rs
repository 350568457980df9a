//! Solo games that are stepped from outside, many at a time, and a learner's policy as a shooter.

mod planes;

use self::planes::{PLANES, Planes, Shown, cell_of, shape};
use crate::base::game::{BySide, Side, Unobserved};
use crate::base::policy::{Observation, Policy};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::ai::Shooter;
use crate::naval::board::{Cell, LARGE, SMALL};
use crate::naval::game::{Action, BySize, Deduction, Knowledge, Mode, State, View};
use crate::naval::placement::{Placement, RunningPlacement};
use crate::naval::rules::{Layout, Rules};
use crate::naval::simd::cpu;

/// The observations of the largest boards then take some 900 MB.
const MAX_GAMES: usize = 1 << 18;

/// Solo games under one set of rules and one placement.
pub struct NavalEnvironments {
    rules: Rules,
    placement: Placement,
    /// By action.
    cells: Vec<Cell>,
    run_seed: Seed,
    games: BySize<Vec<Game<SMALL>>, Vec<Game<LARGE>>>,
    steps: Steps,
}

/// How every game stands after its last step, one game after another.
pub struct Steps {
    /// In the shape that [`NavalEnvironments::shape`] gives.
    pub observations: Vec<u8>,
    /// 1 for each cell that may be shot.
    pub masks: Vec<u8>,
    /// 1 unless the step only began a game.
    pub has_shot: Vec<u8>,
    /// 1 once the whole fleet is.
    pub is_sunk: Vec<u8>,
    /// It has taken a step for every cell, which only wasted shots can cause, and is not sunk.
    pub is_cut_off: Vec<u8>,
}

#[derive(Clone)]
struct Game<const N: usize> {
    state: State<N>,
    shown: Option<Shown<N>>,
    number: u64,
    steps: u16,
}

impl NavalEnvironments {
    pub(crate) fn new(rules: &Rules, placement: Placement, count: usize) -> Result<Self, Problem> {
        fn games<const N: usize>(rules: &Rules, count: usize) -> Vec<Game<N>> {
            let game = Game {
                // As much as a shooter from outside the crate is told in a tournament.
                state: State::new(rules, Mode::Solo, BySide::from_fn(|_| Deduction::Thorough)),
                shown: None,
                number: 0,
                steps: 0,
            };
            vec![game; count]
        }
        if rules.has_salvos() {
            return Err(Problem::unsupported(
                "an environment takes one shot a step, so it cannot play `salvo`",
            ));
        }
        if !(1..=MAX_GAMES).contains(&count) {
            return Err(Problem::new(format!(
                "there are from 1 to {MAX_GAMES} environments"
            )));
        }
        let cells = usize::from(rules.cell_count());
        Ok(NavalEnvironments {
            rules: rules.clone(),
            placement,
            cells: (0..).map_while(|action| cell_of(action, rules)).collect(),
            run_seed: Seed(0),
            games: match rules.is_small() {
                true => BySize::Small(games(rules, count)),
                false => BySize::Large(games(rules, count)),
            },
            steps: Steps {
                observations: vec![0; count * PLANES * cells],
                masks: vec![0; count * cells],
                has_shot: vec![0; count],
                is_sunk: vec![0; count],
                is_cut_off: vec![0; count],
            },
        })
    }

    /// Of one observation.
    pub fn shape(&self) -> [usize; 3] {
        shape(&self.rules)
    }

    /// The ships' lengths, longest first.
    pub fn fleet(&self) -> &[u8] {
        self.rules.fleet()
    }

    /// How the games stand.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// Begins the games of a run from number `first` on.
    pub fn start(&mut self, run_seed: u64, first: u64) -> Result<(), Problem> {
        fn renumber<const N: usize>(games: &mut [Game<N>], first: u64) {
            for (place, game) in (0..).zip(games) {
                (game.number, game.shown) = (first.wrapping_add(place), None);
            }
        }
        self.run_seed = Seed(run_seed);
        match &mut self.games {
            BySize::Small(games) => renumber(games, first),
            BySize::Large(games) => renumber(games, first),
        }
        self.step(&vec![0; self.steps.has_shot.len()])
    }

    /// Takes a shot in each game. A shot at a cell that is not open is wasted. In place of a game
    /// that has ended, one begins whose number is higher by the number of environments.
    pub fn step(&mut self, actions: &[i64]) -> Result<(), Problem> {
        let (count, cells) = (self.steps.has_shot.len(), self.cells.len());
        if actions.len() != count {
            return Err(Problem::new(format!(
                "{count} actions are needed, not {}",
                actions.len()
            )));
        }
        if let Some(action) = actions.iter().find(|&&it| !(0..cells as i64).contains(&it)) {
            let last = cells - 1;
            return Err(Problem::new(format!(
                "an action is from 0 to {last}, not {action}"
            )));
        }
        let table = Table {
            rules: &self.rules,
            placement: &self.placement,
            cells: &self.cells,
            run_seed: self.run_seed,
        };
        match &mut self.games {
            BySize::Small(games) => table.step(games, actions, &mut self.steps),
            BySize::Large(games) => table.step(games, actions, &mut self.steps),
        }
    }
}

/// What all the games share.
struct Table<'a> {
    rules: &'a Rules,
    placement: &'a Placement,
    cells: &'a [Cell],
    run_seed: Seed,
}

impl Table<'_> {
    fn step<const N: usize>(
        &self,
        games: &mut [Game<N>],
        actions: &[i64],
        steps: &mut Steps,
    ) -> Result<(), Problem> {
        let (count, cells) = (games.len() as u64, self.cells.len());
        let mut placer = RunningPlacement::<N>::new(self.placement, self.rules);
        let mut layout = Layout::default();
        let observations = steps.observations.chunks_exact_mut(PLANES * cells);
        let planes = observations.zip(steps.masks.chunks_exact_mut(cells));
        cpu::accelerated(
            #[inline(always)]
            || {
                for (index, (game, (observation, mask))) in games.iter_mut().zip(planes).enumerate()
                {
                    let mut planes = Planes { observation, mask };
                    let has_ended = steps.is_sunk[index] | steps.is_cut_off[index] != 0;
                    if let Some(shown) = game.shown.as_mut().filter(|_| !has_ended) {
                        let action = actions[index] as usize;
                        if planes.mask[action] != 0 {
                            game.state
                                .apply(Action::Shoot(self.cells[action]), &mut Unobserved)?;
                            planes.show_shot(action, shown, game.state.view(Side::A).known());
                        }
                        game.steps += 1;
                    } else {
                        game.number = game
                            .number
                            .wrapping_add(count * u64::from(game.shown.is_some()));
                        let seed = self.run_seed.of_game(game.number);
                        placer.place(&mut seed.stream(Stream::Placement(Side::B)), &mut layout)?;
                        game.state.restart(Mode::Solo);
                        game.state.apply(Action::Place(&layout), &mut Unobserved)?;
                        (game.shown, game.steps) = (Some(planes.clear(self.rules)), 0);
                    }
                    let is_sunk = game.state.winner().is_some();
                    steps.has_shot[index] = u8::from(game.steps > 0);
                    steps.is_sunk[index] = u8::from(is_sunk);
                    steps.is_cut_off[index] =
                        u8::from(!is_sunk && usize::from(game.steps) >= cells);
                }
                Ok(())
            },
        )
    }
}

/// Shows a policy each position as an environment would.
pub(crate) struct PolicyShooter {
    policy: Policy,
}

impl PolicyShooter {
    pub fn new(policy: Policy) -> PolicyShooter {
        PolicyShooter { policy }
    }

    fn ask<const N: usize>(&self, known: &Knowledge<N>) -> Result<usize, Problem> {
        let cells = usize::from(known.rules.cell_count());
        let mut planes = Planes {
            observation: &mut vec![0; PLANES * cells],
            mask: &mut vec![0; cells],
        };
        let mut shown = planes.clear(&known.rules);
        planes.update(&mut shown, known);
        (self.policy)(
            Observation::Planes(planes.observation, shape(&known.rules)),
            planes.mask,
        )
    }
}

impl Shooter for PolicyShooter {
    fn plays(&self, rules: &Rules) -> bool {
        !rules.has_salvos()
    }

    fn shoot(&mut self, view: &View<'_>, _: &mut Random) -> Result<Cell, Problem> {
        let action = match view.knowledge() {
            BySize::Small(known) => self.ask(known),
            BySize::Large(known) => self.ask(known),
        }?;
        let off_the_board = || Problem::new(format!("chose action {action}, which is no cell"));
        cell_of(action, view.rules()).ok_or_else(off_the_board)
    }
}
