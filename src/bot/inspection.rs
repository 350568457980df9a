//! Tries a bot against the protocol, under several rules and in each role that it claims.

use std::sync::Arc;

use super::{Bot, CommandLine, Options, Roles};
use crate::base::game::{BySide, Game};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::mech::{self, AgentFactory, Battle, Battlefield, Force, Map, RuleSet, TACTICS, Unit};
use crate::naval::{
    AIS, Ai, Duel, PLACEMENTS, Placement, Player, Rules, Salvo, Settings, Solo, Sunk,
};

/// What a bot is tried under. It must play one of the games that have any rules here.
#[derive(Clone, Default)]
pub struct Trials {
    /// Each with its description.
    pub naval: Vec<(String, Rules)>,
    pub mech: Vec<RuleSet>,
    /// Whether a bot is also tried under the further rules that it says it plays.
    pub adds_claimed_rules: bool,
}

impl Trials {
    /// For a bot of either game and any rules.
    pub fn usual() -> Result<Trials, Problem> {
        Ok(Trials {
            naval: usual_naval_rules()?,
            adds_claimed_rules: true,
            mech: vec!["primer".parse()?, "standard".parse()?],
        })
    }

    fn admit(&self, roles: Roles) -> Result<Roles, Problem> {
        let fault = match (roles.sails(), roles.fights()) {
            (true, false) if self.naval.is_empty() => {
                "plays only Battleship: a BattleTech bot answers `ready mech`"
            }
            (false, true) if self.mech.is_empty() => "plays only BattleTech: see `--game mech`",
            _ => return Ok(roles),
        };
        Err(Problem::new(fault))
    }
}

fn usual_naval_rules() -> Result<Vec<(String, Rules)>, Problem> {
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

fn claimed_rules(roles: Roles) -> Result<Vec<(String, Rules)>, Problem> {
    let salvos = Settings {
        salvo: Some(Salvo::Ships),
        ..Settings::preset("classic")?
    };
    let unannounced = Settings {
        sunk: Sunk::None,
        ..Settings::preset("hasbro")?
    };
    let trials = [
        (roles.plays_salvos, "classic rules with salvos", salvos),
        (
            roles.plays_unannounced,
            "hasbro rules with unannounced sinkings",
            unannounced,
        ),
    ];
    let claimed = trials.into_iter().filter(|it| it.0);
    claimed
        .map(|(_, name, settings)| Ok((name.to_owned(), Rules::new(settings)?)))
        .collect()
}

/// Hands `tell` what was tried and how it went, one trial at a time.
pub fn inspect(
    command: &CommandLine,
    options: Options,
    trials: &Trials,
    mut tell: impl FnMut(&str, Result<(), Problem>),
) -> Result<(), Problem> {
    let fresh_bot = || Bot::new(command.clone(), options);
    let bot = fresh_bot();
    let roles = bot.roles().and_then(|roles| trials.admit(roles));
    tell("answers the greeting", roles.clone().map(drop));
    let Ok(roles) = roles else {
        return Ok(());
    };
    let claimed = if trials.adds_claimed_rules {
        claimed_rules(roles)?
    } else {
        Vec::new()
    };
    for (index, (name, rules)) in trials.naval.iter().chain(&claimed).enumerate() {
        let ai = Ai::new(&AIS.parse("random")?, rules)?;
        let placement = Placement::new(&PLACEMENTS.parse("random")?, rules)?;
        let placing = |bot: &Bot| Solo::new(rules, ai.clone(), bot.placement());
        let shooting = |bot: &Bot| Solo::new(rules, bot.ai(), placement.clone());
        if roles.places {
            tell(
                &format!("places under {name}"),
                trial(&placing(&bot), &placing(&fresh_bot())),
            );
        }
        if roles.shoots {
            tell(
                &format!("shoots under {name}"),
                trial(&shooting(&bot), &shooting(&fresh_bot())),
            );
        }
        if roles.listens() && index == 0 {
            let bot = fresh_bot();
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
            let duel = Duel::new(rules, BySide { a: own, b: other });
            tell(&format!("plays a series under {name}"), series_trial(&duel));
        }
    }
    for &set in trials.mech.iter().filter(|_| roles.fights()) {
        for (name, map, units) in BATTLES {
            let fighting = |bot: &Bot| battle(set, map, units, bot.tactic());
            tell(
                &format!("fights {name} under {} rules", set.label()),
                trial(&fighting(&bot)?, &fighting(&fresh_bot())?),
            );
        }
    }
    Ok(())
}

/// Each with its map, and the built-in units of either side.
const BATTLES: [(&str, &str, &[&str]); 2] = [
    ("a duel", "open", &["Hunchback HBK-4G"]),
    (
        "with two units",
        "woods",
        &["Phoenix Hawk PXH-1", "Catapult CPLT-C1"],
    ),
];

/// Against `cadet`, which closes in, so that a bot meets every decision. It is side `b` if it has
/// several units.
fn battle(set: RuleSet, map: &str, units: &[&str], bot: AgentFactory) -> Result<Battle, Problem> {
    let designs = mech::built_in_designs().iter();
    let units: Vec<Unit> = (designs.filter(|design| units.contains(&design.name())))
        .map(|design| Unit::new(Arc::clone(design), mech::Skill::default()))
        .collect();
    let mut agents = [bot, AgentFactory::new(&TACTICS.parse("cadet")?)?];
    agents.rotate_left(usize::from(units.len() > 1));
    let [a, b] = agents.map(|agent| Force {
        units: units.clone(),
        agent,
    });
    let rules = mech::Rules {
        set,
        victory: mech::Victory::Destroyed,
        max_turns: 15,
    };
    let field = Battlefield::new(Vec::from_iter(Map::built_in(map)))?;
    Battle::new(rules, Arc::new(field), BySide { a, b })
}

/// A matchup in which a bot is tried.
trait Tried: Game<Event: PartialEq> {
    const GAMES: u64;

    fn forfeit(record: &Self::Record) -> Option<&str>;
}

impl Tried for Solo {
    const GAMES: u64 = 10;

    fn forfeit(record: &Self::Record) -> Option<&str> {
        Some(&record.forfeit.as_ref()?.reason)
    }
}

impl Tried for Battle {
    const GAMES: u64 = 3;

    fn forfeit(record: &Self::Record) -> Option<&str> {
        Some(&record.forfeit.as_ref()?.reason)
    }
}

/// Plays some games, then the same ones in the other order, both with the same process and with a new one.
fn trial<G: Tried>(game: &G, again: &G) -> Result<(), Problem> {
    let games = (0..G::GAMES).map(|number| play(game, number));
    let games: Vec<Vec<G::Event>> = games.collect::<Result<_, _>>()?;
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
    let seeds = (0..Solo::GAMES).map(|number| Seed(1).of_game(number));
    let seeds: Vec<Seed> = seeds.collect();
    let series = || {
        let (mut last_game, mut forfeit) = (Vec::new(), None);
        duel.play_series(&seeds, Solo::GAMES, &mut last_game, |record| {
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

fn play<G: Tried>(game: &G, number: u64) -> Result<Vec<G::Event>, Problem> {
    let mut events = Vec::new();
    match G::forfeit(&game.play(Seed(1).of_game(number), &mut events)?) {
        Some(reason) => Err(Problem::new(reason)),
        None => Ok(events),
    }
}
