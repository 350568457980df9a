//! Battleship's flags.

use clap::Args;

use super::any_game::FlagsOfGame;
use crate::base::problem::Problem;
use crate::cli::Context;
use crate::games::naval::scenario::{Mode, NavalDraft, RulesDraft, naval_values};
use crate::naval::{Salvo, Settings, Sunk};
use crate::scenario::{Draft, GameDraft, Given, Place, values};

/// Who shoots, or is dueled, when a comparison names nobody.
const DEFAULT_RIVAL: &str = "admiral";

/// The value of one `--fleet`. Spelt out, clap would take it for a list of values.
type Fleet = Vec<u8>;
/// The value of `--salvo`. Spelt out, clap would take the value to be optional.
type SalvoRule = Option<Salvo>;

/// For commands that only know Battleship.
#[derive(Args)]
#[command(next_help_heading = "Battleship rules")]
pub struct NavalRuleFlags {
    /// The rule set: classic or hasbro [default: classic]
    #[arg(long, value_name = "NAME")]
    pub rules: Option<String>,
    #[command(flatten)]
    board: BoardFlags,
}

/// The rules that are set apart from the rule set.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Battleship rules")]
pub struct BoardFlags {
    /// Columns, up to 26
    #[arg(long, value_name = "N", value_parser = naval_values::board_length)]
    width: Option<u8>,
    /// Rows, up to 26
    #[arg(long, value_name = "N", value_parser = naval_values::board_length)]
    height: Option<u8>,
    /// The ships' lengths, such as 4,3,3,2
    #[arg(long, value_name = "LIST", value_parser = naval_values::fleet)]
    fleet: Vec<Fleet>,
    /// Whether ships may touch
    #[arg(long, value_name = "true|false", value_parser = values::truth)]
    touching: Option<bool>,
    /// Whether a hit shoots again
    #[arg(long, value_name = "true|false", value_parser = values::truth)]
    extra_shot: Option<bool>,
    /// What a sinking tells of the ship
    #[arg(long, value_name = "cells|length|none", value_parser = naval_values::sunk)]
    sunk: Option<Sunk>,
    /// The shots of a turn, all named before any is answered: a number, or one for each own ship afloat
    #[arg(long, value_name = "N|ships|none", value_parser = naval_values::salvo)]
    salvo: Option<SalvoRule>,
}

#[derive(Args)]
#[command(next_help_heading = "Battleship players")]
pub struct PlayerFlags {
    /// The AIs (see `list ais`) [default: sailor,captain,admiral]
    #[arg(long, value_name = "LIST")]
    pub ai: Vec<String>,
    /// The placements (see `list placements`) [default: random]
    #[arg(long, value_name = "LIST")]
    pub placement: Vec<String>,
    /// solo: each AI sinks each placement's fleets; duel: a round robin [default: solo]
    #[arg(long, value_name = "solo|duel", value_parser = naval_values::mode)]
    pub mode: Option<Mode>,
}

/// For commands that take either game.
#[derive(Args)]
pub struct NavalFlags {
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    board: BoardFlags,
}

impl NavalRuleFlags {
    /// A draft with these rules and nothing else.
    pub fn draft(&self) -> Result<NavalDraft, Problem> {
        let mut draft = NavalDraft::default();
        self.apply(&mut draft)?;
        Ok(draft)
    }

    pub fn apply(&self, draft: &mut NavalDraft) -> Result<(), Problem> {
        self.board.apply(self.rules.as_deref(), &mut draft.rules)
    }
}

impl BoardFlags {
    fn apply(&self, preset: Option<&str>, rules: &mut RulesDraft) -> Result<(), Problem> {
        let own = std::mem::take(rules);
        let is_changed = preset.is_some() || *self != BoardFlags::default();
        *rules = RulesDraft {
            place: if is_changed {
                Place::CommandLine
            } else {
                own.place
            },
            preset: preset.map(Settings::preset).transpose()?.or(own.preset),
            width: self.width.or(own.width),
            height: self.height.or(own.height),
            fleet: (!self.fleet.is_empty())
                .then(|| self.fleet.concat())
                .or(own.fleet),
            touching: self.touching.or(own.touching),
            extra_shot: self.extra_shot.or(own.extra_shot),
            sunk: self.sunk.or(own.sunk),
            salvo: self.salvo.or(own.salvo),
        };
        Ok(())
    }
}

impl PlayerFlags {
    pub fn apply(&self, draft: &mut NavalDraft) -> Result<(), Problem> {
        for (flag, list) in [
            (&self.ai, &mut draft.ais),
            (&self.placement, &mut draft.placements),
        ] {
            if flag.is_empty() {
                continue;
            }
            if !draft.players.is_empty() {
                return Err(Problem::new(
                    "this scenario names its players: `--ai` and `--placement` do not apply",
                ));
            }
            *list = Given::typed_list(flag);
        }
        draft.mode = self.mode.or(draft.mode);
        Ok(())
    }
}

impl FlagsOfGame for NavalFlags {
    fn title(&self) -> &'static str {
        "Battleship"
    }

    fn first_given(&self, context: &Context) -> Option<String> {
        context.call.first_of::<NavalFlags>()
    }

    fn apply(&self, rules: Option<&str>, draft: &mut Draft) -> Option<Result<(), Problem>> {
        let naval = draft.game_mut::<NavalDraft>()?;
        Some(
            self.board
                .apply(rules, &mut naval.rules)
                .and_then(|()| self.players.apply(naval)),
        )
    }

    fn stand_in(
        &self,
        rival: Option<&str>,
        _: &mut Option<Given>,
        _: &Context,
    ) -> Box<dyn GameDraft> {
        let ais = rival
            .map(|_| Given::typed(DEFAULT_RIVAL))
            .into_iter()
            .collect();
        Box::new(NavalDraft {
            ais,
            ..NavalDraft::default()
        })
    }
}
