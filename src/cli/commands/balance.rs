//! `balance`: the smallest changes that make a BattleTech fight even.

use clap::Args;

use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::cli::flags::{BattleFlags, FilterFlags, PlayFlags, open_scenario};
use crate::cli::jobs::StudyJob;
use crate::cli::{Context, Failure};
use crate::games::mech::report::{BALANCE, BALANCED_HEADING, BALANCED_TOML};
use crate::games::mech::scenario::{MechDraft, Roster, UnitPool, scenario_keys};
use crate::games::mech::study::{BalanceRequest, BalanceStudy, Means};
use crate::report::Results;
use crate::scenario::{Draft, Given, Place, Remarks, files, values, written_scenario};
use crate::store::Folder;
use crate::study::Study;

/// Find the smallest changes that make a BattleTech fight even
#[derive(Args)]
#[command(
    mut_arg("games", |it| it.help("Games on fresh seeds for each way; the search plays about 2.4 times as many again [default: 1000 to 4000]")),
    mut_arg("against", |it| it.help("Not for this command, which takes its two sides as arguments")),
    after_help = "\
Examples:
  cannonade balance \"Hunchback HBK-4G\" \"Marauder MAD-3R\" --by skill
  cannonade balance players.mul opfor.mul --units unit_files.zip --from shelf.txt --rules standard
  cannonade balance tonight.toml --margin 0.02")]
pub struct Balance {
    /// Two sides, as `mech` takes them, or one scenario that has two
    #[arg(value_name = "SIDE", required = true, num_args = 1..=2)]
    sides: Vec<String>,
    /// Change only pilots' skills, or only units [default: either]
    #[arg(long, value_name = "skill|unit", value_parser = means)]
    by: Option<Means>,
    /// Where new units come from: a folder, a zip, a .mul, or a text file with a name on each line
    /// [default: built-in]
    #[arg(long, value_name = "POOL")]
    from: Option<String>,
    /// How far from a half an even score may be
    #[arg(long, value_name = "D", default_value = "0.03", value_parser = margin)]
    margin: f64,
    /// The rule set: primer, standard or core [default: primer]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    #[command(flatten)]
    battle: BattleFlags,
    #[command(flatten)]
    flags: PlayFlags,
}

fn means(text: &str) -> Result<Means, Problem> {
    values::word(
        "kind of change",
        text,
        &[("skill", Means::Skill), ("unit", Means::Unit)],
    )
}

fn margin(text: &str) -> Result<f64, Problem> {
    let margin = values::figure(text)
        .ok()
        .filter(|it| (0.001..0.5).contains(it));
    margin.ok_or_else(|| values::not(text, "a margin from 0.001 to below 0.5, such as 0.03 or 3%"))
}

impl Balance {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        context
            .call
            .refuse_named(&["against"], "`balance` takes its two sides as arguments")?;
        if self.by == Some(Means::Skill) {
            let reason = "`--by skill` brings no new units";
            context.call.refuse_named(&["from"], reason)?;
            context.call.refuse::<FilterFlags>(reason)?;
        }
        let job = StudyJob::new("balance", &self.flags, context)?;
        let (mut draft, sides) = self.draft()?;
        self.flags.apply(&mut draft);
        let mech = draft.game_mut::<MechDraft>().ok_or_else(|| {
            Problem::new("`balance` is for BattleTech, and this is a scenario of another game")
        })?;
        self.battle.apply(self.rules.as_deref(), sides, mech)?;
        if mech
            .sides
            .iter()
            .any(|it| matches!(it.roster, Roster::Each(_)))
        {
            return Err(Problem::new("a side to balance is one force, not a folder of them: `--from` names a pool of units").into());
        }
        let (filter, mech) = (std::mem::take(&mut mech.filter), mech.clone());
        let mut remarks = Remarks::default();
        let mut prepared = job.prepare(vec![draft], |resolved| {
            let source = Given::typed(self.from.as_deref().unwrap_or(Roster::BUILT_IN));
            let pool = (self.by != Some(Means::Skill))
                .then(|| UnitPool::read(&source, &mech, &filter, &mut remarks));
            let request = BalanceRequest {
                means: self.by,
                pool: pool.transpose()?,
                margin: self.margin,
                games: job.games(),
            };
            BalanceStudy::new(resolved.plan.clone(), request, &context.external)
        })?;
        prepared.remarks.add(remarks);
        let write_balanced = |results: &Results, folder: &mut Folder| {
            let balancing = results
                .findings
                .balancing
                .as_ref()
                .filter(|_| results.complete);
            let Some(best) = balancing.and_then(|it| it.best(results)) else {
                return Ok(());
            };
            let (mut mech, fight) = (mech.clone(), prepared.study.opening());
            for (draft, side) in mech.sides.iter_mut().zip(Side::BOTH) {
                draft.changes.extend(
                    prepared
                        .study
                        .changes(best, side)?
                        .into_iter()
                        .map(Given::<_>::typed),
                );
            }
            let text = written_scenario(
                BALANCED_HEADING,
                &prepared.draft,
                fight,
                scenario_keys(&mech, &prepared.draft, fight),
            );
            folder.write(BALANCED_TOML, |out| out.write_all(text.as_bytes()))
        };
        job.conduct(&prepared, &[BALANCE, BALANCED_TOML], write_balanced)
            .map(drop)
    }

    /// With the sides that are still to be entered in it.
    fn draft(&self) -> Result<(Draft, &[String]), Problem> {
        let [scenario] = &self.sides[..] else {
            return Ok((
                Draft::new("balance", Place::CommandLine, Box::<MechDraft>::default()),
                &self.sides,
            ));
        };
        let path = std::path::Path::new(scenario);
        let is_a_side = ["mul", "mtf", "blk", "zip"]
            .iter()
            .any(|it| files::has_extension(path, it));
        match open_scenario(scenario) {
            Err(problem) if is_a_side || !path.is_file() && problem.is_about_a_name() => {
                Err(Problem::new(format!(
                    "`balance` takes two sides, or a scenario, and `{scenario}` is not a scenario"
                )))
            }
            opened => Ok((opened?, &[])),
        }
    }
}
