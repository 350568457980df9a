//! BattleTech, as the runner reads, plays and reports it.

mod outcome;
pub mod report;
pub mod scenario;
pub mod setting;
pub mod study;
mod tally;

use std::path::Path;
use std::sync::Arc;

use self::report::{ALL_FILES, MechPresentation};
use self::scenario::{MECH_KEYS, mms, read_mech};
use self::setting::MechSetting;
use super::GameType;
use crate::arena::plan::{Plan, Setting};
use crate::base::problem::Problem;
use crate::report::Presentation;
use crate::scenario::{GameDraft, Keys, Source, Syntax, Vocabulary, files};
use crate::store::OutputFile;

pub struct BattleTech;

impl Syntax for BattleTech {
    fn name(&self) -> &'static str {
        setting::NAME
    }

    fn vocabulary(&self) -> Vocabulary {
        MECH_KEYS
    }

    fn read(&self, keys: &Keys) -> Box<dyn GameDraft> {
        Box::new(read_mech(keys))
    }

    fn convert(&self, path: &Path) -> Option<Result<Source, Problem>> {
        files::has_extension(path, "mms")
            .then(|| mms::convert(path, &files::read_text(path)?, &mms::Options::default()))
    }
}

impl GameType for BattleTech {
    fn decode(&self, setting: &str) -> serde_json::Result<Arc<dyn Setting>> {
        Ok(Arc::new(serde_json::from_str::<MechSetting>(setting)?))
    }

    fn presentation(&self, _: &Plan) -> &'static dyn Presentation {
        &MechPresentation
    }

    fn files(&self) -> &'static [OutputFile] {
        &ALL_FILES
    }
}
