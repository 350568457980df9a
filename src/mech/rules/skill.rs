//! A pilot's skills.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;

/// Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Skill {
    pub gunnery: u8,
    pub piloting: u8,
}

impl Skill {
    pub const WORST: u8 = 8;

    pub fn checked(self) -> Result<Skill, Problem> {
        if self.gunnery.max(self.piloting) > Skill::WORST {
            return Err(Problem::new(format!(
                "gunnery and piloting must be from 0 to {}, not {self}",
                Skill::WORST
            )));
        }
        Ok(self)
    }
}

impl Default for Skill {
    fn default() -> Skill {
        Skill {
            gunnery: 4,
            piloting: 5,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.gunnery, self.piloting)
    }
}
