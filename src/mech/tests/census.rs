//! How many of MegaMek's mechs play, and whether their Battle Values are MegaMek's.

use super::*;

#[test]
fn nearly_every_sample_mech_plays_at_its_published_value() {
    let (Some(files), Some(values)) = (zipped("units.zip", ".mtf"), published_values()) else {
        return;
    };

    // Of all mechs, of those at rules level 2, and of the values: how many are right, and how many in all.
    let (mut counts, mut notes) = ([[0_u32; 2]; 3], Vec::new());
    for (name, text) in files {
        let design = Design::from_mtf(&text)
            .inspect_err(|problem| notes.push(format!("refused {name}: {problem}")));
        let plays = design
            .as_ref()
            .is_ok_and(|it| it.approximations().is_empty());
        let mut count = |kind: usize, is_right: bool| {
            counts[kind] = [counts[kind][0] + u32::from(is_right), counts[kind][1] + 1]
        };
        count(0, plays);
        if text.to_lowercase().contains("rules level:2") {
            count(1, plays);
        }
        let Ok(design) = design else { continue };
        assert_eq!(
            serde_json::from_str::<Design>(&serde_json::to_string(&design).unwrap()).unwrap(),
            design,
            "{name}"
        );
        notes.extend(
            design
                .free_tons()
                .filter(|&it| it < 0.0)
                .map(|tons| format!("overweight {name}: {tons}")),
        );
        if let Some(published) = values.get(name.as_str()) {
            let value = design.battle_value(Skill::default()).to_string();
            count(2, value == *published);
            notes.extend(
                (value != *published).then(|| format!("value {name}: {value}, not {published}")),
            );
        }
    }
    println!("{}\n{counts:?}", notes.join("\n"));
    let shares = counts.map(|[right, all]| f64::from(right) / f64::from(all));
    assert!(
        shares[0] > 0.94 && shares[1] > 0.99 && shares[2] > 0.99,
        "{counts:?}"
    );
}
