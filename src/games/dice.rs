//! A third game, for tests only: it shows all that the runner asks of a game.
//!
//! Each side rolls one die a round, and the first to reach the goal wins.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameType;
use crate::arena::plan::{MainFigure, Part, Plan, Player, Schedule, Setting, Strategy};
use crate::arena::tally::{Histogram, Tally, halves};
use crate::arena::{ExternalPlayers, Field, Fields, Matchup, Outcome};
use crate::base::game::{BySide, Game, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::base::spec::{Catalogue, Entry, Param};
use crate::report::Presentation;
use crate::report::csv::{Row, Seat};
use crate::scenario::{
    Draft, Entrants, GameDraft, Given, Keys, Resolver, Syntax, Vocabulary, find_strategy, values,
};

static DICE: Catalogue = Catalogue {
    noun: "die",
    entries: &[Entry::new(
        "die",
        "a fair die",
        &[Param::whole("faces", "how many", [2, 6, 20])],
    )],
};

pub struct Dice;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Goal(u32);

struct DiceDraft(Goal, Vec<Given>);

struct Race(Goal, BySide<u32>);

struct Finish(Option<Side>, u32);

impl Game for Race {
    type Event = BySide<u32>;
    type Record = Finish;

    fn play(
        &self,
        seed: Seed,
        observer: &mut impl Observer<BySide<u32>>,
    ) -> Result<Finish, Problem> {
        let (Race(Goal(goal), faces), mut random) = (self, seed.stream(Stream::Dice));
        let (mut totals, mut rounds) = (BySide::<u32>::default(), 0);
        while totals.a.max(totals.b) < *goal {
            totals = BySide::from_fn(|side| totals[side] + 1 + random.below(faces[side]));
            observer.observe(|| totals);
            rounds += 1;
        }
        Ok(Finish(
            Side::BOTH
                .into_iter()
                .find(|&side| totals[side.other()] < *goal),
            rounds,
        ))
    }
}

impl Outcome for Finish {
    const COLUMNS: &'static [&'static str] = &["winner", "rounds"];
    const DIGESTED_COLUMNS: usize = 2;

    fn fields(&self) -> Fields {
        Fields::from_iter([
            Field::Word(self.0.map_or("draw", Side::letter)),
            Field::Count(self.1),
        ])
    }
    fn length(&self) -> u32 {
        self.1
    }
    fn doubled_figure(&self) -> u32 {
        halves(self.0)
    }
    fn add_details(&self, game: u64, tally: &mut Tally) {
        tally.add_result(game, self.0)
    }
}

impl Setting for Goal {
    fn game(&self) -> &'static str {
        "dice"
    }
    fn main_figure(&self, _: Schedule) -> MainFigure {
        MainFigure::Score
    }
    fn game_columns(&self, _: Schedule) -> &'static [&'static str] {
        Finish::COLUMNS
    }
    fn cost(&self, _: &Player) -> u64 {
        1
    }
    fn catalogue(&self, part: Part) -> Option<&'static Catalogue> {
        (part == Part::Strategy).then_some(&DICE)
    }
    fn matchups(
        &self,
        plan: &Plan,
        pairings: &[BySide<usize>],
        _: &ExternalPlayers,
    ) -> Result<Vec<Box<dyn Matchup>>, Problem> {
        let faces = |player: usize| {
            DICE.parse(&plan.players[player].strategy.label)
                .map(|it| it.number("faces") as u32)
        };
        let race = |it: &BySide<usize>| {
            Ok(Box::new(Race(
                *self,
                BySide {
                    a: faces(it.a)?,
                    b: faces(it.b)?,
                },
            )) as _)
        };
        pairings.iter().map(race).collect()
    }
}

impl Resolver for Goal {
    fn setting(&self) -> Arc<dyn Setting> {
        Arc::new(*self)
    }
    fn strategy(&mut self, _: Part, given: &Given) -> Result<Strategy, Problem> {
        given.read(|text| find_strategy(text, &DICE, &[]))
    }
}

impl GameDraft for DiceDraft {
    fn resolve<'a>(&'a self, _: &Draft, _: &'a ExternalPlayers) -> Result<Entrants<'a>, Problem> {
        let mut resolver = Box::new(self.0);
        let players = self
            .1
            .iter()
            .map(|die| resolver.newcomer(die))
            .collect::<Result<_, _>>()?;
        Ok(Entrants {
            players,
            schedule: Schedule::RoundRobin,
            resolver,
        })
    }
}

impl Syntax for Dice {
    fn name(&self) -> &'static str {
        "dice"
    }
    fn vocabulary(&self) -> Vocabulary {
        &[("", &["goal", "dice"])]
    }
    fn read(&self, keys: &Keys) -> Box<dyn GameDraft> {
        let goal = keys.read("goal", |text| values::whole(text, 1..=1000));
        Box::new(DiceDraft(Goal(goal.unwrap_or(20)), keys.strategies("dice")))
    }
}

impl Presentation for Dice {
    fn describe(&self, plan: &Plan) -> String {
        format!("A race to {}", plan.setting::<Goal>().0)
    }
    fn strategy_noun(&self) -> &'static str {
        "die"
    }
    fn length_noun(&self) -> &'static str {
        "round"
    }
    fn summary_row(&self, seat: Seat) -> Row {
        let row = seat
            .key()
            .name("opponent", &seat.opponent().name)
            .count("games", seat.tally.games);
        row.estimate("score", seat.tally.score(seat.side))
    }
    fn histograms<'a>(&self, seat: Seat<'a>) -> Vec<(&'static str, &'a Histogram)> {
        vec![("rounds", &seat.tally.lengths)]
    }
}

impl GameType for Dice {
    fn decode(&self, setting: &str) -> serde_json::Result<Arc<dyn Setting>> {
        Ok(Arc::new(serde_json::from_str::<Goal>(setting)?))
    }
    fn presentation(&self, _: &Plan) -> &'static dyn Presentation {
        &Dice
    }
}

#[test]
fn a_third_game_is_played_resumed_rated_compared_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let scenario = "game = 'dice'\ngoal = 3\ndice = 'die:faces=2, die, die:faces=20'";
    std::fs::write(path("race.toml"), scenario).unwrap();
    for command in [
        "run @race.toml --per-game --games 4000 -q --out @whole",
        "run @race.toml --per-game --games 70 -q --out @resumed",
        "run @resumed --resume --games 4000 -q",
        "compare @race.toml --a die:faces=4 --b die:faces=2 --expect a -q --out @compared",
        "replay @resumed --matchup 2 --game 17",
    ] {
        let word = |word: &str| word.strip_prefix('@').map_or(word.into(), path);
        let status = crate::Cli::new().run(
            ["cannonade"]
                .into_iter()
                .chain(command.split(' '))
                .map(word),
        );
        assert_eq!(status, std::process::ExitCode::SUCCESS, "{command}");
    }
    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap();
    for file in ["summary.csv", "histogram.csv", "ratings.csv", "games.csv"] {
        assert_eq!(
            read(&format!("whole/{file}")),
            read(&format!("resumed/{file}")),
            "{file}"
        );
    }
    assert_eq!(read("whole/games.csv").lines().count(), 1 + 3 * 4000);
    assert!(
        read("whole/ratings.csv")
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("die:faces=20,")
    );
    // Counted over all rolls, two faces score 0.14 against six.
    let score: f64 = read("whole/summary.csv")
        .lines()
        .nth(1)
        .unwrap()
        .split(',')
        .nth(5)
        .unwrap()
        .parse()
        .unwrap();
    assert!((score - 0.14).abs() < 0.02, "{score}");
}
