use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

use super::*;
use crate::base::game::Game;
use crate::mech::combat::Blow;
use crate::mech::rules::{Rules, chance};
use crate::mech::tests::*;
use crate::mech::{Battlefield, Event, built_in_designs, narrate};

impl<F: FnMut(&Question, Random) -> Result<Answer, Problem>> Picker for F {
    fn pick(&mut self, question: &Question, random: Random) -> Result<Answer, Problem> {
        self(question, random)
    }
}

fn picking(
    pick: impl FnMut(&Question, Random) -> Result<Answer, Problem> + Clone + Send + Sync + 'static,
) -> AgentFactory {
    AgentFactory::picking(move || pick.clone())
}

/// Picks a kind of choice and then one of that kind, so that the rare ones are tried too. A volley
/// is a dozen of them.
fn at_random(question: &Question, random: &mut Random) -> Vec<usize> {
    let kind = |place: usize| std::mem::discriminant(&question.choices[place]);
    let all = 0..question.choices.len();
    let mut kinds: Vec<_> = all.clone().map(kind).collect();
    kinds.dedup();
    let mut one = || {
        let wanted = kinds[random.below(kinds.len() as u32) as usize];
        let places: Vec<usize> = all.clone().filter(|&it| kind(it) == wanted).collect();
        places[random.below(places.len() as u32) as usize]
    };
    let count = if question.kind() == DecisionKind::Fire {
        12
    } else {
        1
    };
    (0..count).map(|_| one()).collect()
}

/// Fails once it has made so many decisions in a game.
fn random_picker(decisions: usize) -> AgentFactory {
    let (mut own, mut made) = (None, 0);
    picking(move |question, random| {
        made += 1;
        match made > decisions {
            true => Err(Problem::new("gave up")),
            false => Ok(Answer::Choices(at_random(
                question,
                own.get_or_insert(random),
            ))),
        }
    })
}

#[test]
fn every_listed_choice_is_legal() {
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    let (taken, mut own) = (seen.clone(), None);
    let agent = picking(move |question, random| {
        let places = at_random(question, own.get_or_insert(random));
        let shown =
            briefing::ShownChoices::new(question.view).show(0, &question.choices[places[0]]);
        let action = serde_json::to_value(shown).unwrap()["action"].take();
        taken
            .lock()
            .unwrap()
            .insert(action.as_str().unwrap().to_owned());
        Ok(Answer::Choices(places))
    });
    let mut designs = built_in_designs().to_vec();
    designs.extend(gadgets().into_iter().chain(advanced_gadgets()));
    let fields = [
        field("woods"),
        Arc::new(Battlefield::new(vec![pit()]).unwrap()),
    ];
    let mut has_boosted = false;
    for (game, seed) in seeds(1, 300).into_iter().enumerate() {
        let side = |step: usize| {
            let units = [0, 11].map(|it| designs[(game * step + it) % designs.len()].clone());
            force(&units, agent.clone())
        };
        let rules = Rules {
            max_turns: 8,
            ..[STANDARD, CORE, STANDARD, PRIMER, STANDARD_1][game % 5]
        };
        let (field, mut events) = (&fields[usize::from(game % 4 > 0)], Vec::new());
        if let Err(problem) = battle(rules, field, side(1), side(3)).play(seed, &mut events) {
            panic!("{}\ngame {game}: {problem}", narrate(&events));
        }
        has_boosted |= (events.iter()).any(|it| matches!(it, Event::Check { cause: "MASC", .. }));
    }
    let seen = Vec::from_iter(seen.lock().unwrap().iter().cloned()).join(" ");
    assert!(has_boosted);
    assert_eq!(
        seen,
        "charge_capacitors coolant_pod demolish drop move mover pass radical_sinks ram shot stance stand \
         stealth strike unjam"
    );
}

#[test]
fn a_picker_that_always_defers_is_the_veteran_and_one_that_passes_is_the_dummy() {
    let (units, field) = (["Phoenix", "Hunchback"].map(built_in), field("woods"));
    for (answer, tactic) in [
        (Answer::Veteran, DEPUTY),
        (Answer::Choices(vec![]), "dummy"),
    ] {
        let [picked, own] = [picking(move |_, _| Ok(answer.clone())), agent(tactic)].map(|it| {
            let enemy = force(&units, agent("cadet"));
            let battle = battle(STANDARD, &field, force(&units, it), enemy);
            Vec::from_iter(seeds(2, 10).into_iter().map(|seed| events(&battle, seed)))
        });
        assert!(picked == own, "{tactic}");
    }
}

#[test]
fn the_odds_of_shots_and_blows_are_those_that_are_rolled() {
    let expected = Arc::new(Mutex::new(Vec::new()));
    let noted = expected.clone();
    let attacker = picking(move |question, _| {
        let attack = question.choices.iter().enumerate().find_map(|it| match it {
            (place, Choice::Shot(shot)) => Some((place, shot.chance())),
            (place, Choice::Strike(_, odds)) => Some((place, odds.chance)),
            _ => None,
        });
        noted.lock().unwrap().extend(attack.map(|it| it.1));
        Ok(attack.map_or(Answer::Veteran, |it| Answer::Choices(vec![it.0])))
    });
    let (atlas, mut attacks) = (built_in("Atlas"), 0);
    let own = force(std::slice::from_ref(&atlas), attacker);
    let battle = battle(STANDARD, &field("woods"), own, solo(&atlas, "cadet"));
    for seed in seeds(3, 10) {
        let events = events(&battle, seed);
        let listed = std::mem::take(&mut *expected.lock().unwrap());
        let rolled = events.iter().filter_map(|event| match event {
            Event::Fire { unit: 0, roll, .. } => Some(roll),
            Event::Strike {
                unit: 0,
                roll,
                blow,
                ..
            } if !matches!(blow, Blow::Charge | Blow::DeathFromAbove) => Some(roll),
            _ => None,
        });
        let rolled: Vec<f32> = rolled.map(|it| chance(it.target_number)).collect();
        assert_eq!(rolled, listed);
        attacks += rolled.len();
    }
    assert!(attacks > 50, "{attacks}");
}

#[test]
fn a_forfeited_game_replays_from_its_answers() {
    let (units, field) = (["Jenner", "Atlas"].map(built_in), field("open"));
    let play = |a: AgentFactory, b: AgentFactory| {
        let b = agent("ace:breadth=2").with_unit_tactics(vec![(1, b)]);
        let (battle, mut events) = (
            battle(STANDARD, &field, force(&units, a), force(&units, b)),
            vec![],
        );
        (battle.play(seeds(4, 1)[0], &mut events).unwrap(), events)
    };
    let (record, events) = play(random_picker(8), random_picker(99));
    let forfeit = record.forfeit.clone().unwrap();
    assert_eq!((forfeit.side, record.winner), (Side::A, Some(Side::B)));
    assert!(narrate(&events).contains("Side A forfeits: gave up"));
    assert_eq!(forfeit.answers.a[0].split(' ').count(), 8);
    let [a, b] =
        Side::BOTH.map(|side| AgentFactory::repeating(&forfeit.answers[side][0], "gave up"));
    assert!(play(a, b) == (record, events));
}

#[test]
fn choices_keep_their_places_in_every_release() {
    let units = ["Phoenix", "Hunchback"].map(built_in);
    let side = || force(&units, random_picker(usize::MAX));
    let pit = Arc::new(Battlefield::new(vec![pit()]).unwrap());
    let (battle, mut hash) = (battle(STANDARD_1, &pit, side(), side()), Sha256::new());
    for seed in seeds(5, 10) {
        hash.update(serde_json::to_string(&events(&battle, seed)).unwrap());
    }
    assert_eq!(hash.finalize()[..4], [55, 86, 48, 51]);
}
