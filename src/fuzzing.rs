//! An entry point to each parser, for the targets in `fuzz/`. Only `cargo fuzz` compiles this.
//!
//! Any input may be refused, but none may panic or hang, and what is accepted must be usable.

use std::path::PathBuf;
use std::sync::Arc;

use crate::arena::ExternalPlayers;
use crate::arena::plan::Lineup;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::games;
use crate::games::mech::scenario::{Library, mech_values, mms};
use crate::games::naval::report::chances::Analysis;
use crate::games::naval::scenario::NavalDraft;
use crate::games::naval::transcript::games_in;
use crate::mech::{self, Design, Map, Skill};
use crate::naval::{self, Placement};
use crate::scenario::{Source, files, values};
use crate::store::run_json;

fn parse(bytes: &[u8], parser: impl FnOnce(&str) -> Result<(), Problem>) {
    if let Ok(Err(problem)) = files::read_text_from(bytes).map(|text| parser(&text)) {
        assert!(!problem.to_string().is_empty());
    }
}

fn assert_usable(design: &Design) {
    assert!(
        design.battle_value(Skill::default()) > 0,
        "{}",
        design.describe()
    );
    let stored = serde_json::to_string(design).expect("a design can be stored");
    assert!(serde_json::from_str::<Design>(&stored).expect("and read back") == *design);
}

/// A scenario file.
pub fn scenario(bytes: &[u8]) {
    parse(bytes, |text| {
        let mut draft = Source::new(PathBuf::new(), text.to_owned()).draft(&games::syntaxes())?;
        // Resolving anything else could open whatever files the input names.
        if draft.game_mut::<NavalDraft>().is_some()
            && !["path", "prior_file"]
                .iter()
                .any(|it| text.to_lowercase().contains(it))
        {
            draft.resolve(&ExternalPlayers::default())?;
        }
        Ok(())
    });
}

/// The values of flags and keys, strategies among them.
pub fn value(bytes: &[u8]) {
    parse(bytes, |text| {
        let _ = (
            values::games(text),
            values::shard(text),
            values::sweep(text),
        );
        let _ = (
            mech_values::skill(text),
            values::bounds(text),
            values::span(text),
        );
        let _ = (text.parse::<mech::Hex>(), text.parse::<naval::Ship>());
        for catalogue in [&*naval::AIS, &*naval::PLACEMENTS, &*mech::TACTICS] {
            if let Ok(pinned) = catalogue.parse(text).map(|spec| spec.pinned()) {
                assert_eq!(
                    catalogue.parse(&pinned).map(|spec| spec.pinned()),
                    Ok(pinned)
                );
            }
        }
        let seed: Seed = text.parse()?;
        assert_eq!(seed.to_string().parse(), Ok(seed));
        Ok(())
    });
}

/// A file of Battleship fleets.
pub fn layouts(bytes: &[u8]) {
    parse(bytes, |text| {
        let (_, rules) = NavalDraft::default().setting()?;
        let layout = Placement::from_layouts(text, &rules)?.layout(&rules, Seed::from(1))?;
        assert!(Placement::from_layouts(&layout.to_string(), &rules).is_ok());
        Ok(())
    });
}

/// A Battleship position, or a saved game.
pub fn position(bytes: &[u8]) {
    parse(bytes, |text| {
        let game = &games_in(text)?[0];
        let draft = NavalDraft {
            rules: game.rules()?,
            ..NavalDraft::default()
        };
        let (_, rules) = draft.setting()?;
        let transcript = game.read(&rules)?;
        let position = &transcript.positions.a;
        assert_eq!(
            games_in(&transcript.text())?[0]
                .read(&rules)?
                .positions
                .a
                .shots(),
            position.shots()
        );
        if rules.cell_count() <= 42 {
            let chances =
                transcript.chances(Side::A, position.shots().len(), naval::Effort::Quick)?;
            assert!(!Analysis::new(position, chances, 3)?.text().is_empty());
        }
        Ok(())
    });
}

/// What a bot answers, and what a person types to place a fleet.
pub fn answers(bytes: &[u8]) {
    parse(bytes, |text| {
        let (_, rules) = NavalDraft::default().setting()?;
        let mut yard = crate::cli::Shipyard::new(&rules);
        for line in text.lines() {
            let _ = (crate::bot::read_roles(line), naval::read_ships(line));
            let before = yard.ships().to_vec();
            assert!(yard.carry_out(&line.to_lowercase()).is_ok() || yard.ships() == before);
        }
        assert!(
            !yard.waiting().is_empty() || naval::Layout::new(yard.ships().to_vec(), &rules).is_ok()
        );
        Ok(())
    });
}

/// A design in our own format.
pub fn design(bytes: &[u8]) {
    let mut base = |name: &str| Library::default().named(name).map(Arc::unwrap_or_clone);
    parse(bytes, |text| {
        Design::from_toml(text, &mut base).map(|it| assert_usable(&it))
    });
}

/// A MegaMek mech.
pub fn mtf(bytes: &[u8]) {
    parse(bytes, |text| {
        mech::unit_names(text);
        Design::from_unit_file(text).map(|it| {
            mech::unit_warnings(text, &it);
            assert_usable(&it);
        })
    });
}

/// A MegaMek vehicle.
pub fn blk(bytes: &[u8]) {
    parse(bytes, |text| {
        mech::unit_names(text);
        Design::from_blk(text).map(|it| assert_usable(&it))
    });
}

/// A MegaMek map.
pub fn board(bytes: &[u8]) {
    parse(bytes, |text| {
        let _ = Map::from_board(text, mech::RuleSet::STANDARD_1, true);
        let (map, _) = Map::from_board(text, mech::RuleSet::STANDARD, true)?;
        assert!(
            Map::try_from(Vec::from(map.clone()))
                .is_ok_and(|it| Vec::from(it) == Vec::from(map.clone()))
        );
        assert!(map.rotated().rotated() == map, "{}", map.describe());
        Ok(())
    });
}

/// A MegaMek force, in which any name stands for the same mech.
pub fn mul(bytes: &[u8]) {
    parse(bytes, |text| {
        let find = &mut |_: &str| Ok(mech::built_in_designs()[6].clone());
        mech::read_mul(text, find, &|_| Ok(()))?.whole().map(drop)
    });
}

/// A MegaMek scenario.
pub fn mms(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("scenario.mms");
    std::fs::write(&path, bytes).expect("room for the input");
    let options = mms::Options {
        boards: Some(folder.path().to_owned()),
        approximate: true,
        ..mms::Options::default()
    };
    parse(bytes, |text| {
        mms::convert(&path, text, &options)?
            .draft(&games::syntaxes())
            .map(drop)
    });
}

/// A stored run, whatever its checksum.
pub fn stored_run(bytes: &[u8]) {
    parse(bytes, |text| {
        Lineup::new(
            &run_json::parse(text, games::decode_setting)?.run.plan,
            &ExternalPlayers::default(),
        )
        .map(drop)
    });
}
