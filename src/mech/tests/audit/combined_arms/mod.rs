//! Games with vehicles and every terrain, checked from their events by a second, plain reading of
//! those rules. What is the same as for mechs on open ground is left to the main audit.

mod games;
mod ground;
mod movement;
mod vehicles;

use std::collections::BTreeMap;

use super::{Verdict, adds_up, ensure};
use crate::mech::board::{Facing, Gait, Hex, Map, Motive, Place, Tile};
use crate::mech::design::Design;
use crate::mech::game::{Event, Phase, Status};
use crate::mech::rules::ByLocation;

#[derive(Clone)]
struct Card<'a> {
    design: &'a Design,
    piloting: i8,
    place: Place,
    facing: Facing,
    armour: ByLocation<u8>,
    structure: ByLocation<u8>,
    is_alive: bool,
    is_prone: bool,
    is_stuck: bool,
    is_flying: bool,
    /// Something other than a move has last set its elevation.
    is_off_its_height: bool,
    is_immobile: bool,
    is_shut_down: bool,
    cruise: u8,
    /// The driving modifiers of its motive damage, each once.
    motive_modifiers: Vec<i8>,
    /// What critical hits add to its driving rolls, and to its fire.
    handling: i8,
    aim: i8,
    /// The last turn through which its crew is stunned.
    stunned_through: u16,
    turret: i8,
    is_turret_jammed: bool,
    is_turret_locked: bool,
    gait: Gait,
    spent: u8,
    hexes: u8,
    has_left_the_pavement: bool,
    is_boosted: bool,
    has_skidded: bool,
}

struct Auditor<'a> {
    map: Map,
    turn: u16,
    phase: Phase,
    cards: Vec<Card<'a>>,
    /// As the phase began, which is when attacks are declared.
    before: Vec<Card<'a>>,
    /// What is left of each damaged hex, by its number: now, and as the phase began.
    points: BTreeMap<usize, [u16; 2]>,
    /// The strength that the last structure to come down had as the phase began, and its tile.
    ruin: (u16, Option<Tile>),
}

fn audit(designs: &[&Design], events: &[Event]) -> Verdict {
    let [Event::Start { map, units, .. }, rest @ ..] = events else {
        return Err("the game has no start".to_owned());
    };
    let cards = units.iter().zip(designs).map(|(it, &design)| Card {
        design,
        piloting: it.skill.piloting as i8,
        place: Place {
            hex: it.hex,
            elevation: it.elevation,
        },
        facing: it.facing,
        armour: it.armour.points,
        structure: it.structure.points,
        is_alive: true,
        is_prone: false,
        is_stuck: false,
        is_flying: it.motive == Motive::Vtol,
        is_off_its_height: false,
        is_immobile: false,
        is_shut_down: false,
        cruise: design.blueprint.walk,
        motive_modifiers: Vec::new(),
        handling: 0,
        aim: 0,
        stunned_through: 0,
        turret: 0,
        is_turret_jammed: false,
        is_turret_locked: false,
        gait: Gait::Still,
        spent: 0,
        hexes: 0,
        has_left_the_pavement: false,
        is_boosted: false,
        has_skidded: false,
    });
    let mut auditor = Auditor {
        map: map.clone(),
        turn: 0,
        phase: Phase::End,
        cards: cards.collect(),
        before: Vec::new(),
        points: BTreeMap::new(),
        ruin: (0, None),
    };
    for (place, event) in rest.iter().enumerate() {
        let verdict = auditor.follow(event, &rest[place + 1..]);
        verdict.map_err(|fault| format!("{fault}, in turn {} at {event:?}", auditor.turn))?;
    }
    Ok(())
}

impl Auditor<'_> {
    fn follow(&mut self, event: &Event, later: &[Event]) -> Verdict {
        match *event {
            Event::Turn { turn } => {
                self.close_phase()?;
                self.turn = turn;
                for it in &mut self.cards {
                    (it.gait, it.spent, it.hexes) = (Gait::Still, 0, 0);
                    (it.has_left_the_pavement, it.is_boosted, it.has_skidded) =
                        (false, false, false);
                    it.turret *= i8::from(it.is_turret_jammed || it.is_turret_locked);
                }
            }
            Event::Phase { phase } => {
                self.close_phase()?;
                (self.phase, self.before) = (phase, self.cards.clone());
                self.points.values_mut().for_each(|it| it[1] = it[0]);
            }
            Event::Outcome { .. } => self.close_phase()?,
            Event::Lost { unit, .. } => self.cards[unit].is_alive = false,
            Event::Fall { unit, facing, .. } => {
                ensure!(!self.cards[unit].design.is_vehicle());
                (self.cards[unit].is_prone, self.cards[unit].facing) = (true, facing);
            }
            Event::Rise { unit, .. } => self.cards[unit].is_prone = false,
            Event::Displaced {
                unit,
                to: Some(hex),
                ..
            } => {
                (
                    self.cards[unit].place.hex,
                    self.cards[unit].is_off_its_height,
                ) = (hex, true)
            }
            Event::Elevation { unit, elevation } => {
                (
                    self.cards[unit].place.elevation,
                    self.cards[unit].is_off_its_height,
                ) = (elevation, true)
            }
            Event::Heat { unit, outside, .. } => {
                ensure!(!self.cards[unit].design.is_vehicle());
                ensure!(outside >= ground::heat(self.tile(unit)));
            }
            Event::Status { unit, status } => {
                let it = &mut self.cards[unit];
                match status {
                    Status::Stuck | Status::Freed => it.is_stuck = status == Status::Stuck,
                    Status::Immobilised => it.is_immobile = true,
                    Status::Grounded => (it.is_flying, it.cruise) = (false, 0),
                    Status::Unjammed => it.is_turret_jammed = false,
                    Status::Stalled | Status::Restarted => {
                        it.is_shut_down = status == Status::Stalled
                    }
                    _ => {}
                }
            }
            Event::Check { ref roll, .. } => adds_up(roll)?,
            _ => {}
        }
        self.movement(event, later)?;
        self.ground(event)?;
        self.vehicles(event, later)
    }

    /// Of the hex itself.
    fn whole_tile(&self, unit: usize) -> Tile {
        self.map.tile(self.cards[unit].place.hex)
    }

    /// Nothing, for a unit that is off the floor of its hex.
    fn tile(&self, unit: usize) -> Tile {
        if self.cards[unit].place.elevation == 0 {
            self.whole_tile(unit)
        } else {
            Tile::default()
        }
    }

    fn left(&self, hex: Hex) -> [u16; 2] {
        let whole = ground::points(self.map.tile(hex));
        *self.points.get(&self.map.index(hex)).unwrap_or(&[whole; 2])
    }

    fn close_phase(&self) -> Verdict {
        for (&index, &[left, _]) in &self.points {
            let tile = self.map.tiles()[index];
            ensure!(left > 0 || ground::points(tile) == 0);
            ensure!(
                tile.structure.is_some()
                    || tile.woods == 0
                    || left > [0, 50, 90][usize::from(tile.woods - 1)]
            );
        }
        for (unit, it) in self.cards.iter().enumerate().filter(|it| it.1.is_alive) {
            let (tile, Place { hex, elevation }, motive) =
                (self.whole_tile(unit), it.place, it.design.motive());
            ensure!(
                self.cards[..unit]
                    .iter()
                    .all(|other| !other.is_alive || other.place.hex != hex)
            );
            let top = tile
                .structure
                .filter(|it| it.blast == 0)
                .map(|it| it.height + tile.depth);
            if it.is_flying {
                ensure!(tile.floor() + elevation as i8 >= tile.summit() && it.cruise > 0);
            } else if top == Some(elevation) {
                ensure!(self.left(hex)[0] >= it.design.tons().into());
            } else {
                ensure!(elevation == tile.depth * u8::from(motive == Motive::Hover));
                ensure!(
                    tile.depth == 0
                        || motive == Motive::Legs
                        || motive == Motive::Hover && it.cruise > 0
                );
                ensure!(!tile.is_solid());
            }
            ensure!(
                !motive.is_vehicle()
                    || it
                        .design
                        .blueprint
                        .locations()
                        .iter()
                        .all(|&at| it.structure[at] > 0)
            );
        }
        Ok(())
    }
}
