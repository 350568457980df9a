//! Salvos, and sinkings that are not announced.

use super::*;
use crate::base::game::{Side, Unobserved};
use crate::base::problem::Problem;
use crate::naval::board::SMALL;
use crate::naval::game::{Action, Decision, Mode, State};

#[test]
fn a_salvo_of_one_is_the_plain_game() {
    for rules in ["classic", "hasbro"].map(preset) {
        let players = (["grand-admiral", "random"], ["density:blunder=0.2", "edge"]);
        let [plain, salvos] =
            [&rules, &with_salvo(&rules, 1)].map(|it| duel(it, players.0, players.1));
        for seed in seeds(3, 20) {
            let mut told = events(&salvos, seed);
            told.retain(|it| !matches!(it, Event::Salvo { .. }));
            assert_eq!(told, events(&plain, seed));
        }
    }
}

#[test]
fn an_illegal_salvo_is_refused_whole() {
    let rules = with_salvo(&rules((4, 4), &[2, 1], false, Sunk::Cells), 3);
    let mut state = State::<SMALL>::new(&rules, Mode::Solo, BySide::from_fn(|_| Deduction::Simple));
    state
        .apply(Action::Place(&layout("A1-B1 D4", &rules)), &mut Unobserved)
        .unwrap();
    let mut fire =
        |cells: &str| state.apply(Action::Salvo(&read_cells(cells).unwrap()), &mut Unobserved);
    for (cells, cause) in [
        ("A1 B1", "2 cells for a salvo of 3"),
        ("A1 B1 A1", "A1 twice"),
        ("A1 B1 E1", "off the board"),
    ] {
        assert!(fire(cells).unwrap_err().to_string().contains(cause));
    }
    // C3 is named before the sinking marks it.
    fire("D4 C3 A1").unwrap();
    assert!(fire("B1 C4 A3").is_err());
    assert!(
        state
            .apply(Action::Shoot(cell("B1")), &mut Unobserved)
            .is_err()
    );
    let known = state.view(Side::A).known();
    assert_eq!(
        (known.shots, known.salvos, state.pending()),
        (3, 1, Some(Decision::Salvo(Side::A)))
    );
}

#[test]
fn the_levels_keep_their_order() {
    for rules in ["classic", "hasbro"].map(preset) {
        for rules in [with_salvo(&rules, 5), unannounced(&rules)] {
            let mean = |(shooter, games)| mean_shots(&solo(&rules, shooter, "uniform"), games).0;
            let levels = [
                ("random", 500),
                ("sailor", 500),
                ("captain", 500),
                ("admiral", 500),
                ("bayes", 80),
            ]
            .map(mean);
            assert!(
                levels.is_sorted_by(|x, y| x - y > 1.0),
                "{:?}: {levels:?}",
                rules.settings()
            );
            assert!(mean(("density", 500)) < levels[3] + 0.3);
            assert!(mean(("grand-admiral", 80)) < levels[4] + 1.5);
        }
    }
}

/// The five likeliest cells of an empty board lie side by side, where one ship can take several.
#[test]
fn an_opening_salvo_is_spread_out() {
    let rules = with_salvo(&preset("hasbro"), 5);
    for shooter in [
        "admiral",
        "density",
        "bayes",
        "grand-admiral@1",
        "grand-admiral",
        "adaptive",
    ] {
        let cells = ai(shooter, &rules)
            .advice(&Position::new(&rules), 5)
            .unwrap();
        let has_neighbour = |cell: &Cell| cell.neighbours().any(|it| cells.contains(&it));
        assert!(
            cells.len() == 5 && !cells.iter().any(has_neighbour),
            "{shooter}: {cells:?}"
        );
    }
}

#[test]
fn a_shooter_from_outside_plays_only_the_rules_that_it_claims() {
    struct InOrder(bool);

    impl Shooter for InOrder {
        fn shoot(&mut self, view: &View<'_>, _: &mut Random) -> Result<Cell, Problem> {
            Ok(view.open_cells().min().unwrap())
        }

        fn plays(&self, rules: &Rules) -> bool {
            self.0 && rules.announces_sinkings()
        }

        fn salvo(
            &mut self,
            view: &View<'_>,
            shots: usize,
            _: &mut Random,
        ) -> Result<Vec<Cell>, Problem> {
            assert_eq!(view.last_salvo().last().copied(), view.last_shot());
            Ok(view.open_cells().take(shots).collect())
        }
    }
    let rules = with_salvo(&preset("hasbro"), 0);
    let refusal = |claims, rules| {
        Ai::custom(move || InOrder(claims))
            .check_rules(rules)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(false, &rules), "does not play `salvo`");
    assert!(refusal(true, &unannounced(&rules)).contains("`sunk = \"none\"`"));
    let shooter =
        Ai::custom(|| InOrder(true)).configured(&CUSTOM_AI.with_settings("blunder=0.5").unwrap());
    for record in records(
        &Solo::new(&rules, shooter, placement("random", &rules)),
        &seeds(1, 10),
    ) {
        assert_eq!(
            (record.forfeit, record.salvos),
            (None, record.shots.div_ceil(5))
        );
    }
}
