//! The person as a placer and a shooter. A slip is explained and costs nothing.

use std::sync::Arc;

use super::PERSON;
use super::screen::Screen;
use super::shipyard::{Shipyard, classes_in_words};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed};
use crate::base::text::counted;
use crate::games::naval::report::cells_in_words;
use crate::games::naval::report::chances::{advice, chances_in_words};
use crate::naval::{
    Cell, Effort, PLACEMENTS, Placement, Placer, Rules, Ship, Shooter, View, read_cells,
};

const PLACING_HELP: &str = "  cruiser B2 down   place a ship: across (or right), down, left or up
  B2-B4             the same, by its ends; a submarine needs only its cell
  move B2 E5 down   move the ship on B2; also: move B2 E5-E7
  remove B2         take off the ship on B2; also: remove cruiser, clear
  random            place the whole fleet at random
  start             begin the battle; or: quit";

const SHOOTING_HELP: &str = "  B7     fire at a cell
  hint   the best shot, and its chance
  review grade your shots so far
  show   both grids again: □ ship  • miss  × hit  ∅ sunk  · marked as water
  quit   leave the game";

#[derive(Clone)]
pub struct Person {
    screen: Arc<Screen>,
    shuffler: Placement,
}

impl Person {
    pub fn new(screen: Arc<Screen>, rules: &Rules) -> Result<Person, Problem> {
        Ok(Person {
            screen,

            shuffler: Placement::new(&PLACEMENTS.parse("random")?, rules)?,
        })
    }

    /// The rest of a turn of so many shots, of which some are `named`.
    fn hint(&self, shots: usize, named: &[Cell]) -> Result<String, Problem> {
        let transcript = self.screen.transcript()?;
        let position = &transcript.positions[PERSON];
        let mut cells = advice(position, shots)?;
        cells.retain(|it| !named.contains(it));
        cells.truncate(shots - named.len());
        let chances = transcript.chances(PERSON, position.shots().len(), Effort::Quick);
        let chances =
            chances.map(|it| format!(" The chance of a hit: {}.", chances_in_words(&cells, &it)));
        Ok(format!(
            "Try {}.{}",
            cells_in_words(&cells),
            chances.unwrap_or_default()
        ))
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
        Ok(self.salvo(view, 1, random)?[0])
    }

    fn plays(&self, _: &Rules) -> bool {
        true
    }

    /// The cells may come on one line or on several.
    fn salvo(
        &mut self,
        view: &View<'_>,
        shots: usize,
        _: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        let show = || {
            self.screen.show(view);
            let afloat = classes_in_words(&view.afloat().collect::<Vec<u8>>());
            self.screen.say(match view.rules().announces_sinkings() {
                true => format!("Still afloat: {afloat}"),
                false => format!("The enemy began with: {afloat}"),
            });
        };
        show();
        if view.last_shot().is_none() {
            self.screen.say(SHOOTING_HELP);
        }
        let mut named = Vec::new();
        while named.len() < shots {
            if view.rules().has_salvos() {
                let (left, so_far) = (
                    counted((shots - named.len()) as u64, "cell"),
                    cells_in_words(&named),
                );
                self.screen.say(match named.is_empty() {
                    true => format!("Name {left} for your salvo."),
                    false => format!("Name {left} more, beside {so_far}."),
                });
            }
            let reply = match self.screen.ask("fire")?.as_str() {
                "help" | "?" | "aiuto" => Ok(Some(SHOOTING_HELP.to_owned())),
                "hint" => self.hint(shots, &named).map(Some),
                "review" => self.screen.review().map(|()| None),
                "show" => {
                    show();
                    continue;
                }
                line => Ok(name_cells(line, &mut named, shots, view).err()),
            };
            if let Some(reply) = reply.unwrap_or_else(|problem| Some(format!("No: {problem}"))) {
                self.screen.say(reply);
            }
        }
        Ok(named)
    }
}

/// Adds the cells of a line to those `named`, or says why none is added.
fn name_cells(
    line: &str,
    named: &mut Vec<Cell>,
    shots: usize,
    view: &View<'_>,
) -> Result<(), String> {
    let one = line.replace(' ', "").parse().map(|cell| vec![cell]);
    let cells = if shots == 1 {
        one
    } else {
        one.or_else(|_| read_cells(line))
    };
    let all = [
        named.clone(),
        cells.map_err(|problem| format!("{problem}; or type `help`."))?,
    ]
    .concat();
    for (index, &cell) in all.iter().enumerate() {
        if !view.rules().holds(cell) {
            return Err(format!("{cell} is off the board: choose another."));
        } else if !view.is_open(cell) {
            return Err(format!(
                "{cell} was already shot or marked as water: choose another."
            ));
        } else if all[..index].contains(&cell) {
            return Err(format!("{cell} is already in this salvo: choose another."));
        } else if index == shots {
            return Err(format!("That is too many for a salvo of {shots}."));
        }
    }
    *named = all;
    Ok(())
}
