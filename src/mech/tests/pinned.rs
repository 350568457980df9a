//! The first release's games, over every weapon, item, terrain and tactic that it had.

use super::*;

const TABLE: &str = include_str!("../../../tests/pinned/mech.txt");

/// A built-in design's name, or `biped TONS WALK EQUIPMENT` or the same for a quad, then `, G/P`.
fn unit(text: &str) -> Unit {
    let (text, skill) = text.rsplit_once(", ").unwrap();
    let (gunnery, piloting) = skill.split_once('/').unwrap();
    let number = |text: &str| text.parse().unwrap();
    let design = match text.splitn(4, ' ').collect::<Vec<_>>()[..] {
        ["biped", tons, walk, equipment] => Arc::new(rig(number(tons), number(walk), equipment)),
        ["quad", tons, walk, equipment] => {
            Arc::new(quad_rig(number(tons), number(walk), equipment))
        }
        ["refit", base, keys, ..] => {
            let keys = keys.replace(';', "\n");
            Arc::new(designed(&format!("base = '{base}'\nmodel = 'Refit'\n{keys}")).unwrap())
        }
        _ => built_in(text),
    };
    Unit::new(
        design,
        Skill {
            gunnery: number(gunnery),
            piloting: number(piloting),
        },
    )
}

fn side(tactic: &str, units: &str) -> Force {
    Force {
        units: units.split(" + ").map(unit).collect(),
        agent: match tactic {
            "random" => AgentFactory::of(audit::RandomAgent),
            "outside" => AgentFactory::custom(|| audit::RandomTactic),
            _ => agent(tactic),
        },
    }
}

#[test]
fn the_first_releases_games_are_unchanged() {
    let mut fields = BTreeMap::from([(
        "pit".to_owned(),
        Arc::new(Battlefield::new(vec![pit()]).unwrap()),
    )]);
    crate::pinned::check(TABLE, |case, seeds| {
        let [set, victory, map, tactic_a, a, tactic_b, b] = case[..] else {
            panic!("{case:?}");
        };
        let rules = Rules {
            set: set.parse().unwrap(),
            victory: serde_json::from_value(victory.into()).unwrap(),
            max_turns: 25,
        };
        let field = fields.entry(map.to_owned()).or_insert_with(|| field(map));
        let battle = battle(rules, field, side(tactic_a, a), side(tactic_b, b));
        seeds.iter().map(|&seed| events(&battle, seed)).collect()
    });
}
