//! The person as a placer and a shooter. A slip is explained and costs nothing.

use std::sync::Arc;

use super::screen::Screen;
use super::shipyard::{Shipyard, classes_in_words};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed};
use crate::naval::{AIS, Ai, Cell, PLACEMENTS, Placement, Placer, Rules, Ship, Shooter, View};

const PLACING_HELP: &str = "  cruiser B2 down   place a ship: across (or right), down, left or up
  B2-B4             the same, by its ends; a submarine needs only its cell
  move B2 E5 down   move the ship on B2; also: move B2 E5-E7
  remove B2         take off the ship on B2; also: remove cruiser, clear
  random            place the whole fleet at random
  start             begin the battle; or: quit";

const SHOOTING_HELP: &str = "  B7     fire at a cell
  hint   the likeliest cell
  show   both grids again: □ ship  • miss  × hit  ∅ sunk  · marked as water
  quit   leave the game";

#[derive(Clone)]
pub struct Person {
    screen: Arc<Screen>,
    adviser: Ai,
    shuffler: Placement,
}

impl Person {
    pub fn new(screen: Arc<Screen>, rules: &Rules) -> Result<Person, Problem> {
        Ok(Person {
            screen,
            adviser: Ai::new(&AIS.parse("bayes")?, rules)?,
            shuffler: Placement::new(&PLACEMENTS.parse("random")?, rules)?,
        })
    }

    fn show_yard(&self, yard: &Shipyard) {
        self.screen.show_fleet(yard.ships());
        match yard.waiting().as_slice() {
            [] => self
                .screen
                .say("Your fleet is ready: type `start`, or go on changing it."),
            waiting => self
                .screen
                .say(format_args!("To place: {}", classes_in_words(waiting))),
        }
    }
}

impl Placer for Person {
    fn place(&mut self, rules: &Rules, random: &mut Random) -> Result<Vec<Ship>, Problem> {
        let mut yard = Shipyard::new(rules);
        self.screen.say(format_args!("\n{PLACING_HELP}"));
        self.show_yard(&yard);
        loop {
            let outcome = match self.screen.ask("place")?.as_str() {
                "start" | "inizia" => match yard.waiting().as_slice() {
                    [] => return Ok(yard.ships().to_vec()),
                    waiting => Err(Problem::new(format!(
                        "first place {}",
                        classes_in_words(waiting)
                    ))),
                },
                "help" | "?" | "aiuto" => {
                    self.screen.say(PLACING_HELP);
                    continue;
                }
                "show" => Ok(()),
                "random" | "caso" | "a caso" => {
                    let seed =
                        Seed::from(u64::from(random.word()) << 32 | u64::from(random.word()));
                    yard.replace_all(self.shuffler.layout(rules, seed)?.ships());
                    Ok(())
                }
                order => yard.carry_out(order),
            };
            match outcome {
                Ok(()) => self.show_yard(&yard),
                Err(problem) => self.screen.say(format_args!("No: {problem}")),
            }
        }
    }
}

impl Shooter for Person {
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        let show = || {
            self.screen.show(view);
            let afloat: Vec<u8> = view.afloat().collect();
            self.screen
                .say(format_args!("Still afloat: {}", classes_in_words(&afloat)));
        };
        show();
        if view.last_shot().is_none() {
            self.screen.say(SHOOTING_HELP);
        }
        loop {
            let reply = match self.screen.ask("fire")?.as_str() {
                "help" | "?" | "aiuto" => SHOOTING_HELP.to_owned(),
                "hint" => format!("Try {}.", self.adviser.advice(view, random)?),
                "show" => {
                    show();
                    continue;
                }
                line => match line.replace(' ', "").parse::<Cell>() {
                    Ok(cell) if view.is_open(cell) => return Ok(cell),
                    Ok(cell) if view.rules().holds(cell) => {
                        format!("{cell} was already shot or marked as water: choose another.")
                    }
                    Ok(cell) => format!("{cell} is off the board: choose another."),
                    Err(problem) => format!("{problem}; or type `help`."),
                },
            };
            self.screen.say(reply);
        }
    }
}
