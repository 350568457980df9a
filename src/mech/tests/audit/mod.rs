//! Whole games, checked from their events alone by a second, plain reading of the rules.

mod armour;
mod attacks;
mod combined_arms;
mod damage;
mod games;
mod movement;
mod random_agent;
mod sheet;
mod support;

use self::attacks::Blows;
pub use self::random_agent::{RandomAgent, RandomTactic};
use self::sheet::Sheet;
use crate::base::game::Side;
use crate::mech::board::{Gait, Map};
use crate::mech::design::{Design, Engine};
use crate::mech::game::{Check, Event, Phase, Record, Status, UnitRecord};
use crate::mech::rules::{Location, Locations, Roll, Rules, Victory};
use crate::mech::unit::Loss;

/// The condition that failed, and its line.
type Verdict = Result<(), String>;

macro_rules! ensure {
    ($condition:expr) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!(
                "{}:{}: {}",
                file!(),
                line!(),
                stringify!($condition)
            ));
        }
    };
}
use ensure;

/// Changes the first event that fits a pattern, and says whether this is it.
macro_rules! forgery {
    ($pattern:pat => $change:expr) => {
        |event| {
            let $pattern = event else { return false };
            $change;
            true
        }
    };
}
use forgery;

struct Auditor<'a> {
    rules: Rules,
    /// By name, so that the audit does not share the referee's table of differences.
    is_primer: bool,
    is_core: bool,
    map: &'a Map,
    turn: u16,
    phase: Phase,
    sheets: Vec<Sheet<'a>>,
    /// As the phase began, which is when attacks are declared.
    before: Vec<Sheet<'a>>,
    blows: Blows,
}

fn audit(designs: &[&Design], events: &[Event], record: &Record) -> Verdict {
    let [Event::Start { rules, map, units }, rest @ ..] = events else {
        return Err("the game has no start".to_owned());
    };
    let sheets = units
        .iter()
        .zip(designs)
        .map(|(unit, design)| Sheet::new(design, unit, rules.set));
    let mut auditor = Auditor {
        rules: *rules,
        is_primer: rules.set.name == "primer",
        is_core: rules.set.name == "core",
        map,
        turn: 0,
        phase: Phase::End,
        sheets: sheets.collect(),
        before: Vec::new(),
        blows: Blows::default(),
    };
    ensure!(matches!(rest.last(), Some(Event::Outcome { .. })));
    for (place, event) in rest.iter().enumerate() {
        let verdict = auditor.follow(event, rest.get(place + 1));
        verdict.map_err(|fault| format!("{fault}, in turn {} at {event:?}", auditor.turn))?;
    }
    auditor.compare(record)
}

fn adds_up(roll: &Roll) -> Verdict {
    ensure!(roll.modifiers.iter().map(|it| it.value).sum::<i8>() == roll.target_number);
    ensure!(
        roll.roll
            .map_or(!roll.success, |dice| (1..=12).contains(&dice))
    );
    Ok(())
}

impl Auditor<'_> {
    fn follow(&mut self, event: &Event, next: Option<&Event>) -> Verdict {
        match *event {
            Event::Start { .. } => return Err("a second start".to_owned()),
            Event::Turn { turn } => {
                self.close_turn()?;
                ensure!(turn == self.turn + 1 && turn <= self.rules.max_turns);
                ensure!(self.survivors() == [true; 2]);
                self.turn = turn;
            }
            Event::Arrive { unit, hex, .. } => {
                let it = &mut self.sheets[unit];
                ensure!(std::mem::take(&mut it.arrives) == self.turn);
                it.hex = hex;
            }
            Event::Tag { .. }
            | Event::Swarm { .. }
            | Event::Shell { .. }
            | Event::Struck { .. } => self.support(event)?,
            Event::Initiative { a, b } => {
                ensure!((a == b) == matches!(next, Some(Event::Initiative { .. })));
            }
            Event::Phase { phase } => {
                self.close_phase()?;
                ensure!(phase != Phase::Reaction || self.is_primer);
                self.phase = phase;
                if matches!(phase, Phase::Fire | Phase::Physical) {
                    self.before.clone_from(&self.sheets);
                }
            }
            Event::Check {
                unit,
                check,
                cause,
                ref roll,
            } => self.check(unit, check, cause, roll, next)?,
            Event::Status { unit, status } => {
                let it = &mut self.sheets[unit];
                match status {
                    Status::ShutDown => it.tally.shutdowns += 1,
                    Status::Restarted => (it.is_running, it.held_off) = (true, 0),
                    Status::Stalled => it.is_running = false,
                    Status::CoolantPod => it.turn.flushes += 1,
                    Status::Withdrawing => it.is_withdrawing = it.home.is_some(),
                    Status::Unconscious | Status::Awake => it.is_awake = status == Status::Awake,
                    Status::StealthOn | Status::StealthOff => {
                        it.stealth_on = status == Status::StealthOn;
                    }
                    Status::Jammed
                    | Status::NarcAttached
                    | Status::ComponentArmour
                    | Status::SecondPilotTakesOver
                    | Status::CapacitorCharged
                    | Status::Interference => {}
                    _ => return Err("that is for vehicles or terrain".to_owned()),
                }
                it.turn.shuts_down |= status == Status::ShutDown;
            }
            Event::Heated { unit, heat } if self.phase == Phase::Heat => {
                self.sheets[unit].heat += u16::from(heat)
            }
            Event::Heated { unit, heat } => self.sheets[unit].turn.outside_heat += u16::from(heat),
            Event::Heat { .. } => self.balance_heat(event, next)?,
            Event::Lost { unit, cause } => {
                if let Some(killer) = self.sheets[unit].tally.last_hit_by {
                    self.sheets[usize::from(killer)].tally.kills +=
                        u8::from(cause != Loss::Withdrawn);
                }
                let it = &mut self.sheets[unit];
                ensure!(it.tally.loss.replace(cause).is_none());
                ensure!(match cause {
                    Loss::Crippled =>
                        self.rules.victory == Victory::Crippled
                            || it.home.is_some()
                            || self.is_core && it.legs()[0] == it.design.legs.count(),
                    Loss::OffMap | Loss::Crushed => !self.is_primer || it.turn.skidded,
                    Loss::Withdrawn =>
                        it.home
                            .is_some_and(|edge| edge.distance(self.map, it.hex) == 0)
                            && !it.prone
                            && (it.is_withdrawing
                                || !it.criticals.is_empty()
                                || it.wounds >= 4
                                || it.destroyed.any()),
                    Loss::Flooded if it.design.blueprint.engine == Engine::Ice =>
                        it.submerged(self.map) == Locations::ALL || it.is_wrecked(),
                    _ => it.is_wrecked(),
                });
            }
            Event::Outcome {
                winner,
                timeout,
                turns,
            } => {
                self.close_turn()?;
                let left = self.survivors();
                ensure!(turns == self.turn && timeout == (left == [true; 2]));
                ensure!(!timeout || turns == self.rules.max_turns);
                let has_won = |side: &Side| left[*side as usize] && !left[side.other() as usize];
                ensure!(winner == Side::BOTH.into_iter().find(has_won));
            }
            Event::Move { .. }
            | Event::Rise { .. }
            | Event::Ram { .. }
            | Event::Displaced { .. } => {
                self.movement(event)?;
            }
            Event::Stance { .. }
            | Event::Ammunition { .. }
            | Event::Fire { .. }
            | Event::Strike { .. }
            | Event::Intercept { .. }
            | Event::Cluster { .. } => self.attack(event)?,
            _ => self.damage(event, next)?,
        }
        Ok(())
    }

    fn survivors(&self) -> [bool; 2] {
        Side::BOTH.map(|side| {
            self.sheets
                .iter()
                .any(|it| it.side == side && it.tally.loss.is_none())
        })
    }

    fn check(
        &mut self,
        unit: usize,
        check: Check,
        cause: &str,
        roll: &Roll,
        next: Option<&Event>,
    ) -> Verdict {
        adds_up(roll)?;
        let (it, number) = (&mut self.sheets[unit], roll.target_number);
        let dice = roll.roll.map(|dice| dice as i8);
        let passes = |dice: i8| match check {
            Check::Aim if self.is_core => (4..=6).contains(&dice),
            Check::Aim => (6..=8).contains(&dice),
            Check::Seal | Check::Engine | Check::Pierce | Check::Pulse => dice < number,
            _ => dice >= number,
        };
        ensure!(it.is_alive() && roll.success == dice.is_some_and(passes));
        let by_heat =
            |levels: &[u16]| 2 + 2 * levels.iter().filter(|&&at| it.heat >= at).count() as i8;
        match check {
            Check::Piloting => {
                let lasting = [
                    "piloting",
                    "gyro",
                    "lost legs",
                    "actuators",
                    "four legs",
                    "small cockpit",
                    "equipment",
                ];
                let parts = roll
                    .modifiers
                    .iter()
                    .filter(|it| lasting.contains(&it.reason));
                let lasting: i8 = parts.map(|it| it.value).sum();
                let gyro_hits = it.out_in(Location::CentreTorso, "Gyro") as i8;
                let is_heavy_duty_landing = self.is_core
                    && cause == "landing while damaged"
                    && gyro_hits > 0
                    && it.gyro_damage() == 0
                    && !it.phase.has_rolled;
                ensure!(
                    lasting == it.piloting() + (2 - gyro_hits) * i8::from(is_heavy_duty_landing)
                );
                let wades = self.phase == Phase::Movement && it.turn.gait == Gait::Walk;
                ensure!(
                    !self.is_core
                        || match cause {
                            "standing up" => number == lasting - 1,
                            "entering water" => number == lasting && !wades,
                            "turning on pavement" | "recoil" => false,
                            _ => true,
                        }
                );
                it.phase.owes_piloting_roll = false;
                let has_power = !it.turn.shuts_down || cause == "the shutdown";
                ensure!(!it.prone && dice.is_some() == (it.is_active() && has_power));
                let falls = matches!(next, Some(Event::Fall { .. } | Event::Displaced { .. }));
                ensure!(roll.success || falls);
                it.turn.skidded |= !roll.success && cause == "turning on pavement";
                it.phase.has_rolled = true;
            }
            Check::Consciousness => {
                ensure!(number == [3, 5, 7, 10, 11][usize::from(it.wounds) - 1]);
                ensure!(
                    cause == "the second pilot"
                        || std::mem::take(&mut it.phase.owes_consciousness_roll)
                            == (cause != "waking")
                );
            }
            Check::Brace if self.is_core => {
                let others = roll.modifiers.iter().filter(|it| it.reason != "height");
                ensure!(others.map(|it| it.value).sum::<i8>() == it.skill.piloting as i8);
            }
            Check::Dodge | Check::FightOn => {
                ensure!(self.is_core && number == it.piloting());
            }
            Check::Shutdown | Check::Restart if it.heat >= 30 => {
                ensure!(!roll.success);
            }
            Check::Shutdown | Check::Restart => {
                ensure!(number == by_heat(&[14, 18, 22, 26]) && dice.is_some() == it.is_awake);
            }
            Check::Ammunition | Check::Inferno => {
                let levels: &[u16] = if check == Check::Inferno {
                    &[10, 14, 19, 23, 28]
                } else {
                    &[19, 23, 28]
                };
                ensure!(
                    it.heat >= levels[0] && (number == by_heat(levels) || it.turn.has_cooked_off)
                );
                ensure!(roll.success != matches!(next, Some(Event::Explosion { .. })));
                it.tally.heat_ammo_explosions +=
                    u16::from(!roll.success && !it.turn.has_cooked_off);
                it.turn.has_cooked_off |= !roll.success;
            }
            Check::Masc | Check::Supercharger => {
                let is_first = it.turn.boosters == 0 && !it.turn.booster_failed;
                it.turn.booster_failed |= !roll.success;
                it.turn.boosters = (2 - u8::from(is_first)) * u8::from(!it.turn.booster_failed);
            }
            Check::RadicalHeatSinks => it.turn.flushes += 1,
            Check::Engine => {
                ensure!(
                    !it.design.blueprint.engine.is_fusion()
                        && number == [10, 7][usize::from(it.out("Engine")) - 1]
                );
                it.engine_has_burst = !roll.success;
            }
            Check::Stall => {
                ensure!(
                    it.design.blueprint.engine == Engine::Ice && number == it.skill.piloting as i8
                );
                if !roll.success {
                    it.held_off = u8::MAX;
                }
            }
            Check::Pulse if dice.is_some_and(|dice| dice >= number + 2) => {
                it.held_off = it.held_off.max(2)
            }
            Check::Pierce | Check::Reactive if !roll.success => {
                let is_torso =
                    matches!(next, Some(Event::Damage { location, .. }) if location.is_torso());
                it.phase.direct_losses = 1 + u8::from(check == Check::Reactive && is_torso);
            }
            _ => {}
        }
        Ok(())
    }

    fn balance_heat(&mut self, event: &Event, next: Option<&Event>) -> Verdict {
        let Event::Heat {
            unit,
            before,
            movement,
            weapons,
            engine,
            stealth,
            gear,
            outside,
            sinks,
            heat,
        } = *event
        else {
            return Ok(());
        };
        let it = &mut self.sheets[unit];
        let gait = it.movement_heat(self.is_primer);
        ensure!(
            before == it.heat
                && movement == u16::from(gait + it.turn.tries_to_stand * u8::from(!self.is_core))
        );
        ensure!(weapons == it.turn.weapon_heat && outside == it.turn.outside_heat.min(15));
        ensure!(
            engine
                == 5 * u16::from(it.out("Engine"))
                    * u16::from(it.is_running && it.design.blueprint.engine.is_fusion())
        );
        ensure!(stealth == 0 || [6, 10, 16].contains(&stealth) && it.stealth_on);
        let may_warm = [
            "PPC Capacitor",
            "Radical Heat Sink System",
            "Nova CEWS",
            "Large Vibroblade",
        ]
        .iter()
        .any(|name| it.slots_of(name)[0] > 0);
        ensure!(gear == 0 || may_warm || it.turn.lost_a_bin);
        ensure!(it.cooling(self.map).contains(&sinks));
        ensure!(
            heat == (before + movement + weapons + engine + stealth + gear + outside)
                .saturating_sub(sinks)
        );
        it.held_off = it.held_off.saturating_sub(1);
        let reactor = [Check::Restart, Check::Shutdown][usize::from(it.is_running)];
        ensure!(
            (heat >= 14 && it.held_off == 0)
                == matches!(next, Some(Event::Check { check, .. }) if *check == reactor)
        );
        ensure!(!std::mem::replace(&mut it.turn.has_cooled, true));
        (it.heat, it.tally.heat_peak) = (heat, it.tally.heat_peak.max(heat));
        Ok(())
    }

    fn close_phase(&mut self) -> Verdict {
        self.all_damage_is_dealt()?;
        for (unit, it) in self
            .sheets
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_alive())
        {
            let mut others = self.sheets[..unit].iter().filter(|other| other.is_alive());
            ensure!(self.map.contains(it.hex) && !self.map.tile(it.hex).impassable);
            ensure!(others.all(|other| other.hex != it.hex));
            ensure!(!it.is_wrecked());
            ensure!(
                Location::ALL
                    .iter()
                    .all(|&at| (it.structure[at] == 0) == it.destroyed.has(at))
            );
            ensure!(it.prone || it.gyro_damage() < 2);
            ensure!(
                !it.phase.owes_consciousness_roll && (it.prone || !it.phase.owes_piloting_roll)
            );
            ensure!(it.prone || it.phase.damage < 20 || it.phase.has_rolled);
            ensure!(it.prone || !it.phase.lost_a_leg || self.phase == Phase::Movement);
            ensure!(self.phase != Phase::Heat || it.turn.has_cooled);
            let bare = |at| it.armour.at(at, false) == 0 || it.armour.at(at, true) == 0;
            let wet: Locations = it.submerged(self.map);
            let may_be_vented = |at| it.is_uncorrected && it.design.case_ii.has(at);
            ensure!(
                wet.iter()
                    .all(|at| !bare(at) || it.gone().has(at) || may_be_vented(at))
            );
        }
        for it in &mut self.sheets {
            it.phase = Default::default();
            it.is_running &= !it.turn.shuts_down;
        }
        Ok(())
    }

    fn close_turn(&mut self) -> Verdict {
        self.close_phase()?;
        for it in &mut self.sheets {
            let turn = std::mem::take(&mut it.turn);
            // A Streak's bin may blow up between its declaration and its lock.
            ensure!(
                turn.shots_spent == turn.shots_fired
                    || turn.lost_a_bin && turn.shots_spent < turn.shots_fired
            );
        }
        Ok(())
    }

    /// The statistics must be those of the events.
    fn compare(&self, record: &Record) -> Verdict {
        ensure!(record.turns == self.turn);
        let units = record.sides.a.units.iter().chain(&record.sides.b.units);
        for (kept, sheet) in units.zip(&self.sheets) {
            // Events do not tell of shots that were never fired.
            let told = UnitRecord {
                damage_withheld: kept.damage_withheld,
                ..sheet.tally.clone()
            };
            ensure!(*kept == told);
        }
        for side in Side::BOTH {
            let (turns, units) = (&record.sides[side].turns, &record.sides[side].units);
            let shutdowns: u16 = turns.iter().map(|turn| u16::from(turn.shutdowns)).sum();
            ensure!(turns.len() == usize::from(self.turn));
            ensure!(shutdowns == units.iter().map(|unit| unit.shutdowns).sum::<u16>());
        }
        Ok(())
    }
}
