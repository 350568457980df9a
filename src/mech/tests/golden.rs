//! What seeds mean. A change to one of these files changes stored games, so only the correction
//! of a wrong result may make it. `INSTA_UPDATE=always` writes them afresh.

use std::fmt::Write;

use super::*;

fn golden(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../tests/golden/mech",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

fn duel(rules: Rules, map: &str, [a, b]: [(&str, &str); 2]) -> Vec<Event> {
    let [a, b] = [a, b].map(|(name, tactic)| solo(&built_in(name), tactic));
    events(&battle(rules, &field(map), a, b), Seed(1).of_game(0))
}

#[test]
fn replays() {
    let primer = duel(
        PRIMER_1,
        "hills",
        [("Jenner", "cadet@1"), ("Panther", "veteran@1")],
    );
    golden("primer-duel", &narrate(&primer));
    let standard = duel(
        STANDARD_1,
        "woods",
        [("Hunchback", "veteran@1"), ("Catapult", "ace@1")],
    );
    golden("standard-duel", &narrate(&standard));
    let rules = Rules {
        max_turns: 2,
        ..STANDARD_1
    };
    let opening = duel(
        rules,
        "open",
        [("Jenner", "cadet@1"), ("Commando", "cadet@1")],
    );
    let line = |event| serde_json::to_string(event).unwrap();
    golden(
        "events",
        &opening.iter().map(line).collect::<Vec<_>>().join("\n"),
    );
}

#[test]
fn totals_of_every_tactic_with_every_kind_of_gear() {
    let maps = BASIC_MAPS
        .iter()
        .filter_map(|(name, _)| Map::built_in(name));
    let field = Arc::new(Battlefield::new(maps.chain([pit()]).collect()).unwrap());
    let mut text = "tactic rules turns damage\n".to_owned();
    for (entry, rules) in TACTICS.entries.iter().flat_map(|it| match it.revision {
        1 => vec![(it, PRIMER_1), (it, STANDARD_1)],
        _ => vec![(it, PRIMER), (it, STANDARD), (it, CORE)],
    }) {
        let tactic = format!("{}@{}", entry.name, entry.revision);
        let (mut turns, mut damage) = (0, 0);
        let mut add = |record: &Record| {
            let units = record.sides.a.units.iter().chain(&record.sides.b.units);
            damage += units.map(|unit| unit.damage_taken).sum::<u32>();
            turns += record.turns;
        };
        for (run, (ours, theirs)) in
            (0..).zip(gadgets().chunks(2).zip(built_in_designs().chunks(4)))
        {
            let (a, b) = (
                force(ours, agent(&tactic)),
                force(theirs, agent("veteran@1")),
            );
            let games = if entry.name == "ace" { 2 } else { 12 };
            battle(rules, &field, a, b)
                .play_each(&seeds(run, games), &mut add)
                .unwrap();
        }
        writeln!(text, "{tactic} {} {turns} {damage}", rules.set).unwrap();
    }
    golden("totals", &text);
}

#[test]
fn random_maps_and_stored_designs() {
    let recipe = RandomMap {
        width: 16,
        height: 17,
        woods: 0.2,
        hills: 0.15,
        water: 0.05,
    };
    let rows = Vec::<String>::from(Map::random(&recipe, Seed(1)).unwrap());
    golden("random-map", &rows.join("\n"));
    golden(
        "stored-design",
        &serde_json::to_string(&built_in("Hunchback")).unwrap(),
    );
}
