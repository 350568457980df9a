//! A game told for people: turn by turn, every roll beside its target number.

use std::fmt::Write;

use super::event::{Check, Entrant, Event, Phase, Status, Stride};
use super::hex::{Facing, Hex};
use super::location::{Location, Table};
use super::map::Map;
use super::order::{Blow, Gait, Step};
use super::record::Loss;
use super::roll::{Modifier, Roll};
use super::rules::{RuleSet, Rules};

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
    cast: Vec<Actor>,
    /// It is named when the first thing happens in it.
    phase: Option<Phase>,
}

struct Actor {
    entrant: Entrant,
    /// `A1` and so on.
    tag: String,
    /// `None` once it is lost.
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
                let actor = |(unit, entrant): (usize, &Entrant)| {
                    let rank = units[..=unit]
                        .iter()
                        .filter(|other| other.side == entrant.side)
                        .count();
                    let tag = format!("{}{rank}", entrant.side.letter().to_uppercase());
                    Actor {
                        entrant: entrant.clone(),
                        tag,
                        place: Some((entrant.hex, entrant.facing)),
                    }
                };
                self.cast = units.iter().enumerate().map(actor).collect();
            }
            Event::Phase { phase } => self.phase = Some(phase),
            Event::Move {
                unit, to, facing, ..
            } => self.cast[unit].place = Some((to, facing)),
            Event::Fall { unit, facing, .. } => {
                let place = &mut self.cast[unit].place;
                *place = place.map(|(hex, _)| (hex, facing));
            }
            Event::Displaced { unit, to, .. } => {
                let place = &mut self.cast[unit].place;
                *place = to.zip(place.map(|(_, facing)| facing));
            }
            Event::Lost { unit, .. } => self.cast[unit].place = None,
            _ => {}
        }
    }

    /// `A1 Hunchback HBK-4G`.
    fn name(&self, unit: usize) -> String {
        format!("{} {}", self.cast[unit].tag, self.cast[unit].entrant.name)
    }

    fn label(&self, unit: usize, location: Location) -> &'static str {
        location.label(self.cast[unit].entrant.quad)
    }

    /// How deep to indent, and the text.
    fn words(&self, event: &Event) -> (usize, String) {
        let tag = |unit: usize| &self.cast[unit].tag;
        match *event {
            Event::Start { rules, ref map, .. } => (0, self.introduce(rules, map)),
            Event::Turn { turn } => (0, format!("Turn {turn}")),
            Event::Initiative { a, b } => {
                let result = match a.cmp(&b) {
                    std::cmp::Ordering::Less => "B wins",
                    std::cmp::Ordering::Equal => "a tie",
                    std::cmp::Ordering::Greater => "A wins",
                };
                (1, format!("Initiative: A rolls {a}, B rolls {b}: {result}"))
            }
            Event::Phase { .. } | Event::Ammunition { left: 1.., .. } => (0, String::new()),
            Event::Move {
                unit,
                gait: Gait::Still,
                to,
                facing,
                ..
            } => (
                2,
                format!("{} stays at {to}, facing {facing}", self.name(unit)),
            ),
            Event::Move {
                unit,
                gait,
                mp,
                from,
                ref path,
                cost,
                to,
                facing,
                hexes,
            } => {
                let verb = ["", "walks", "runs", "jumps"][gait as usize];
                let way = if gait == Gait::Jump {
                    String::new()
                } else {
                    steps(path)
                };
                let moved = count(hexes.into(), "hex", "hexes");
                (
                    2,
                    format!(
                        "{} {verb} {from} to {to}, facing {facing}: {cost} of {mp} MP, {moved}{way}",
                        self.name(unit)
                    ),
                )
            }
            Event::Rise { unit, cost, mp, .. } => {
                (2, format!("{} gets up: {cost} of {mp} MP", self.name(unit)))
            }
            Event::Ram { unit, target, blow } => (
                3,
                format!(
                    "{} declares a {} on {}",
                    tag(unit),
                    blow_name(blow),
                    tag(target)
                ),
            ),
            Event::Stance {
                unit,
                twist,
                flipped,
            } => {
                let twist = [Some("twists left"), None, Some("twists right")][(twist + 1) as usize];
                let deeds: Vec<&str> = twist
                    .into_iter()
                    .chain(flipped.then_some("flips its arms"))
                    .collect();
                (2, format!("{} {}", tag(unit), deeds.join(" and ")))
            }
            Event::Ammunition { unit, bin, .. } => {
                let bin = &self.cast[unit].entrant.bins[bin];
                (
                    2,
                    format!(
                        "{} empties its {} in {}",
                        tag(unit),
                        bin.name,
                        self.label(unit, bin.location)
                    ),
                )
            }
            Event::Fire {
                unit,
                target,
                weapon,
                ref mode,
                aim,
                range,
                ref roll,
                ..
            } => {
                let weapon = &self.cast[unit].entrant.weapons[weapon];
                let mode = if mode.is_empty() {
                    String::new()
                } else {
                    format!(", {mode}")
                };
                let aim = aim.map_or(String::new(), |at| {
                    format!(", aimed at {}", self.label(target, at))
                });
                let at = self.label(unit, weapon.location);
                (
                    2,
                    format!(
                        "{} fires {} ({at}{mode}) at {}, range {range}{aim}: {}",
                        tag(unit),
                        weapon.name,
                        tag(target),
                        self.attack(roll)
                    ),
                )
            }
            Event::Strike {
                unit,
                target,
                blow,
                limb,
                ref roll,
            } => {
                let limb = limb.map_or(String::new(), |limb| {
                    format!(" ({})", self.label(unit, limb))
                });
                (
                    2,
                    format!(
                        "{} tries a {}{limb} on {}: {}",
                        tag(unit),
                        blow_name(blow),
                        tag(target),
                        self.attack(roll)
                    ),
                )
            }
            Event::Intercept { unit, roll, .. } => {
                let result = roll.map_or(String::new(), |roll| {
                    format!(": needs 3 or less, rolls {roll}")
                });
                (
                    3,
                    format!("{}'s anti-missile system fires{result}", tag(unit)),
                )
            }
            Event::Cluster {
                size,
                roll,
                ref modifiers,
                hits,
                ..
            } => {
                let modifiers = if modifiers.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", sum(modifiers, true))
                };
                (
                    3,
                    format!("cluster roll {roll}{modifiers}: {hits} of {size} land"),
                )
            }
            Event::Hit {
                unit,
                table,
                flank,
                roll,
                location,
                damage,
                covered,
            } => {
                let table = match table {
                    Table::Full => "",
                    Table::Punch => " punch",
                    Table::Kick => " kick",
                };
                let roll = roll.map_or("aimed".to_owned(), |roll| {
                    format!("{}{table} roll {roll}", flank.name())
                });
                let cover = if covered {
                    ", which is behind cover"
                } else {
                    ""
                };
                (
                    3,
                    format!(
                        "{roll}: {damage} to {}'s {}{cover}",
                        tag(unit),
                        self.label(unit, location)
                    ),
                )
            }
            Event::Damage {
                unit,
                location,
                rear,
                armour,
                structure,
                armour_left,
                structure_left,
            } => {
                let losses = [
                    ("armour", armour, armour_left),
                    ("structure", structure, structure_left),
                ];
                let losses = losses.iter().filter(|loss| loss.1 > 0);
                let losses: Vec<String> = losses
                    .map(|(what, lost, left)| format!("{what} {} to {left}", lost + left))
                    .collect();
                let text = format!(
                    "{}{} {}",
                    self.label(unit, location),
                    if rear { " rear" } else { "" },
                    losses.join(", ")
                );
                (
                    4,
                    if losses.is_empty() {
                        String::new()
                    } else {
                        text
                    },
                )
            }
            Event::CriticalRoll {
                unit,
                location,
                roll,
                slots,
                blown_off,
            } => {
                let result = if blown_off {
                    "blown off".to_owned()
                } else {
                    count(slots.into(), "slot", "slots")
                };
                (
                    4,
                    format!(
                        "critical roll on {}: needs 8, rolls {roll}: {result}",
                        self.label(unit, location)
                    ),
                )
            }
            Event::Critical {
                unit,
                location,
                ref part,
            } => (
                5,
                format!("{part} in {} is hit", self.label(unit, location)),
            ),
            Event::Explosion {
                unit,
                ref part,
                damage,
                ..
            } => (4, format!("{}'s {part} explodes for {damage}", tag(unit))),
            Event::LocationLost {
                unit,
                location,
                flooded,
            } => (
                4,
                format!(
                    "{}'s {} {}",
                    tag(unit),
                    self.label(unit, location),
                    if flooded { "floods" } else { "is destroyed" }
                ),
            ),
            Event::Check {
                unit,
                check,
                cause,
                ref roll,
            } => (3, format!("{} {}", tag(unit), checked(check, cause, roll))),
            Event::Fall {
                unit,
                levels,
                roll,
                facing,
                damage,
            } => {
                let height = if levels > 0 {
                    format!(" {}", count(levels.into(), "level", "levels"))
                } else {
                    String::new()
                };
                let roll = roll.map_or(String::new(), |roll| format!(" (roll {roll})"));
                (
                    3,
                    format!(
                        "{} falls{height}, facing {facing}{roll}, for {damage} damage",
                        tag(unit)
                    ),
                )
            }
            Event::Displaced {
                unit,
                from,
                to: Some(to),
            } => (3, format!("{} is carried from {from} to {to}", tag(unit))),
            Event::Displaced {
                unit,
                from,
                to: None,
            } => (3, format!("{} leaves the map at {from}", tag(unit))),
            Event::Wound {
                unit,
                cause,
                wounds,
            } => (
                3,
                format!("{}'s pilot takes wound {wounds} from {cause}", tag(unit)),
            ),
            Event::Status { unit, status } => (3, format!("{}{}", tag(unit), status_text(status))),
            Event::Heated { unit, heat } => (3, format!("{} takes {heat} heat", tag(unit))),
            Event::Heat {
                unit,
                before,
                movement,
                weapons,
                engine,
                stealth,
                outside,
                sinks,
                heat,
            } => {
                let sources = [
                    (movement, "movement"),
                    (weapons, "weapons"),
                    (engine, "engine"),
                    (stealth, "stealth"),
                    (outside, "enemy"),
                ];
                let sources = sources.iter().filter(|source| source.0 > 0);
                let sources = sources.fold(String::new(), |text, (points, name)| {
                    format!("{text} + {points} {name}")
                });
                (
                    2,
                    format!(
                        "{} is at heat {heat}: {before}{sources} - {sinks} sinks",
                        tag(unit)
                    ),
                )
            }
            Event::Lost { unit, cause } => (
                3,
                format!("{} is lost: {}", self.name(unit), loss_text(cause)),
            ),
            Event::Outcome {
                winner,
                timeout,
                turns,
            } => {
                let result = match winner {
                    Some(side) => format!("Side {} wins", side.letter().to_uppercase()),
                    None if timeout => "A draw: time runs out".to_owned(),
                    None => "A draw: both sides are lost".to_owned(),
                };
                (
                    0,
                    format!("{result} after {}.", count(turns, "turn", "turns")),
                )
            }
        }
    }

    fn introduce(&self, rules: Rules, map: &Map) -> String {
        let set = match rules.set {
            RuleSet::Primer => "Primer rules: an attack must beat its target number.",
            RuleSet::Standard => "Standard rules: an attack must meet its target number.",
        };
        let mut text = format!("{set} Map {}.", map.describe());
        for (unit, Actor { entrant, .. }) in self.cast.iter().enumerate() {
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
        }
        text
    }

    fn attack(&self, roll: &Roll) -> String {
        let is_primer = self
            .setting
            .as_ref()
            .is_some_and(|(rules, _)| rules.set == RuleSet::Primer);
        let need = if is_primer { "must beat" } else { "needs" };
        format!(
            "{}: {}",
            rolled(need, roll),
            if roll.success { "hit" } else { "miss" }
        )
    }

    /// The map as text: all of it, or only the part where the mechs are.
    pub fn draw(&self, whole: bool) -> String {
        const MARGIN: u8 = 1;
        let Some((_, map)) = &self.setting else {
            return String::new();
        };
        let span = |size: u8, of: fn(Hex) -> u8| {
            let places = self
                .cast
                .iter()
                .filter_map(|actor| Some(of(actor.place?.0)));
            match places.clone().min().zip(places.max()) {
                Some((low, high)) if !whole => {
                    low.saturating_sub(MARGIN)..size.min(high + MARGIN + 1)
                }
                _ => 0..size,
            }
        };
        let (columns, rows) = (
            span(map.width(), |hex| hex.x),
            span(map.height(), |hex| hex.y),
        );
        let cell = |hex: Hex| {
            let standing = self
                .cast
                .iter()
                .find_map(|actor| Some((actor, actor.place.filter(|place| place.0 == hex)?.1)));
            let tile = map.tile(hex);
            match standing {
                Some((actor, facing)) => format!(
                    "{}{}",
                    actor.tag,
                    ['↑', '↗', '↘', '↓', '↙', '↖'][facing as usize]
                ),
                None => tile
                    .to_string()
                    .split_inclusive('=')
                    .next()
                    .unwrap_or("")
                    .to_owned(),
            }
        };
        let line = |label: String, cells: &mut dyn Iterator<Item = String>| {
            let cells = cells.fold(format!("    {label:3}"), |line, cell| {
                format!("{line}{cell:^4}")
            });
            format!("{}\n", cells.trim_end())
        };
        let mut text = line(
            String::new(),
            &mut columns.clone().map(|x| format!("{:02}", x + 1)),
        );
        for (y, low) in rows.flat_map(|y| [(y, 0), (y, 1)]) {
            let mut cells = columns.clone().map(|x| {
                if x % 2 == low {
                    cell(Hex::new(x, y))
                } else {
                    String::new()
                }
            });
            text += &line(
                if low == 0 {
                    format!("{:02}", y + 1)
                } else {
                    String::new()
                },
                &mut cells,
            );
        }
        if whole {
            text += "    A number is the level; w light and W heavy woods, r rough, b rubble, ~ water and its depth,\n";
            text += "    p pavement, = road, # impassable.\n";
        }
        text
    }
}

fn count(number: u16, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// ` (0815, left, 0714 for 2)`.
fn steps(path: &[Stride]) -> String {
    let word = |stride: &Stride| {
        let cost = if stride.cost > 1 {
            format!(" for {}", stride.cost)
        } else {
            String::new()
        };
        match stride.step {
            Step::TurnLeft => "left".to_owned(),
            Step::TurnRight => "right".to_owned(),
            Step::DropProne => "drops prone".to_owned(),
            step if step.is_backward() => format!("back {}{cost}", stride.hex),
            _ => format!("{}{cost}", stride.hex),
        }
    };
    let words: Vec<String> = path.iter().map(word).collect();
    if words.is_empty() {
        String::new()
    } else {
        format!(" ({})", words.join(", "))
    }
}

/// `gunnery 4, range +2`.
fn sum(modifiers: &[Modifier], all_signed: bool) -> String {
    let term = |(place, Modifier { reason, value }): (usize, &Modifier)| match place {
        0 if !all_signed => format!("{reason} {value}"),
        _ => format!("{reason} {value:+}"),
    };
    modifiers
        .iter()
        .enumerate()
        .map(term)
        .collect::<Vec<_>>()
        .join(", ")
}

fn rolled(need: &str, roll: &Roll) -> String {
    let reasons = match roll.modifiers.len() {
        0 | 1 => String::new(),
        _ => format!(" ({})", sum(&roll.modifiers, false)),
    };
    let dice = roll
        .roll
        .map_or("cannot roll".to_owned(), |dice| format!("rolls {dice}"));
    format!("{need} {}{reasons}, {dice}", roll.target_number)
}

fn checked(check: Check, cause: &str, roll: &Roll) -> String {
    let (purpose, need) = match check {
        Check::Piloting => (format!("makes a piloting roll for {cause}"), "needs"),
        Check::Brace => ("braces for the fall".to_owned(), "needs"),
        Check::Consciousness => (format!("makes a consciousness roll for {cause}"), "needs"),
        Check::Shutdown => ("tries to avoid a shutdown".to_owned(), "needs"),
        Check::Restart => ("tries to restart".to_owned(), "needs"),
        Check::Ammunition => ("tries to avoid an ammunition explosion".to_owned(), "needs"),
        Check::Masc => ("engages MASC".to_owned(), "needs"),
        Check::Unjam => ("tries to clear a jam".to_owned(), "needs"),
        Check::Aim => (
            "is hit by an aimed shot".to_owned(),
            "the mark needs up to 8 and at least",
        ),
        Check::Seal => ("is damaged under water".to_owned(), "floods on"),
        Check::Vent => (
            "vents the blast through CASE II".to_owned(),
            "no critical hit on",
        ),
    };
    format!(
        "{purpose}: {}: {}",
        rolled(need, roll),
        if roll.success { "passed" } else { "failed" }
    )
}

fn blow_name(blow: Blow) -> &'static str {
    match blow {
        Blow::Punch => "punch",
        Blow::Kick => "kick",
        Blow::Hatchet => "hatchet blow",
        Blow::Sword => "sword blow",
        Blow::Push => "push",
        Blow::Charge => "charge",
        Blow::DeathFromAbove => "death from above",
    }
}

fn status_text(status: Status) -> &'static str {
    match status {
        Status::ShutDown => " shuts down",
        Status::Restarted => " restarts",
        Status::Unconscious => "'s pilot passes out",
        Status::Awake => "'s pilot wakes",
        Status::Jammed => "'s weapon jams",
        Status::NarcAttached => " has a Narc pod attached",
        Status::StealthOn => " switches its stealth armour on",
        Status::StealthOff => " switches its stealth armour off",
    }
}

fn loss_text(loss: Loss) -> &'static str {
    match loss {
        Loss::Head => "its head or cockpit is destroyed",
        Loss::CentreTorso => "its centre torso is destroyed",
        Loss::Engine => "its engine is destroyed",
        Loss::Ammunition => "an explosion tears it apart",
        Loss::Pilot => "its pilot is dead",
        Loss::Flooded => "it is flooded",
        Loss::OffMap => "it is forced off the map",
        Loss::Crushed => "it has nowhere to be driven",
        Loss::Crippled => "it is crippled",
    }
}
