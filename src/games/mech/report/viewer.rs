//! A BattleTech game as a hex map with its mechs, paths and lines of fire, and their damage.

use maud::{Markup, html};

use super::drawing::{Figure, centre, corners, ground, lowest_level, terrain};
use crate::base::game::Side;
use crate::mech::{Event, Facing, Gait, Hex, Narrator, Status, Step};
use crate::report::ReplayedGame;
use crate::report::html::Colour;
use crate::report::html::viewer::{Entry, Frames, Track, during};

/// One mech, and how it has looked so far.
struct MechTrack {
    figure: Figure,
    token: Track,
    sheet: Track,
    has_fixed_turret: bool,
}

#[derive(Default)]
struct FrameBuilder {
    mechs: Vec<MechTrack>,
    /// Paths and lines of fire, each with its first step. They show to the end of their turn.
    fresh_marks: Vec<(usize, Markup)>,
    marks: Vec<Markup>,
    /// The hexes that have changed, each drawn over the old one from its step on.
    changes: Vec<Markup>,
    lowest_level: i8,
}

pub fn frames(replayed: &ReplayedGame) -> Frames {
    let (events, names) = (replayed.replay.events::<Event>(), replayed.names());
    let (mut narrator, mut builder) = (Narrator::default(), FrameBuilder::default());
    let mut log: Vec<Entry> = Vec::new();
    for event in events {
        let text = narrator.tell(event);
        // What follows from an attack or a roll shares its step.
        let is_consequence = !matches!(
            event,
            Event::Start { .. }
                | Event::Turn { .. }
                | Event::Move { .. }
                | Event::Rise { .. }
                | Event::Arrive { .. }
                | Event::Tag { .. }
                | Event::Stance { .. }
                | Event::Fire { .. }
                | Event::FireAtHex { .. }
                | Event::Strike { .. }
                | Event::Heat { .. }
                | Event::Forfeit { .. }
                | Event::Outcome { .. }
        );
        match log.last_mut() {
            _ if text.is_empty() => {}
            Some(entry) if is_consequence && !text.contains("phase\n") => {
                entry.text = format!("{}\n{text}", entry.text)
            }
            _ => log.push(Entry {
                text,
                is_landmark: matches!(event, Event::Turn { .. } | Event::Outcome { .. }),
            }),
        }
        builder.follow(event, log.len().saturating_sub(1));
    }
    builder.clear_marks(None);
    let Some(Event::Start { map, .. }) = events.first() else {
        unreachable!("a game begins with its start");
    };
    let (width, height) = corners(map);
    let stage = html! { .field {
        svg viewBox={ "0 0 " (width) " " (height) } {
            (terrain(map))
                @for change in &builder.changes { (change) }
            @for mark in &builder.marks { (mark) }
            @for mech in &builder.mechs { g class=(colour(mech.figure.entrant.side)) { (mech.token.draw()) } }
        }
        .sheets { @for MechTrack { figure, sheet, .. } in &builder.mechs {
            figure class=(colour(figure.entrant.side)) {
                figcaption title=(names[figure.entrant.side]) { b { (figure.tag) } " " (figure.entrant.name) }
                svg viewBox="0 0 120 122" { (sheet.draw()) }
            }
        } }
    }
    p.note { "Each location shows its armour (front/rear) over its structure. A dashed line of fire missed." } };
    Frames { stage, log }
}

fn colour(side: Side) -> String {
    Colour::Player(side as usize).class()
}

fn points(hexes: impl IntoIterator<Item = Hex>) -> String {
    hexes
        .into_iter()
        .map(centre)
        .map(|(x, y)| format!("{x},{y} "))
        .collect()
}

impl FrameBuilder {
    fn follow(&mut self, event: &Event, step: usize) {
        match *event {
            Event::Start {
                ref units, ref map, ..
            } => {
                self.lowest_level = lowest_level(map);
                for (index, entrant) in units.iter().enumerate() {
                    let number = units[..=index]
                        .iter()
                        .filter(|it| it.side == entrant.side)
                        .count();
                    let figure =
                        Figure::new(entrant, format!("{}{number}", entrant.side).to_uppercase());
                    self.mechs.push(MechTrack {
                        figure,
                        token: Track::default(),
                        sheet: Track::default(),
                        has_fixed_turret: false,
                    });
                    self.change(index, step, |_| {});
                }
            }
            Event::Turn { .. } => {
                self.clear_marks(Some(step));
                let kept: Vec<i8> = self
                    .mechs
                    .iter()
                    .map(|it| it.has_fixed_turret.into())
                    .collect();
                (0..self.mechs.len())
                    .for_each(|unit| self.change(unit, step, |it| it.twist *= kept[unit]));
            }
            Event::Move {
                unit,
                gait,
                from,
                ref path,
                to,
                facing,
                ..
            } => {
                let hexes = [from]
                    .into_iter()
                    .chain(path.iter().map(|stride| stride.hex));
                let line =
                    html! { polyline.path.jump[gait == Gait::Jump] points=(points(hexes)) {} };
                self.mark(unit, step, &line);
                let has_dropped = path.iter().any(|stride| stride.step == Step::DropProne);
                self.place(unit, step, to, facing);
                if let Some(last) = path.last() {
                    self.change(unit, step, |it| it.elevation = last.elevation);
                }
                self.change(unit, step, |it| it.is_prone |= has_dropped);
            }
            Event::Fire {
                unit,
                target,
                ref roll,
                ..
            }
            | Event::Strike {
                unit,
                target,
                ref roll,
                ..
            }
            | Event::Tag {
                unit,
                target,
                ref roll,
                ..
            } => {
                let ends = [unit, target].map(|it| self.mechs[it].figure.hex);
                self.mark(
                    unit,
                    step,
                    &html! { polyline.fire.missed[!roll.success] points=(points(ends)) {} },
                );
            }
            Event::FireAtHex {
                unit,
                hex,
                ref roll,
                ..
            } => {
                let ends = [self.mechs[unit].figure.hex, hex];
                self.mark(
                    unit,
                    step,
                    &html! { polyline.fire.missed[!roll.success] points=(points(ends)) {} },
                );
            }
            Event::Ground { hex, tile, .. } => {
                self.changes
                    .push(during(step, None, &ground(hex, tile, self.lowest_level)))
            }
            Event::Elevation { unit, elevation } => {
                self.change(unit, step, |it| it.elevation = elevation)
            }
            Event::Displaced {
                unit,
                to: Some(hex),
                ..
            } => self.change(unit, step, |it| it.hex = hex),
            Event::Arrive { unit, hex, .. } => {
                self.change(unit, step, |it| (it.hex, it.has_arrived) = (hex, true))
            }
            Event::Rise { unit, .. } => self.change(unit, step, |it| it.is_prone = false),
            Event::Fall { unit, facing, .. } => {
                self.change(unit, step, |it| (it.is_prone, it.facing) = (true, facing))
            }
            Event::Stance {
                unit,
                twist,
                flipped,
            } => self.change(unit, step, |it| {
                it.twist = twist + 3 * i8::from(flipped && it.entrant.motive.is_vehicle())
            }),
            Event::VehicleCritical {
                unit,
                effect: Some(effect),
                ..
            } => self.mechs[unit].has_fixed_turret |= effect.fixes_the_turret(),
            Event::Damage {
                unit,
                location,
                rear,
                armour_left,
                structure_left,
                ..
            } => self.change(unit, step, |it| {
                let armour = if rear {
                    &mut it.rear_armour
                } else {
                    &mut it.armour
                };
                (armour[location], it.structure[location]) = (armour_left, structure_left);
            }),
            Event::LocationLost {
                unit,
                location,
                flooded: false,
            } => self.change(unit, step, |it| it.structure[location] = 0),
            Event::Heat { unit, heat, .. } => self.change(unit, step, |it| it.heat = heat),
            Event::Wound { unit, wounds, .. } => self.change(unit, step, |it| it.wounds = wounds),
            Event::Status {
                unit,
                status: Status::Unjammed,
            } => self.mechs[unit].has_fixed_turret = false,
            Event::Status { unit, status, .. } => self.change(unit, step, |it| match status {
                Status::ShutDown | Status::Stalled | Status::Restarted => {
                    it.is_shut_down = status != Status::Restarted
                }
                Status::Unconscious | Status::Awake => {
                    it.is_unconscious = status == Status::Unconscious
                }
                Status::Stuck => it.troubles.push("stuck"),
                Status::Freed => it.troubles.retain(|&it| it != "stuck"),
                Status::Immobilised => it.troubles.push("immobile"),
                _ => {}
            }),
            Event::Lost { unit, cause } => self.change(unit, step, |it| it.loss = Some(cause)),
            _ => {}
        }
    }

    fn place(&mut self, unit: usize, step: usize, hex: Hex, facing: Facing) {
        self.change(unit, step, |it| (it.hex, it.facing) = (hex, facing));
    }

    fn change(&mut self, unit: usize, step: usize, change: impl FnOnce(&mut Figure)) {
        let mech = &mut self.mechs[unit];
        change(&mut mech.figure);
        mech.token.set(step, mech.figure.token());
        mech.sheet.set(step, mech.figure.sheet());
    }

    fn mark(&mut self, unit: usize, step: usize, line: &Markup) {
        let side = self.mechs[unit].figure.entrant.side;
        self.fresh_marks
            .push((step, html! { g class=(colour(side)) { (line) } }));
    }

    fn clear_marks(&mut self, until: Option<usize>) {
        self.marks.extend(
            self.fresh_marks
                .drain(..)
                .map(|(from, mark)| during(from, until, &mark)),
        );
    }
}
