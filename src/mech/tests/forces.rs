//! Forces as `.mul` files give them.

use super::*;
use crate::mech::equipment::Part;

#[test]
fn sample_forces_load_with_their_pilots() {
    let (Some(forces), Some(designs)) = (samples("forces"), sample_designs(&PLAYABLE)) else {
        return;
    };
    let mut find = |name: &str| {
        Ok(Arc::clone(
            designs
                .iter()
                .find(|it| it.names().iter().any(|it| it == name))
                .unwrap(),
        ))
    };
    let read: Vec<_> = forces
        .iter()
        .map(|(_, text)| read_mul(text, &mut find))
        .collect();
    let [clan, terra, goblin, brawl] = read.try_into().unwrap();
    assert_eq!((clan.unwrap().len(), terra.unwrap().len()), (24, 6));
    assert!(message(goblin).contains("line 4: not supported: Foot Squad (Rifle) is a Leg unit"));
    let orion = &brawl.unwrap()[0];
    assert_eq!(
        (orion.design.name(), orion.skill.to_string()),
        ("Orion ON1-VA", "3/4".to_owned())
    );
    assert_eq!(
        mul_warnings(&forces[3].1),
        ["optional rules are not played: advantages, edge"]
    );
}

#[test]
fn what_a_force_records_is_applied_or_refused() {
    let read = |inside: &str| {
        let text =
            format!("<unit>\n<entity chassis='Atlas' model='AS7-D'>\n{inside}</entity></unit>");
        read_mul(&text, &mut |name| Ok(built_in(name)))
    };
    let left_torso = |inside| format!("<location index='3'>{inside}</location>");
    let narc = read(&left_torso(
        "<slot index='9' type='IS Ammo LRM-20 Narc-capable' shots='6'/>",
    ))
    .unwrap();
    let bins = narc[0]
        .design
        .bins
        .iter()
        .map(|bin| Part::Ammunition(bin.ammunition).to_string());
    assert_eq!(
        bins.filter(|name| name.starts_with("LRM"))
            .collect::<Vec<_>>(),
        ["LRM 20 Narc ammo", "LRM 20 ammo"]
    );
    assert!(read(&left_torso("<armor points='10' type='Rear'/>")).is_ok());
    for (inside, expected) in [
        (
            left_torso("<armor points='31'/>"),
            "line 3: not supported: Atlas AS7-D has recorded damage in its LT",
        ),
        (
            left_torso("<slot index='2' type='LRM 20' isHit='true'/>"),
            "recorded damage",
        ),
        (
            "<location index='4' isDestroyed='true'/>".to_owned(),
            "recorded damage in its RA",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo LRM-20' shots='2'/>"),
            "a bin that is not full",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo SRM-6 Inferno' shots='15'/>"),
            "Inferno",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo AC/5' shots='20'/>"),
            "no bin for",
        ),
        ("<pilot gunnery='4' hits='2'/>".to_owned(), "wounded"),
        (
            "<pilot gunnery='9'/>".to_owned(),
            "line 3: gunnery and piloting must be",
        ),
        ("<pilot>".to_owned(), "not well-formed"),
    ] {
        let message = message(read(&inside));
        assert!(message.contains(expected), "{message}");
    }
    assert!(message(read_mul("<unit/>", &mut |name| Ok(built_in(name)))).contains("no units"));
}
