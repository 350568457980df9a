//! The flags of all games together, for commands that take any.

use clap::Args;

use super::mech::MechFlags;
use super::naval::NavalFlags;
use super::play::PlayFlags;
use crate::base::problem::Problem;
use crate::cli::Context;
use crate::cli::ui::console;
use crate::games;
use crate::scenario::{Draft, GameDraft, Given, Place, Source, most_telling};

/// One game's flags.
pub trait FlagsOfGame {
    fn title(&self) -> &'static str;

    /// One of these flags that the user gave.
    fn first_given(&self, context: &Context) -> Option<String>;

    /// Overrides the draft with these flags and a rule set; `None` if it is of another game.
    fn apply(&self, rules: Option<&str>, draft: &mut Draft) -> Option<Result<(), Problem>>;

    /// What a study plays when it is given no scenario. `rival` is the A of a comparison.
    fn stand_in(
        &self,
        rival: Option<&str>,
        against: &mut Option<Given>,
        context: &Context,
    ) -> Box<dyn GameDraft>;
}

#[derive(Args)]
pub struct GameFlags {
    /// The rule set, in place of the scenario's (see `list rules`)
    #[arg(long, value_name = "NAME", help_heading = "Games")]
    rules: Option<String>,
    #[command(flatten)]
    naval: NavalFlags,
    #[command(flatten)]
    mech: MechFlags,
}

impl GameFlags {
    fn games(&self) -> [&dyn FlagsOfGame; 2] {
        [&self.naval, &self.mech]
    }

    /// Overrides the draft, and refuses the flags of other games.
    pub fn apply(&self, draft: &mut Draft, context: &Context) -> Result<(), Problem> {
        for game in self.games() {
            match (
                game.apply(self.rules.as_deref(), draft),
                game.first_given(context),
            ) {
                (Some(applied), _) => applied?,
                (None, Some(flag)) => {
                    return Err(Problem::new(format!(
                        "`{flag}`: this is a scenario of another game, so the {} flags do not apply",
                        game.title()
                    )));
                }
                (None, None) => {}
            }
        }
        Ok(())
    }

    /// The drafts that a study may mean: that of its scenario, or else one for each game that
    /// fits the flags.
    pub fn drafts(
        &self,
        scenario: Option<&str>,
        rival: Option<&str>,
        flags: &PlayFlags,
        context: &Context,
    ) -> Result<Vec<Draft>, Problem> {
        if let Some(scenario) = scenario {
            let mut draft = open_scenario(scenario)?;
            flags.apply(&mut draft);
            self.apply(&mut draft, context)?;
            return Ok(vec![draft]);
        }
        let named: Vec<_> = self
            .games()
            .into_iter()
            .filter_map(|it| Some((it, it.first_given(context)?)))
            .collect();
        let games = match &named[..] {
            [] => self.games().to_vec(),
            [(only, _)] => vec![*only],
            [(one, flag), (other, other_flag), ..] => {
                return Err(Problem::new(format!(
                    "`{flag}` is a {} flag and `{other_flag}` a {} one: give the flags of one game",
                    one.title(),
                    other.title()
                )));
            }
        };
        let (mut drafts, mut problems) = (Vec::new(), Vec::new());
        for game in games {
            let mut against = flags.against.first().map(Given::typed);
            let mut draft = Draft::new(
                "",
                Place::CommandLine,
                game.stand_in(rival, &mut against, context),
            );
            flags.apply(&mut draft);
            draft.against = against;
            match self.apply(&mut draft, context) {
                Ok(()) => drafts.push(draft),
                Err(problem) => problems.push(problem),
            }
        }
        if drafts.is_empty() {
            Err(most_telling(problems))
        } else {
            Ok(drafts)
        }
    }
}

/// Opens a scenario, and passes on what its conversion warns of.
pub fn open_scenario(scenario: &str) -> Result<Draft, Problem> {
    let source = Source::open(scenario, &games::syntaxes())?;
    source.warnings.iter().for_each(console::warn);
    source.draft(&games::syntaxes())
}
