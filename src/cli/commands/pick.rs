//! `pick`: the best BattleTech forces for a budget.

use std::ops::RangeInclusive;

use clap::{ArgAction, Args};

use crate::base::problem::Problem;
use crate::cli::flags::{BattleFlags, PlayFlags};
use crate::cli::jobs::StudyJob;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games::mech::report::{BEST_MUL, PICKED_HEADING, PICKS};
use crate::games::mech::scenario::{MechDraft, Roster, UnitPool};
use crate::games::mech::study::{PickRequest, PickStudy, Purchase};
use crate::mech::{Battle, Origin, built_in_designs, built_in_units, write_mul};
use crate::report::Results;
use crate::scenario::{Draft, Given, Place, Remarks, values};
use crate::store::Folder;

const MAX_BUDGET: u64 = 1_000_000;

/// Find the best BattleTech forces for a budget of Battle Value
#[derive(Args)]
#[command(
    mut_arg("games", |it| it.help("Games on fresh seeds for each of the best forces; the search plays 17 times as many [default: 400 to 5000]")),
    mut_arg("against", |it| it.action(ArgAction::Append).value_name("SIDE")
        .help("A side to beat; give it again for more [default: a field of strong forces from the pool]")),
    mut_arg("skill", |it| it.help("Gunnery/piloting for all, or a list for the force and then each --against [default: pilots from 5/6 to 2/3 are hired]")),
    mut_arg("bv", |it| it.long("unit-bv")),
    after_help = "\
Examples:
  cannonade pick --bv 4500 --size 4 --from built-in
  cannonade pick --bv 6000 --size 3..5 --from shelf.txt --units unit_files.zip --rules standard
  cannonade pick --bv 5000 --from unit_files.zip --year ..3025 --against rival.mul")]
pub struct Pick {
    /// The budget, with pilots' skills priced in
    #[arg(long = "bv", value_name = "N", value_parser = |text: &str| values::whole::<u32>(text, 1..=MAX_BUDGET))]
    budget: u32,
    /// How many units, such as 4 or 3..5
    #[arg(long, value_name = "N|LO..HI", default_value = "1..6", value_parser = sizes)]
    size: RangeInclusive<usize>,
    /// The units to pick from: a folder, a zip or `built-in`; or a .mul or a text file with a name on
    /// each line, whose units are each picked only once
    #[arg(long, value_name = "POOL")]
    from: String,
    /// The rule set: primer, standard or core [default: primer]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    #[command(flatten)]
    battle: BattleFlags,
    #[command(flatten)]
    flags: PlayFlags,
}

fn sizes(text: &str) -> Result<RangeInclusive<usize>, Problem> {
    let most = Battle::MAX_UNITS;
    let ends = values::bounds(text).ok().map(RangeInclusive::into_inner);
    let sizes = ends.map(|(low, high)| {
        low.max(1) as usize..=if high == u32::MAX {
            most
        } else {
            high as usize
        }
    });
    let sizes = sizes.filter(|it| !it.is_empty() && *it.end() <= most);
    sizes.ok_or_else(|| {
        values::not(
            text,
            format_args!("a number of units from 1 to {most}, or a range such as 3..5"),
        )
    })
}

impl Pick {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let job = StudyJob::new("pick", &self.flags, context)?;
        // The first side holds the tactic and the skill of the forces to come. Its units are not played.
        let sides = [&[Roster::BUILT_IN.to_owned()], &self.flags.against[..]].concat();
        let mut mech = MechDraft::default();
        self.battle
            .apply(self.rules.as_deref(), &sides, &mut mech)?;
        mech.sides[0].name = Some("Stand-in".to_owned());
        let (filter, source) = (std::mem::take(&mut mech.filter), Given::typed(&self.from));
        let mut remarks = Remarks::default();
        let pool = UnitPool::read(&source, &mech, &filter, &mut remarks)?;
        if pool.has_files() && !mech.unit_paths.iter().any(|it| it.value == source.value) {
            // So that `--against` can name its units.
            mech.unit_paths.push(source);
        }
        let purchase = Purchase {
            budget: self.budget,
            sizes: self.size.clone(),
            skill: mech.sides[0].skill,
        };
        let mut draft = Draft::new("pick", Place::CommandLine, Box::new(mech));
        draft.seed = self.flags.seed.unwrap_or_default();
        let mut pool = Some(pool);
        let mut prepared = job.prepare(vec![draft], |resolved| {
            let players = &resolved.plan.players;
            let request = PickRequest {
                pool: pool.take().expect("there is one draft"),
                purchase: purchase.clone(),
                tactic: players[0].strategy.clone(),
                opponents: players[built_in_designs().len()..].to_vec(),
                games: job.games(),
            };
            PickStudy::new(&resolved.plan, request)
        })?;
        prepared.remarks.add(remarks);
        let write_best = |results: &Results, folder: &mut Folder| {
            if !results.complete {
                return Ok(());
            }
            let best = prepared.study.best();
            let is_unknown = |it: &&(_, Origin)| matches!(it.1, Origin::Name);
            let mut designs = best.iter().filter(is_unknown).map(|it| &it.0.design);
            if let Some(design) = designs.find(|it| built_in_units().all(|own| own != *it)) {
                console::warn(format_args!(
                    "best.mul can only name {}, which has no .{} file",
                    design.name(),
                    design.file_ending()
                ));
            }
            folder.write(BEST_MUL, |out| {
                out.write_all(write_mul(PICKED_HEADING, &best).as_bytes())
            })
        };
        job.conduct(&prepared, &[PICKS, BEST_MUL], write_best)
            .map(drop)
    }
}
