//! Tries a bot against the protocol, under several rules and in each role that it claims.

use super::{Bot, CommandLine, Options};
use crate::base::game::{BySide, Game};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::{
    AIS, Ai, Duel, Event, PLACEMENTS, Placement, Player, Rules, Settings, Solo, Sunk,
};

const GAMES: u64 = 10;

/// The rule sets that a bot for any rules is tried under, each with its description.
pub fn usual_trials() -> Result<Vec<(String, Rules)>, Problem> {
    let house = Settings {
        width: 12,
        height: 7,
        fleet: vec![6, 3, 3, 1],
        sunk: Sunk::Cells,
        ..Settings::preset("hasbro")?
    };
    let trials = [
        ("classic rules", Settings::preset("classic")?),
        ("hasbro rules", Settings::preset("hasbro")?),
        ("house rules on 12x7", house),
    ];
    let checked = |(name, settings): (&str, _)| Ok((name.to_owned(), Rules::new(settings)?));
    trials.into_iter().map(checked).collect()
}

/// Hands `tell` what was tried and how it went, one trial at a time.
pub fn inspect(
    command: &CommandLine,
    options: Options,
    trials: Vec<(String, Rules)>,
    mut tell: impl FnMut(&str, Result<(), Problem>),
) -> Result<(), Problem> {
    let fresh_bot = || Bot::new(command.clone(), options);
    let bot = fresh_bot()?;
    let roles = bot.roles();
    tell("answers the greeting", roles.clone().map(drop));
    let Ok(roles) = roles else {
        return Ok(());
    };
    for (index, (name, rules)) in trials.into_iter().enumerate() {
        let ai = Ai::new(&AIS.parse("random")?, &rules)?;
        let placement = Placement::new(&PLACEMENTS.parse("random")?, &rules)?;
        let placing = |bot: &Bot| Solo::new(&rules, ai.clone(), bot.placement());
        let shooting = |bot: &Bot| Solo::new(&rules, bot.ai(), placement.clone());
        if roles.places {
            tell(
                &format!("places under {name}"),
                trial(&placing(&bot), &placing(&fresh_bot()?)),
            );
        }
        if roles.shoots {
            tell(
                &format!("shoots under {name}"),
                trial(&shooting(&bot), &shooting(&fresh_bot()?)),
            );
        }
        if roles.listens() && index == 0 {
            let bot = fresh_bot()?;
            let other = Player { ai, placement };
            let own = Player {
                ai: if roles.shoots {
                    bot.ai()
                } else {
                    other.ai.clone()
                },
                placement: if roles.places {
                    bot.placement()
                } else {
                    other.placement.clone()
                },
            };
            let duel = Duel::new(&rules, BySide { a: own, b: other });
            tell(&format!("plays a series under {name}"), series_trial(&duel));
        }
    }
    Ok(())
}

/// Plays some games, then the same ones in the other order, both with the same process and with a new one.
fn trial(game: &Solo, again: &Solo) -> Result<(), Problem> {
    let games = (0..GAMES).map(|number| play(game, number));
    let games: Vec<Vec<Event>> = games.collect::<Result<_, _>>()?;
    for (number, events) in games.iter().enumerate().rev() {
        if play(game, number as u64)? != *events || play(again, number as u64)? != *events {
            return Err(Problem::new(
                "played one seed in two ways, so its results will not repeat: \
                 take all luck from the game's seed, and keep nothing between games outside a series",
            ));
        }
    }
    Ok(())
}

/// Plays one series twice.
fn series_trial(duel: &Duel) -> Result<(), Problem> {
    let seeds: Vec<Seed> = (0..GAMES).map(|number| Seed(1).of_game(number)).collect();
    let series = || {
        let (mut last_game, mut forfeit) = (Vec::new(), None);
        duel.play_series(&seeds, GAMES, &mut last_game, |record| {
            forfeit = forfeit.take().or(record.forfeit.clone());
        })?;
        forfeit.map_or(Ok(last_game), |it| Err(Problem::new(it.reason)))
    };
    match series()? == series()? {
        true => Ok(()),
        false => Err(Problem::new(
            "played one series in two ways, so its results will not repeat: \
             take all luck from the games' seeds, and keep nothing in files",
        )),
    }
}

fn play(game: &Solo, number: u64) -> Result<Vec<Event>, Problem> {
    let mut events = Vec::new();
    match game.play(Seed(1).of_game(number), &mut events)?.forfeit {
        Some(forfeit) => Err(Problem::new(forfeit.reason)),
        None => Ok(events),
    }
}
