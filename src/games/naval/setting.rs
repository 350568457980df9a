//! Battleship's rules in a plan, and the matchups that they make.

use serde::{Deserialize, Serialize};

use super::outcome::Salvos;
use crate::arena::Outcome;
use crate::arena::plan::{
    MainFigure, Part, Plan, Player, Schedule, Setting, Strategy, StrategyCache, without_parameters,
};
use crate::arena::tally::{Details, Forfeited};
use crate::arena::{ExternalPlayers, Matchup};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::spec::{Catalogue, Entry};
use crate::naval;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavalSetting {
    pub rules: naval::Settings,
    /// The files that placements and priors name, in the order of their first mention.
    pub layouts: Vec<LayoutsFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayoutsFile {
    /// As the placement's `path` gives it.
    pub path: String,
    /// As it was found on the disk, without its folder.
    pub name: String,
    pub text: String,
}

impl NavalSetting {
    /// The built-in placement, or the layouts file, that `spec` names.
    pub fn placement(&self, spec: &str, rules: &naval::Rules) -> Result<naval::Placement, Problem> {
        let spec = naval::PLACEMENTS.parse(spec)?;
        if spec.name() != "file" {
            return naval::Placement::new(&spec, rules);
        }
        let path = spec.text("path");
        naval::Placement::from_layouts(self.text_of(&path)?, rules)
            .map_err(|problem| problem.in_file(path))
    }

    /// The built-in AI that `spec` names.
    pub fn ai(&self, spec: &str, rules: &naval::Rules) -> Result<naval::Ai, Problem> {
        let spec = naval::AIS.parse(spec)?;
        let layouts = spec.path().map(|(_, path)| self.text_of(&path));
        naval::Ai::expecting(&spec, rules, layouts.transpose()?)
    }

    fn text_of(&self, path: &str) -> Result<&str, Problem> {
        let missing = || Problem::new(format!("the layouts of `{path}` were not stored"));
        let file = self.layouts.iter().find(|file| file.path == path);
        Ok(&file.ok_or_else(missing)?.text)
    }
}

impl Setting for NavalSetting {
    fn game(&self) -> &'static str {
        NAME
    }

    fn main_figure(&self, schedule: Schedule) -> MainFigure {
        match schedule {
            Schedule::Solo => MainFigure::MeanLength {
                column: "shots_mean",
                unit: "shots",
            },
            _ => MainFigure::WinRate,
        }
    }

    fn game_columns(&self, schedule: Schedule) -> &'static [&'static str] {
        match schedule {
            Schedule::Solo => naval::SoloRecord::COLUMNS,
            _ => naval::DuelRecord::COLUMNS,
        }
    }

    fn matchups(
        &self,
        plan: &Plan,
        pairings: &[BySide<usize>],
        external: &ExternalPlayers,
    ) -> Result<Vec<Box<dyn Matchup>>, Problem> {
        let rules = naval::Rules::new(self.rules.clone())?;
        let mut ais = StrategyCache::new(external, |spec| self.ai(spec, &rules));
        let mut placements = StrategyCache::new(external, |spec| self.placement(spec, &rules));
        let mut player = |index: usize| -> Result<naval::Player, Problem> {
            let player = &plan.players[index];
            let missing = || Problem::new(format!("`{}` has no placement", player.name));
            Ok(naval::Player {
                ai: match player.strategy.spec {
                    Some(_) => ais.get(&player.strategy)?,
                    None => external_ai(&player.strategy, &rules, external)?,
                },
                placement: placements.get(player.placement.as_ref().ok_or_else(missing)?)?,
            })
        };
        let of_pairing = |pairing: &BySide<usize>| {
            let (a, b) = (player(pairing.a)?, player(pairing.b)?);
            Ok(matchup(plan, &rules, BySide { a, b }))
        };
        pairings.iter().map(of_pairing).collect()
    }

    fn forfeited_matchup(
        &self,
        plan: &Plan,
        pairing: BySide<usize>,
        stored: &Forfeited,
    ) -> Option<Box<dyn Matchup>> {
        let rules = naval::Rules::new(self.rules.clone()).ok()?;
        let forfeit = naval::Forfeit {
            side: stored.side,
            reason: stored.reason.clone(),
            moves: Deserialize::deserialize(&stored.moves).ok()?,
        };
        let player = |side: Side| {
            let (player, (ai, placement)) = (
                &plan.players[pairing[side]],
                forfeit.scripted_strategies(side),
            );
            let built_in = player.placement.as_ref().and_then(|it| it.spec.as_deref());
            Some(naval::Player {
                ai: (player.strategy.spec.as_deref())
                    .map_or(Ok(ai), |spec| self.ai(spec, &rules))
                    .ok()?,
                placement: built_in
                    .map_or(Ok(placement), |spec| self.placement(spec, &rules))
                    .ok()?,
            })
        };
        let (a, b) = (player(Side::A)?, player(Side::B)?);
        Some(matchup(plan, &rules, BySide { a, b }))
    }

    fn decode_details(&self, details: &mut Details) -> serde_json::Result<()> {
        details.decode::<Salvos>()
    }

    fn has_series(&self) -> bool {
        true
    }

    fn cost(&self, player: &Player) -> u64 {
        const EXTERNAL: u64 = 2000;
        let area = (u64::from(self.rules.width) * u64::from(self.rules.height)).div_ceil(100);
        let spec = player.strategy.spec.as_deref().unwrap_or_default();
        let has_prior = !spec.contains("prior=none") || spec.contains("prior_file=");
        let shooting = match player.strategy.built_in_name() {
            Some("density") if has_prior => 100,
            Some("density") => 8,
            Some("bayes") => 400,
            Some("grand-admiral") if spec.starts_with("grand-admiral@1") => 1500,
            Some("grand-admiral" | "adaptive") => 5000,
            Some(_) => 1,
            None => EXTERNAL,
        };
        let placing = match player.placement.as_ref().and_then(Strategy::built_in_name) {
            Some("random") => 0,
            Some("perelman") => 60,
            Some("adaptive") => 600,
            Some(_) => 8,
            None => EXTERNAL,
        };
        // No lanes play the further rules, and unannounced sinkings leave more to work out.
        let shooting = match (self.rules.sunk, self.rules.salvo) {
            (naval::Sunk::None, _) => (4 * shooting).max(100),
            (_, Some(_)) => shooting.max(40),
            _ => shooting,
        };
        (shooting + placing) * area * area
    }

    fn catalogue(&self, part: Part) -> Option<&'static Catalogue> {
        match part {
            Part::Strategy => Some(&naval::AIS),
            Part::Placement => Some(&naval::PLACEMENTS),
            Part::Units => None,
        }
    }

    fn external_entry(&self, part: Part) -> Option<&'static Entry> {
        (part == Part::Strategy).then_some(&naval::CUSTOM_AI)
    }

    /// `admiral/edge`, or just `admiral` with the default placement.
    fn default_name(&self, player: &Player) -> Option<String> {
        Some(match player.placement_label() {
            DEFAULT_PLACEMENT => player.strategy.label.clone(),
            placement => format!("{}/{placement}", player.strategy.label),
        })
    }
}

pub const NAME: &str = "naval";
pub const DEFAULT_PLACEMENT: &str = "random";

/// The bot or the library user's AI that `strategy` names, with the parameters of its label.
pub fn external_ai(
    strategy: &Strategy,
    rules: &naval::Rules,
    external: &ExternalPlayers,
) -> Result<naval::Ai, Problem> {
    // A library user's name may hold a colon of its own.
    let ai = match external.get::<naval::Ai>(&strategy.label) {
        Some(ai) => ai.clone(),
        None => (external
            .require::<naval::Ai>(without_parameters(&strategy.label))?
            .clone())
        .configured(&strategy.external_spec(&naval::CUSTOM_AI)?),
    };
    ai.check_rules(rules)
        .map_err(|it| it.about(format!("`{}`", strategy.label)))?;
    Ok(ai)
}

fn matchup(plan: &Plan, rules: &naval::Rules, players: BySide<naval::Player>) -> Box<dyn Matchup> {
    if plan.is_solo() {
        Box::new(naval::Solo::new(rules, players.a.ai, players.b.placement))
    } else {
        Box::new(naval::Duel::new(rules, players))
    }
}
