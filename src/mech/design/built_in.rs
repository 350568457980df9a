//! The designs that need no file.

use std::sync::{Arc, LazyLock};

use super::Design;

fn read<const COUNT: usize>(files: [&str; COUNT]) -> [Arc<Design>; COUNT] {
    files.map(|text| {
        let design = Design::from_toml(text, &mut |_| unreachable!("none has a base"));
        Arc::new(design.expect("the built-in designs are tested"))
    })
}

/// The mechs, from the lightest to the heaviest.
pub(crate) fn built_in_designs() -> &'static [Arc<Design>] {
    static DESIGNS: LazyLock<[Arc<Design>; 12]> = LazyLock::new(|| {
        read([
            include_str!("built_in/locust.toml"),
            include_str!("built_in/commando.toml"),
            include_str!("built_in/jenner.toml"),
            include_str!("built_in/panther.toml"),
            include_str!("built_in/phoenix-hawk.toml"),
            include_str!("built_in/hatchetman.toml"),
            include_str!("built_in/hunchback.toml"),
            include_str!("built_in/rifleman.toml"),
            include_str!("built_in/catapult.toml"),
            include_str!("built_in/marauder.toml"),
            include_str!("built_in/awesome.toml"),
            include_str!("built_in/atlas.toml"),
        ])
    });
    &*DESIGNS
}

fn built_in_vehicles() -> &'static [Arc<Design>] {
    static DESIGNS: LazyLock<[Arc<Design>; 3]> = LazyLock::new(|| {
        read([
            include_str!("built_in/warrior.toml"),
            include_str!("built_in/pegasus.toml"),
            include_str!("built_in/manticore.toml"),
        ])
    });
    &*DESIGNS
}

pub(crate) fn built_in_units() -> impl Iterator<Item = &'static Arc<Design>> {
    built_in_designs().iter().chain(built_in_vehicles())
}
