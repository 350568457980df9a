//! `play`: a person against a naval AI, line by line. The person plays through the same game loop
//! as the batches.

mod input;
mod person;
mod record;
mod saved;
mod screen;
pub mod shipyard;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;

use self::person::Person;
use self::record::Record;
use self::saved::SavedGames;
use self::screen::Screen;
use crate::base::game::{BySide, Game, Side};
use crate::base::rng::Seed;
use crate::base::text::counted;
use crate::cli::flags::NavalRuleFlags;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games::naval::report::naval_rules_in_words;
use crate::games::naval::scenario::{resolve_ai, typed_placement};
use crate::games::naval::setting::external_ai;
use crate::naval::{Ai, Duel, DuelRecord, Placement, Player};
use crate::report::text::figures::share;
use crate::scenario::{Given, RunSeed, values};

const PERSON: Side = Side::A;

/// Play Battleship against an AI, in the terminal
#[derive(Args)]
#[command(after_help = "\
It reads a line at a time, so a game can also be scripted. Type `help` at any point.

Examples:
  cannonade play
  cannonade play --ai admiral --rules hasbro")]
pub struct Play {
    /// The opponent: easy, medium, hard, or any of `list ais`
    #[arg(long, value_name = "SPEC", default_value = "captain")]
    ai: String,
    /// How the opponent places its fleet (see `list placements`)
    #[arg(long, value_name = "SPEC", default_value = "random")]
    placement: String,
    /// The game's seed. With an even one you shoot first [default: an even one, at random]
    #[arg(long, value_name = "S", value_parser = values::run_seed)]
    seed: Option<RunSeed>,
    /// The file of your wins and losses [default: cannonade/record.json in your data folder]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Add your shots to this file of games, for `analyse`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Grade your shots at the end, without asking
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    rules: NavalRuleFlags,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (mut setting, rules) = self.rules.draft()?.setting()?;
        let opponent = resolve_ai(
            &Given::typed(&self.ai),
            &mut setting,
            &rules,
            &context.external,
        )?;
        let ai = match &opponent.spec {
            Some(spec) => setting.ai(spec, &rules)?,
            None => external_ai(&opponent, &rules, &context.external)?,
        };
        let level = opponent.label;
        let placement = typed_placement(&self.placement, &mut setting, &rules)?;
        let seed = match self.seed {
            Some(RunSeed::Fixed(seed)) => seed,
            _ => RunSeed::Random.draw()?.of_game(0),
        };
        let saved = self.save.map(SavedGames::open).transpose()?;
        let record = Record::at(self.record);
        if let Err(problem) = record.check() {
            console::warn(format_args!(
                "{problem}; it is left as it is, and this game will not be recorded"
            ));
        }

        let screen = Arc::new(Screen::new(&rules, &level));
        let title = naval_rules_in_words(rules.settings());
        screen.say(format_args!("Battleship against {level}, {title}"));
        let shooter = Person::new(screen.clone(), &rules)?;
        let placer = shooter.clone();
        let person = Player {
            ai: Ai::custom(move || shooter.clone()),
            placement: Placement::custom(move || placer.clone()),
        };
        let duel = Duel::new(
            &rules,
            BySide {
                a: person,
                b: Player { ai, placement },
            },
        );
        let start = Instant::now();
        let game = duel.play(seed, &mut &*screen).map_err(Failure::Running)?;
        screen.show_all();
        let has_left = game.forfeit.as_ref().is_some_and(|it| it.side == PERSON);
        screen.say(ending(
            &game,
            has_left,
            &level,
            start.elapsed().as_secs(),
            seed,
        ));
        if !has_left {
            match record.add(&level, rules.settings(), game.winner == PERSON) {
                Ok(standing) => screen.say(standing),
                Err(problem) => {
                    console::warn(format_args!("this game was not recorded: {problem}"))
                }
            }
        }
        let transcript = screen.transcript()?;
        if transcript.turns.is_empty() {
            return Ok(());
        }
        if let Some(saved) = saved {
            let arguments = saved.add(&transcript).map_err(Failure::Running)?;
            screen.say_command(format_args!(
                "Saved:  {} analyse {arguments}",
                context.call.program()
            ));
        }
        if self.review || !has_left && screen.confirms("Grade your shots?") {
            screen.review()?;
        }
        Ok(())
    }
}

fn ending(game: &DuelRecord, has_left: bool, level: &str, seconds: u64, seed: Seed) -> String {
    let verdict = match game.winner {
        _ if has_left => "You left the game, so it is not recorded.".to_owned(),
        PERSON => format!("You win against {level}!"),
        _ => format!("You lose: {level} has sunk your fleet."),
    };
    let shooting = |side: Side| {
        let (shots, hits) = (game.shots[side], game.hits[side]);
        let accuracy = share((shots > 0).then(|| f64::from(hits) / f64::from(shots)));
        format!(
            "{}, {}, accuracy {accuracy}",
            counted(shots.into(), "shot"),
            counted(hits.into(), "hit")
        )
    };
    format!(
        "{verdict}\nTime:   {}:{:02}\nYou:    {}\nEnemy:  {}\nSeed:   {seed}",
        seconds / 60,
        seconds % 60,
        shooting(PERSON),
        shooting(PERSON.other()),
    )
}
