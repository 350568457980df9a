//! The first player's best parameters, or those that meet a target.

use super::compare::Comparison;
use super::evaluator::Evaluator;
use super::search::{Goal, ROUNDS, Round, SearchRange, Tuning};
use super::{Findings, Study};
use crate::arena::Run;
use crate::arena::plan::{MAX_GAMES, Part, Plan, Player, not_a_fraction};
use crate::arena::tally::Tally;
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::scenario::{Opposition, Parameter, values};

/// Enough to place a mean of shots within a few hundredths.
const MAX_DEFAULT_GAMES: u64 = 200_000;
/// The check on fresh seeds has this many times the games of a last trial.
pub(super) const CHECK_IN_TRIALS: u64 = 5;

/// Reads the named figure from a tally of a plan's first player, or refuses the name.
pub type FigureReader = fn(&Plan, &Tally, &str) -> Result<Option<f64>, Problem>;

/// What to tune, and towards what.
#[derive(Clone, Copy)]
pub struct TuneRequest<'a> {
    /// Each parameter's name, and the ends of its range.
    pub ranges: &'a [(String, (f64, f64))],
    /// A figure's name and the value to reach; by default the best main figure is sought.
    pub target: Option<(&'a str, f64)>,
    /// For each trial of the last rounds.
    pub games: Option<u64>,
    pub read_figure: FigureReader,
}

/// The `tune` study.
pub struct TuneStudy {
    parameters: Vec<Parameter>,
    pub(super) opposition: Opposition,
    /// Before its first round.
    tuning: Tuning,
    one_round: Plan,
    read_figure: FigureReader,
}

impl TuneStudy {
    pub fn new(base: Plan, request: TuneRequest) -> Result<TuneStudy, Problem> {
        let ranges = request
            .ranges
            .iter()
            .map(|(name, ends)| search_range(&base, name, *ends));
        let (parameters, ranges): (Vec<Parameter>, _) = ranges.collect::<Result<_, Problem>>()?;
        Parameter::check_distinct(&parameters)?;
        let parts: Vec<Part> = parameters.iter().map(|it| it.part).collect();
        let (metric, goal) = goal(&base, &parts, request.target)?;
        let tuning = Tuning {
            ranges,
            metric,
            goal,
            trials: Vec::new(),
            best: Vec::new(),
        };
        let opposition = Opposition::new(base, &parts)?;
        let mut one_round =
            opposition.meet(&vec![opposition.first.clone(); tuning.trials_in_a_round()]);
        one_round.games = request
            .games
            .unwrap_or(one_round.default_games().min(MAX_DEFAULT_GAMES));
        (request.read_figure)(&one_round, &Tally::default(), &tuning.metric)?;
        if let Goal::Target(target) = goal {
            check_target(&tuning, target)?;
        }
        Ok(TuneStudy {
            parameters,
            opposition,
            tuning,
            one_round,
            read_figure: request.read_figure,
        })
    }

    /// The first player with these values, against all the opposition.
    pub fn plan_with(&self, values: &[f64]) -> Result<Plan, Problem> {
        Ok(self.opposition.meet(&[self.player(values)?]))
    }

    /// The games of the search, without the check.
    pub(super) fn searched_games(&self) -> u64 {
        let in_round = |round| Tuning::games_in_round(round, self.one_round.games);
        let trials = (self.tuning.trials_in_a_round() * self.opposition.size()) as u64;
        (1..=ROUNDS)
            .map(in_round)
            .sum::<u64>()
            .saturating_mul(trials)
    }

    pub(super) fn search(&self, evaluator: &mut Evaluator) -> Result<Tuning, Problem> {
        let (mut tuning, Plan { seed, games, .. }) = (self.tuning.clone(), &self.one_round);
        tuning.search(*seed, *games, |round| self.figures(round, evaluator))?;
        Ok(tuning)
    }

    pub(super) fn player(&self, values: &[f64]) -> Result<Player, Problem> {
        let values: Vec<String> = values.iter().map(f64::to_string).collect();
        Parameter::set_all(
            &self.one_round,
            &self.parameters,
            &values,
            &self.opposition.first,
        )
    }

    /// The figure of each setting over all the opposition; `None` once interrupted.
    fn figures(
        &self,
        round: &Round,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Vec<Option<f64>>>, Problem> {
        let players = round.settings.iter().map(|values| self.player(values));
        let players: Vec<Player> = players.collect::<Result<_, _>>()?;
        let plan = Plan {
            seed: round.seed,
            games: round.games,
            ..self.opposition.meet(&players)
        };
        evaluator.ask(plan, |run| {
            let figure = |tallies| {
                (self.read_figure)(&run.plan, &Tally::pooled(tallies), &self.tuning.metric)
            };
            run.tallies
                .chunks(self.opposition.size())
                .map(figure)
                .collect()
        })
    }
}

impl Study for TuneStudy {
    fn opening(&self) -> &Plan {
        &self.one_round
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let Tuning {
            ranges,
            metric,
            goal,
            ..
        } = &self.tuning;
        let range = |it: &SearchRange| format!("{}={}..{} ", it.name, it.low, it.high);
        vec![
            ("`--param`", ranges.iter().map(range).collect()),
            ("`--target`", format!("{metric} {goal:?}")),
        ]
    }

    fn max_games(&self) -> u64 {
        let checked = 2 * CHECK_IN_TRIALS * self.one_round.games * self.opposition.size() as u64;
        self.searched_games().saturating_add(checked)
    }

    fn announcement(&self) -> String {
        let trials = self.tuning.trials_in_a_round() as u64 * u64::from(ROUNDS);
        format!(
            "Tuning with {}, {} in all",
            counted(trials, "trial"),
            counted(self.max_games(), "game")
        )
    }

    /// Searches, then plays the best setting and the start on seeds that the search never saw.
    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let (tuning, games) = (self.search(evaluator)?, self.one_round.games);
        let best = self.player(&tuning.best)?;
        let settings: Vec<String> = best
            .swept
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let start: Vec<f64> = tuning.ranges.iter().map(|range| range.start).collect();
        let plan = Plan {
            games: (CHECK_IN_TRIALS * games).min(MAX_GAMES),
            ..self.opposition.meet(&[best, self.player(&start)?])
        };
        let labels = [settings.join(" "), "the start".to_owned()];
        let check = Comparison::new(&plan, self.parameters[0].part, labels);
        let (run, difference) = evaluator.paired(plan, &|_| false)?;
        let comparison = Some(Comparison {
            difference,
            ..check
        });
        Ok((
            run,
            Findings {
                comparison,
                tuning: Some(tuning),
                ..Findings::default()
            },
        ))
    }
}

fn search_range(
    plan: &Plan,
    name: &str,
    (low, high): (f64, f64),
) -> Result<(Parameter, SearchRange), Problem> {
    let (parameter, first) = (Parameter::find(plan, name)?, &plan.players[0]);
    for end in [low, high] {
        Parameter::set_all(
            plan,
            std::slice::from_ref(&parameter),
            &[end.to_string()],
            first,
        )?;
    }
    let range = SearchRange {
        name: parameter.name.clone(),
        low,
        high,
        whole: parameter.is_whole(),
        start: values::number(&parameter.value(plan, first))?,
    };
    Ok((parameter, range))
}

fn goal(
    plan: &Plan,
    parts: &[Part],
    target: Option<(&str, f64)>,
) -> Result<(String, Goal), Problem> {
    if let Some((metric, value)) = target {
        return Ok((metric.to_lowercase(), Goal::Target(value)));
    }
    let figure = plan.main_figure();
    let rises = figure.rises_with(parts[0]);
    if parts.iter().any(|&part| figure.rises_with(part) != rises) {
        return Err(Problem::new(
            "in solo games the AI wants few shots and the placement many: tune one, or give a `--target`",
        ));
    }
    Ok((
        figure.column().to_owned(),
        if rises { Goal::Highest } else { Goal::Lowest },
    ))
}

/// Refuses a value that the figure cannot take.
fn check_target(tuning: &Tuning, target: f64) -> Result<(), Problem> {
    let metric = &tuning.metric;
    if tuning.is_of_a_fraction() && !(0.0..=1.0).contains(&target) {
        return Err(not_a_fraction("--target", metric, target));
    }
    if target < 0.0 {
        return Err(Problem::new(format!(
            "`--target`: `{metric}` cannot be below 0"
        )));
    }
    Ok(())
}
