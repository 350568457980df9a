//! The public Rust surface of the first release, item by item. Programs were written against it,
//! so this file must go on compiling: add a later release's items, and change none.
//!
//! Signatures are pinned by coercion to function pointers, enums by matches with no wildcard, and
//! traits by implementations that give only the methods which the release required.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;

use cannonade::{Cli, Problem, Random, mech, naval};
use serde::Serialize;
use serde::de::DeserializeOwned;

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn the_program_and_its_basics() {
    implements!(Cli: Clone + Default + Send + Sync);
    implements!(Problem: Clone + Eq + Error + Send + Sync);
    implements!(Random: Clone + Debug + Send + Sync);
    let _: fn(&mut Random, u32) -> u32 = Random::below;
    let _: fn(&mut Random, f64) -> bool = Random::chance;
    assert_eq!(Problem::new("text"), Problem::new(String::from("text")));

    let cli = Cli::new()
        .ai("least", || Least)
        .ai("most", || Most)
        .placement("least", || Least)
        .tactic("least", || Least)
        .tactic("most", || Most);
    assert_eq!(cli.run(["cannonade", "--version"]), ExitCode::SUCCESS);
    let _: fn(&Cli, std::env::ArgsOs) -> ExitCode = Cli::run;
}

/// Implements only what it must.
struct Least;
/// Implements all that it may.
struct Most;

impl naval::Shooter for Least {
    fn shoot(
        &mut self,
        view: &naval::View<'_>,
        random: &mut Random,
    ) -> Result<naval::Cell, Problem> {
        Ok(view.random_open_cell(random))
    }
}

impl naval::Shooter for Most {
    fn shoot(&mut self, view: &naval::View<'_>, _: &mut Random) -> Result<naval::Cell, Problem> {
        fn cells(it: impl Iterator<Item = naval::Cell> + Clone + 'static) -> Vec<naval::Cell> {
            it.collect()
        }
        let _: Vec<u8> = view.afloat().collect();
        let _ = cells(view.wounded_cells());
        Ok(cells(view.open_cells())[0])
    }

    fn game_over(&mut self, _: &naval::View<'_>) {}
}

impl naval::Placer for Least {
    fn place(&mut self, _: &naval::Rules, _: &mut Random) -> Result<Vec<naval::Ship>, Problem> {
        Ok(Vec::new())
    }
}

impl mech::Tactic for Least {}

impl mech::Tactic for Most {
    fn movement(&mut self, view: &mech::View, _: &mut Random) -> mech::Move {
        view.moves().swap_remove(0)
    }

    fn fire<'a>(&mut self, view: &mech::View<'a>, _: &mut Random) -> Vec<mech::Shot> {
        fn first<'a>(mut it: impl Iterator<Item = &'a mech::Mech<'a>> + Clone) -> &'a str {
            it.next().map_or("", mech::Mech::name)
        }
        let _: [&'a str; 3] = [
            view.me().name(),
            first(view.friends()),
            first(view.enemies()),
        ];
        view.enemies().flat_map(|enemy| view.shots(enemy)).collect()
    }
}

#[test]
fn battleship() {
    use naval::{Cell, Placer, Rules, Ship, Shooter, Shot, ShotResult, View};

    implements!(Cell, Ship: Copy + Debug + Display + Ord + Hash + FromStr<Err = Problem> + Send + Sync);
    implements!(Cell, ShotResult: Serialize);
    implements!(Shot, ShotResult: Copy + Debug + Eq + Send + Sync);
    implements!(Rules: Clone + Debug + Send + Sync);
    implements!(View<'_>: Copy + Debug + Send + Sync);
    let _: (&dyn Shooter, &dyn Placer) = (&Least, &Least);

    const B4: Option<Cell> = Cell::new(1u8, 3u8);
    const PLACE: [u8; 2] = [B4.unwrap().column(), B4.unwrap().row()];
    const fn length(ship: Ship) -> u8 {
        ship.length()
    }
    let ship: Ship = Ship::between(B4.unwrap(), "B5".parse().unwrap()).unwrap();
    let cells: Vec<Cell> = ship.cells().chain(B4.unwrap().neighbours()).collect();
    assert_eq!((PLACE, length(ship), cells.len()), ([1, 3], 2, 6));

    let _: [fn(&Rules) -> u8; 2] = [Rules::width, Rules::height];
    let _: [fn(&Rules) -> bool; 2] = [Rules::touching, Rules::extra_shot];
    let _: fn(&Rules) -> &[u8] = Rules::fleet;
    let _: fn(&View<'static>) -> &'static Rules = View::rules;
    let _: fn(&View<'static>) -> Option<Shot> = View::last_shot;
    let _: [fn(&View<'static>, Cell) -> bool; 2] = [View::is_open, View::is_wounded];
    let _: fn(Shot) -> (Cell, ShotResult) = |shot| (shot.cell, shot.result);
    let _: fn(Shot) -> (Option<u8>, Option<Ship>) = |shot| (shot.sunk_length, shot.sunk_ship);
    let results = [ShotResult::Miss, ShotResult::Hit, ShotResult::Sunk];
    assert_eq!(results.map(|it| it as u8), [0, 1, 2]);
    let _ = |(ShotResult::Miss | ShotResult::Hit | ShotResult::Sunk): ShotResult| ();
}

#[test]
fn battletech() {
    use mech::Facing::{North, NorthEast, NorthWest, South, SouthEast, SouthWest};
    use mech::{Facing, Gait, Hex, Mech, Move, Shot, Tactic, View};

    implements!(Hex, Facing: Copy + Debug + Display + Eq + Hash + FromStr<Err = Problem>);
    implements!(Hex, Facing: Serialize + DeserializeOwned + Send + Sync);
    implements!(Gait: Copy + Debug + Default + Eq + Serialize + Send + Sync);
    implements!(Move: Clone + Debug + PartialEq + Send + Sync);
    implements!(Shot: Copy + Debug + PartialEq + Send + Sync);
    implements!(Mech<'_>: Copy + Send + Sync);
    implements!(View<'_>: Copy);
    let _: &dyn Tactic = &Least;

    let facings = [North, NorthEast, SouthEast, South, SouthWest, NorthWest];
    assert_eq!(facings.map(|it| it as u8), [0, 1, 2, 3, 4, 5]);
    let _ = |(North | NorthEast | SouthEast | South | SouthWest | NorthWest): Facing| ();
    let gaits = [Gait::Still, Gait::Walk, Gait::Run, Gait::Jump];
    assert_eq!(gaits.map(|it| it as u8), [0, 1, 2, 3]);
    let _ = |(Gait::Still | Gait::Walk | Gait::Run | Gait::Jump): Gait| ();

    let _: fn(Hex, Hex) -> u8 = Hex::distance;
    let _: fn(Hex, Facing, Hex) -> u8 = Hex::turns_to_face;
    let _: fn(&Move) -> Hex = Move::hex;
    let _: fn(&Move) -> Facing = Move::facing;
    let _: fn(&Move) -> Gait = Move::gait;
    let _: fn(&Move) -> u8 = Move::evasion;
    let _: [fn(&Move) -> bool; 2] = [Move::lies_down, Move::stands_up];
    let _: [fn(&Shot) -> f32; 2] = [Shot::chance, Shot::damage];
    let _: fn(&Shot) -> u8 = Shot::heat;
    let _: fn(&Mech<'static>) -> &'static str = Mech::name;
    let _: fn(&Mech<'static>) -> u8 = Mech::tons;
    let _: fn(&Mech<'static>) -> Hex = Mech::hex;
    let _: fn(&Mech<'static>) -> Facing = Mech::facing;
    let _: [fn(&Mech<'static>) -> u16; 2] = [Mech::heat, Mech::armour];
    let _: [fn(&Mech<'static>) -> bool; 2] = [Mech::is_prone, Mech::has_moved];
    let _: fn(&View<'static>) -> u16 = View::turn;
    let _: fn(&View<'static>) -> &'static Mech<'static> = View::me;
    let _: fn(&View<'static>, Hex, Hex) -> Option<u8> = View::cover;
    let _: fn(&View<'static>) -> i32 = View::heat_forecast;
    let _: fn(&View<'static>) -> Vec<Move> = View::moves;
    let _: fn(&View<'static>, &Mech) -> Vec<Shot> = View::shots;
}
