//! A game told for people: turn by turn, every roll beside its target number.

mod combined_arms;
mod damage;
mod drawing;
mod rolls;
mod words;

use std::fmt::Write;

pub(crate) use self::combined_arms::critical_text;
pub(crate) use self::damage::loss_text;
use crate::base::text::one_line;
use crate::mech::board::{Facing, Hex, Map};
use crate::mech::game::{Entrant, Event, Phase};
use crate::mech::rules::{Location, Rules};

/// The whole game, with a map after each turn's movement.
pub(crate) fn narrate(events: &[Event]) -> String {
    let (mut narrator, mut text) = (Narrator::default(), String::new());
    let mut last_phase = None;
    for event in events {
        if let Event::Phase { phase } = *event
            && last_phase.replace(phase) == Some(Phase::Movement)
        {
            text += &narrator.draw(false);
        }
        let told = narrator.tell(event);
        if !told.is_empty() {
            let gap = if matches!(event, Event::Turn { .. } | Event::Outcome { .. }) {
                "\n"
            } else {
                ""
            };
            let _ = writeln!(text, "{gap}{told}");
        }
        if let Event::Start { .. } = event {
            text += &narrator.draw(true);
        }
    }
    text
}

/// Follows a game from its start, and puts one event at a time into words.
#[derive(Default)]
pub(crate) struct Narrator {
    setting: Option<(Rules, Map)>,
    units: Vec<NarratedUnit>,
    /// It is named when the first thing happens in it.
    phase: Option<Phase>,
}

struct NarratedUnit {
    entrant: Entrant,
    /// `A1` and so on.
    tag: String,
    /// `None` until it arrives, and once it is lost.
    place: Option<(Hex, Facing)>,
}

impl Narrator {
    /// The lines for an event, indented; empty for one that is not worth a line.
    pub fn tell(&mut self, event: &Event) -> String {
        self.follow(event);
        let (depth, text) = self.words(event);
        let heading = self
            .phase
            .take_if(|_| !text.is_empty())
            .filter(|_| depth > 1);
        match (heading, text.is_empty()) {
            (_, true) => text,
            (Some(phase), _) => format!("  {phase:?} phase\n{}{text}", "  ".repeat(depth)),
            (None, _) => format!("{}{text}", "  ".repeat(depth)),
        }
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Start {
                rules,
                ref map,
                ref units,
            } => {
                self.setting = Some((rules, map.clone()));
                let narrated = |(unit, entrant): (usize, &Entrant)| {
                    let rank = units[..=unit]
                        .iter()
                        .filter(|other| other.side == entrant.side)
                        .count();
                    let tag = format!("{}{rank}", entrant.side.letter().to_uppercase());
                    NarratedUnit {
                        entrant: entrant.clone(),
                        tag,
                        place: (entrant.arrives == 0).then_some((entrant.hex, entrant.facing)),
                    }
                };
                self.units = units.iter().enumerate().map(narrated).collect();
            }
            Event::Phase { phase } => self.phase = Some(phase),
            Event::Ground { hex, tile, .. } => self
                .setting
                .iter_mut()
                .for_each(|(_, map)| *map.tile_mut(hex) = tile),
            Event::Move {
                unit, to, facing, ..
            }
            | Event::Arrive {
                unit,
                hex: to,
                facing,
            } => self.units[unit].place = Some((to, facing)),
            Event::Fall { unit, facing, .. } => {
                let place = &mut self.units[unit].place;
                *place = place.map(|(hex, _)| (hex, facing));
            }
            Event::Displaced { unit, to, .. } => {
                let place = &mut self.units[unit].place;
                *place = to.zip(place.map(|(_, facing)| facing));
            }
            Event::Lost { unit, .. } => self.units[unit].place = None,
            _ => {}
        }
    }

    /// `A1 Hunchback HBK-4G`.
    fn name(&self, unit: usize) -> String {
        format!(
            "{} {}",
            self.units[unit].tag,
            one_line(&self.units[unit].entrant.name)
        )
    }

    fn label(&self, unit: usize, location: Location) -> &'static str {
        location.label(self.units[unit].entrant.quad)
    }

    /// How a unit differs from a fresh one that is there from the start.
    fn starting_state(&self, unit: usize) -> Vec<String> {
        let it = &self.units[unit].entrant;
        let gone = (it.structure.locations.iter().copied())
            .filter(|&at| it.structure[at] == 0)
            .map(|at| format!("no {}", self.label(unit, at)));
        let hits = it
            .hits
            .iter()
            .map(|hit| format!("{} hit in {}", hit.name, self.label(unit, hit.location)));
        let flooded = it
            .flooded
            .iter()
            .map(|&at| format!("{} flooded", self.label(unit, at)));
        let others = [
            (it.heat > 0).then(|| format!("heat {}", it.heat)),
            (it.wounds > 0).then(|| format!("wounds {}", it.wounds)),
            it.prone.then(|| "prone".to_owned()),
            (it.elevation > 0).then(|| format!("at elevation {}", it.elevation)),
            (it.arrives > 0).then(|| format!("arrives in turn {}", it.arrives)),
            it.network.map(|_| "in a C3 network".to_owned()),
            it.withdraws
                .map(|edge| format!("withdraws to {edge} once crippled")),
        ];
        gone.chain(hits)
            .chain(flooded)
            .chain(others.into_iter().flatten())
            .collect()
    }

    fn introduce(&self, rules: Rules, map: &Map) -> String {
        let (initial, rest) = rules.set.name.split_at(1);
        let mut text = format!(
            "{}{rest} rules: an attack must {} its target number. Map {}.",
            initial.to_uppercase(),
            if rules.set.must_beat_target_number {
                "beat"
            } else {
                "meet"
            },
            map.describe()
        );
        for (unit, NarratedUnit { entrant, .. }) in self.units.iter().enumerate() {
            let Entrant {
                tons,
                skill,
                hex,
                facing,
                ..
            } = entrant;
            let _ = write!(
                text,
                "\n  {}, {tons} t, skill {skill}, at {hex} facing {facing}",
                self.name(unit)
            );
            text.extend(self.starting_state(unit).iter().map(|it| format!("; {it}")));
        }
        text
    }
}
