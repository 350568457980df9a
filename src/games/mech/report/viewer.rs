//! A BattleTech game as a hex map with its mechs, paths and lines of fire, and their damage.

use maud::{Markup, html};

use super::drawing::{centre, corners, ground, line_of_fire, lowest_level, points, terrain};
use super::figure::Figure;
use crate::base::game::Side;
use crate::mech::{
    Event, Facing, Gait, Hex, Loss, Narrator, Status, Step, critical_text, loss_text,
};
use crate::report::ReplayedGame;
use crate::report::html::Colour;
use crate::report::html::viewer::{Entry, Frames, Scene, Track, during};

/// One mech, and how it has looked so far.
struct MechTrack {
    figure: Figure,
    token: Track,
    sheet: Track,
    has_jammed_turret: bool,
    has_locked_turret: bool,
    /// How it was lost, for the last step.
    fate: Option<String>,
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
    scenes: Vec<Scene>,
    turn: u16,
    /// The unit whose attack is being resolved, and its weapon or blow.
    attack: Option<(usize, String)>,
}

pub fn frames(replayed: &ReplayedGame) -> Frames {
    let (events, names) = (replayed.replay.events::<Event>(), replayed.names());
    let (mut narrator, mut builder) = (Narrator::default(), FrameBuilder::default());
    let mut log: Vec<Entry> = Vec::new();
    for event in events {
        let mut text = narrator.tell(event);
        if let Event::Outcome { winner, .. } = event {
            if let Some(side) = *winner {
                let letter = format!("Side {}", side.letter().to_uppercase());
                text = text.replacen(&letter, &format!("{} ({letter})", names[side]), 1);
            }
            text.extend(
                builder
                    .mechs
                    .iter()
                    .filter_map(|it| Some(format!("\n{}", it.fate.as_ref()?))),
            );
        }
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
        builder.scenes.resize(log.len().max(1), Scene::default());
        builder.follow(event, log.len().saturating_sub(1));
    }
    builder.clear_marks(None);
    let Some(Event::Start { map, .. }) = events.first() else {
        unreachable!("a game begins with its start");
    };
    let (width, height) = corners(map);
    let stage = html! { .field {
        svg.map viewBox={ "0 0 " (width) " " (height) } {
            (terrain(map))
            @for change in &builder.changes { (change) }
            g.marks { @for mark in &builder.marks { (mark) } }
            @for mech in &builder.mechs { g class=(colour(mech.figure.entrant.side)) { (mech.token.draw()) } }
        }
        .sheets { @for MechTrack { figure, sheet, .. } in &builder.mechs {
            figure class=(colour(figure.entrant.side)) {
                figcaption title=(names[figure.entrant.side]) { b { (figure.tag) } " " (figure.entrant.name) }
                svg viewBox="0 0 120 132" { (sheet.draw()) }
            }
        } }
    }
    p.note { "Each location shows its armour (front/rear) over its structure, and a dot for each critical hit; blue is flooded. A dashed line of fire missed." } };
    Frames {
        stage,
        log,
        scenes: builder.scenes,
    }
}

fn colour(side: Side) -> String {
    Colour::Player(side as usize).class()
}

impl FrameBuilder {
    fn follow(&mut self, event: &Event, step: usize) {
        self.note_attack(event);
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
                        has_jammed_turret: false,
                        has_locked_turret: false,
                        fate: None,
                    });
                    self.change(index, step, |_| {});
                }
            }
            Event::Phase { .. } => self.attack = None,
            Event::Turn { turn } => {
                self.turn = turn;
                self.clear_marks(Some(step));
                let kept: Vec<i8> = self
                    .mechs
                    .iter()
                    .map(|it| (it.has_jammed_turret || it.has_locked_turret).into())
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
                self.scenes[step].points.extend(hexes.clone().map(centre));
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
                [unit, target]
                    .into_iter()
                    .for_each(|it| self.involve(it, step));
                let ends = [unit, target].map(|it| self.mechs[it].figure.hex);
                self.mark(unit, step, &line_of_fire(ends, roll.success));
            }
            Event::FireAtHex {
                unit,
                hex,
                ref roll,
                ..
            } => {
                self.involve(unit, step);
                self.scenes[step].points.push(centre(hex));
                let ends = [self.mechs[unit].figure.hex, hex];
                self.mark(unit, step, &line_of_fire(ends, roll.success));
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
                location,
                ..
            } => {
                self.mechs[unit].has_jammed_turret |= effect.jams_the_turret();
                self.mechs[unit].has_locked_turret |= effect.locks_the_turret();
                self.change(unit, step, |it| {
                    it.hits.push((location, critical_text(effect).to_owned()))
                });
            }
            Event::Critical {
                unit,
                location,
                ref part,
            } if !self.mechs[unit].figure.entrant.motive.is_vehicle() => {
                self.change(unit, step, |it| it.hits.push((location, part.clone())))
            }
            Event::LocationLost {
                unit,
                location,
                flooded: true,
            } => self.change(unit, step, |it| it.flooded.push(location)),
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
            } => self.mechs[unit].has_jammed_turret = false,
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
            Event::Lost { unit, cause } => {
                self.change(unit, step, |it| it.loss = Some(cause));
                self.mechs[unit].fate = Some(self.fate(unit, cause));
            }
            Event::Outcome { .. } => {
                let is_lost = |it: &usize| self.mechs[*it].figure.loss.is_some();
                self.scenes[step].units = (0..self.mechs.len()).filter(is_lost).collect();
            }
            _ => {}
        }
    }

    fn note_attack(&mut self, event: &Event) {
        match *event {
            Event::Fire { unit, weapon, .. } => {
                self.attack = Some((
                    unit,
                    self.mechs[unit].figure.entrant.weapons[weapon]
                        .name
                        .to_string(),
                ))
            }
            Event::Strike { unit, .. } => self.attack = Some((unit, "blow".to_owned())),
            Event::FireAtHex { .. } | Event::Fall { .. } | Event::Heat { .. } => self.attack = None,
            _ => {}
        }
    }

    fn fate(&self, unit: usize, cause: Loss) -> String {
        let figure = &self.mechs[unit].figure;
        let attack = self
            .attack
            .as_ref()
            .filter(|it| it.0 != unit && cause != Loss::Crippled);
        let by = attack
            .map(|(attacker, with)| format!(" to {}'s {with}", self.mechs[*attacker].figure.tag));
        format!(
            "  {} {} was lost in turn {}{}: {}. {}",
            figure.tag,
            figure.entrant.name,
            self.turn,
            by.unwrap_or_default(),
            loss_text(cause),
            figure.damage()
        )
    }

    /// Makes a unit part of a step's scene.
    fn involve(&mut self, unit: usize, step: usize) {
        let (scene, figure) = (&mut self.scenes[step], &self.mechs[unit].figure);
        scene
            .points
            .extend(figure.has_arrived.then(|| centre(figure.hex)));
        if !scene.units.contains(&unit) {
            scene.units.push(unit);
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
        self.involve(unit, step);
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
