//! A BattleTech tactic written outside the crate, entered against the built-in ones.
//!
//! `cargo run --release --example mech_tactic` plays the tournament below. With arguments, it is
//! the whole `cannonade` program, which knows one more tactic: `skirmisher`.

use std::process::ExitCode;

use cannonade::mech::{Mech, Move, Shot, Tactic, View};
use cannonade::{Cli, Random};

/// Keeps moving, three hexes from its prey, and fires its best shots until it would overheat.
struct Skirmisher;

fn prey<'a>(view: &View<'a>) -> Option<&'a Mech<'a>> {
    view.enemies().min_by_key(|enemy| enemy.armour())
}

impl Tactic for Skirmisher {
    fn movement(&mut self, view: &View, _: &mut Random) -> Move {
        let target = prey(view).unwrap_or(view.me()).hex();
        let score = |order: &Move| {
            let straying = i32::from(order.hex().distance(target).abs_diff(3));
            let turns = i32::from(order.hex().turns_to_face(order.facing(), target));
            let is_blind = view.cover(order.hex(), target).is_none();
            let posture = i32::from(order.stands_up()) - i32::from(order.lies_down());
            i32::from(order.evasion()) - straying - 2 * turns - 3 * i32::from(is_blind)
                + 100 * posture
        };
        let best = view.moves().into_iter().rev().max_by_key(score);
        best.expect("a mech can always stay put")
    }

    fn fire(&mut self, view: &View, _: &mut Random) -> Vec<Shot> {
        let mut shots = prey(view).map_or(Vec::new(), |enemy| view.shots(enemy));
        let worth = |shot: &Shot| shot.chance() * shot.damage();
        shots.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut heat = view.heat_forecast();
        shots.retain(|shot| {
            let fits = heat + i32::from(shot.heat()) < 5;
            heat += i32::from(shot.heat()) * i32::from(fits);
            fits
        });
        shots
    }
}

fn main() -> ExitCode {
    let mut arguments: Vec<String> = std::env::args().collect();
    if arguments.len() == 1 {
        let (mech, tactics) = ("Jenner JR7-D", "skirmisher,cadet,veteran");
        let tournament = [
            "mech", mech, mech, mech, "--tactic", tactics, "--map", "woods",
        ];
        arguments.extend(
            tournament
                .into_iter()
                .chain(["--games", "500"])
                .map(String::from),
        );
    }
    Cli::new()
        .tactic("skirmisher", || Skirmisher)
        .run(arguments)
}
