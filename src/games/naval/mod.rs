//! Battleship, as the runner reads, plays and reports it.

pub mod exploit;
mod outcome;
pub mod report;
pub mod scenario;
pub mod setting;
pub mod transcript;

use std::sync::Arc;

use self::report::{DuelPresentation, EQUILIBRIUM, SoloPresentation};
use self::scenario::{NAVAL_KEYS, read_naval};
use self::setting::NavalSetting;
use super::GameType;
use crate::arena::plan::{Plan, Setting};
use crate::report::Presentation;
use crate::scenario::{GameDraft, Keys, Syntax, Vocabulary};
use crate::store::OutputFile;

pub struct Battleship;

impl Syntax for Battleship {
    fn name(&self) -> &'static str {
        setting::NAME
    }

    fn vocabulary(&self) -> Vocabulary {
        NAVAL_KEYS
    }

    fn read(&self, keys: &Keys) -> Box<dyn GameDraft> {
        Box::new(read_naval(keys))
    }
}

impl GameType for Battleship {
    fn decode(&self, setting: &str) -> serde_json::Result<Arc<dyn Setting>> {
        Ok(Arc::new(serde_json::from_str::<NavalSetting>(setting)?))
    }

    fn presentation(&self, plan: &Plan) -> &'static dyn Presentation {
        if plan.is_solo() {
            &SoloPresentation
        } else {
            &DuelPresentation
        }
    }

    fn files(&self) -> &'static [OutputFile] {
        &[EQUILIBRIUM, exploit::LAYOUTS]
    }
}
