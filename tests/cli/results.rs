//! What a run writes and prints: every figure is worked out again here from the rows of its games.

use crate::sandbox::{JOBS, Record, Sandbox, assert_close, assert_has, column};

const Z: f64 = 1.959_964;

/// The columns that scripts rely on; `X±` stands for `X`, `X_lo` and `X_hi`.
#[test]
fn each_kind_of_run_has_its_files_and_columns() {
    let histogram = ("histogram", "matchup player metric value games");
    let ratings = ("ratings", "player elo± games score");
    let solo = [
        ("games", "matchup game seed shots hits"),
        histogram,
        (
            "summary",
            "matchup ai placement games shots_mean shots_ci95 shots_sd shots_min shots_p50 \
          shots_p90 shots_p99 shots_max accuracy± forfeits shortest_seed longest_seed",
        ),
    ];
    let duel = [
        (
            "games",
            "matchup game seed winner shots_a hits_a shots_b hits_b first",
        ),
        histogram,
        ratings,
        (
            "summary",
            "matchup side player opponent ai placement games wins win_rate± games_opening \
          wins_opening shots_to_win_mean± accuracy± forfeits shortest_seed longest_seed",
        ),
    ];
    let mech = [
        (
            "games",
            "matchup game seed winner shots_a hits_a shots_b hits_b turns heat_failures_a \
          heat_failures_b",
        ),
        ("heat", "matchup side turn heat_mean shutdowns"),
        histogram,
        ratings,
        (
            "summary",
            "matchup side player opponent games wins draws timeouts win_rate± score± \
          turns_mean shots hits accuracy± shots_to_win_mean± damage_mean heat_peak_mean shutdowns \
          heat_ammo_explosions heat_pilot_hits heat_failure_rate± shortest_seed longest_seed",
        ),
        ("units", "matchup side unit survival_rate± lost_head"),
        ("weapons", "matchup side unit weapon shots hits damage"),
    ];
    for (job, tables) in JOBS.into_iter().zip([&solo[..], &duel, &mech]) {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{job} --games 4 --per-game --out out"));
        let mut files: Vec<_> = tables
            .iter()
            .map(|table| format!("{}.csv", table.0))
            .collect();
        files.extend(["report.html", "run.json"].map(String::from));
        files.sort();
        assert_eq!(sandbox.files("out"), files);
        for (name, columns) in tables {
            let row = &sandbox.csv(&format!("out/{name}.csv"))[0];
            for column in columns.split(' ') {
                let ends = if column.ends_with('±') {
                    &["", "_lo", "_hi"][..]
                } else {
                    &[""]
                };
                for column in ends
                    .iter()
                    .map(|end| format!("{}{end}", column.trim_end_matches('±')))
                {
                    assert!(
                        row.0.contains_key(&column),
                        "{job}: {name}.csv lacks {column}"
                    );
                }
            }
        }
    }
}

/// Each row of `summary.csv`, with the rows of its matchup's games.
fn for_each_summary(job: &str, check: impl Fn(&Record, &[&Record], &Sandbox)) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{job} --per-game --out out"));
    let (games, summary) = (sandbox.csv("out/games.csv"), sandbox.csv("out/summary.csv"));
    assert!(summary.len() >= 3);
    for row in &summary {
        let own: Vec<_> = games
            .iter()
            .filter(|game| game["matchup"] == row["matchup"])
            .collect();
        assert_eq!(row.number("games"), own.len() as f64);
        check(row, &own, &sandbox);
    }
}

fn total(games: &[&Record], column: &str) -> f64 {
    games.iter().map(|game| game.number(column)).sum()
}

fn assert_wilson(row: &Record, column: &str, count: usize) {
    let games = row.number("games");
    let share = count as f64 / games;
    assert_close(row.number(column), share);
    // At each end, the observed share is 1.96 of that end's standard errors away.
    for end in ["_lo", "_hi"].map(|end| row.number(&format!("{column}{end}"))) {
        let reach = Z * (end * (1.0 - end) / games).sqrt();
        assert!(
            ((share - end).abs() - reach).abs() < 1e-5,
            "{column}: {row:?}"
        );
    }
}

#[test]
fn a_solo_summary_is_that_of_its_games() {
    for_each_summary("naval --games 501", |row, games, sandbox| {
        let mut shots: Vec<f64> = games.iter().map(|game| game.number("shots")).collect();
        let mean = total(games, "shots") / 501.0;
        let sd = (shots.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 500.0).sqrt();
        assert_close(row.number("shots_mean"), mean);
        assert_close(row.number("shots_sd"), sd);
        // Student's t for 500 degrees of freedom.
        assert_close(row.number("shots_ci95"), 1.964_720 * sd / 501_f64.sqrt());
        assert_close(
            row.number("accuracy"),
            total(games, "hits") / total(games, "shots"),
        );
        shots.sort_by(f64::total_cmp);
        for (name, place) in [
            ("min", 1),
            ("p50", 251),
            ("p90", 451),
            ("p99", 496),
            ("max", 501),
        ] {
            assert_eq!(
                row.number(&format!("shots_{name}")),
                shots[place - 1],
                "{name}"
            );
        }
        for (seed, length) in [
            ("shortest_seed", "shots_min"),
            ("longest_seed", "shots_max"),
        ] {
            let earliest = games
                .iter()
                .find(|game| game["shots"] == row[length])
                .unwrap();
            assert_eq!(row[seed], earliest["seed"]);
        }
        let bars = sandbox.csv("out/histogram.csv");
        let bars = bars.iter().filter(|bar| bar["matchup"] == row["matchup"]);
        let unrolled = bars.flat_map(|bar| vec![bar.number("value"); bar.number("games") as usize]);
        assert_eq!(unrolled.collect::<Vec<_>>(), shots);
    });
}

/// The columns that both kinds of two-sided game have. Gives the games that the row's side won.
fn assert_wins<'a>(row: &Record, games: &[&'a Record]) -> Vec<&'a Record> {
    let side = &row["side"];
    let (shots, hits) = (format!("shots_{side}"), format!("hits_{side}"));
    let won: Vec<_> = games
        .iter()
        .copied()
        .filter(|game| &game["winner"] == side)
        .collect();
    assert_eq!(row.number("wins"), won.len() as f64);
    assert_wilson(row, "win_rate", won.len());
    assert_close(
        row.number("accuracy"),
        total(games, &hits) / total(games, &shots),
    );
    if !won.is_empty() {
        assert_close(
            row.number("shots_to_win_mean"),
            total(&won, &shots) / won.len() as f64,
        );
    }
    won
}

#[test]
fn a_duel_summary_is_that_of_its_games() {
    for_each_summary("naval --mode duel --games 301", |row, games, _| {
        let won = assert_wins(row, games);
        let opened = won
            .iter()
            .filter(|game| game["first"] == row["side"])
            .count();
        assert_eq!(row.number("wins_opening"), opened as f64);
        assert_eq!(
            &row["games_opening"],
            if &row["side"] == "a" { "151" } else { "150" }
        );
    });
}

#[test]
fn a_mech_summary_is_that_of_its_games_and_weapons() {
    for_each_summary(
        &format!("{} --games 60 --max-turns 5", JOBS[2]),
        |row, games, sandbox| {
            let (won, side) = (assert_wins(row, games), &row["side"]);
            let draws = games
                .iter()
                .filter(|game| &game["winner"] == "draw")
                .count() as f64;
            assert_eq!(row.number("draws"), draws);
            let is_at_limit = |game: &&&Record| (&game["winner"], &game["turns"]) == ("draw", "5");
            // Now and then both sides fall on the last turn.
            let at_limit = games.iter().filter(is_at_limit).count() as f64;
            assert!((at_limit - 3.0..=at_limit).contains(&row.number("timeouts")));
            assert_close(row.number("score"), (won.len() as f64 + draws / 2.0) / 60.0);
            assert_close(row.number("turns_mean"), total(games, "turns") / 60.0);
            let failures = format!("heat_failures_{side}");
            let kinds = ["shutdowns", "heat_ammo_explosions", "heat_pilot_hits"];
            assert_eq!(
                kinds.map(|kind| row.number(kind)).iter().sum::<f64>(),
                total(games, &failures)
            );
            let failed = games
                .iter()
                .filter(|game| game.number(&failures) > 0.0)
                .count();
            assert_wilson(row, "heat_failure_rate", failed);
            let weapons = sandbox.csv("out/weapons.csv");
            let is_own = |it: &&Record| {
                (&it["matchup"], &it["side"], &it["kind"]) == (&row["matchup"], side, "weapon")
            };
            let weapons: Vec<_> = weapons.iter().filter(is_own).collect();
            assert_eq!(total(&weapons, "shots"), row.number("shots"));
            assert_eq!(total(&weapons, "hits"), row.number("hits"));
        },
    );
}

#[test]
fn the_closing_table_names_the_rules_the_winner_the_files_and_a_replay() {
    let sandbox = Sandbox::new();
    let ended = sandbox.run("naval --games 2000");
    for words in [
        "classic rules",
        "±",
        "█",
        "admiral sinks a fleet fastest",
        "6,000 games in",
        "naval-1",
    ] {
        assert_has(&ended.stdout, words);
    }
    assert!(
        ended
            .stderr
            .starts_with("Playing 6,000 games in 3 matchups")
    );
    assert_eq!(ended.stderr.lines().count(), 1, "no bar off a terminal");
    assert_has(&sandbox.paste(&ended.stdout, "Replay:"), "sinks the fleet");
    assert_eq!(sandbox.run("naval --games 1 --quiet").stderr, "");
    assert_eq!(sandbox.files("results"), ["naval-1", "naval-2"]);
}

#[test]
fn aliases_take_their_main_name_and_twins_are_numbered() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --mode duel --ai HARD,admiral --games 2 --out out");
    assert_eq!(
        column(&sandbox.csv("out/summary.csv"), "player"),
        ["admiral", "admiral (2)"]
    );
}

#[test]
fn too_few_games_give_no_broken_figure_and_no_winner() {
    for job in JOBS {
        for games in [1, 2] {
            let sandbox = Sandbox::new();
            assert_has(
                &sandbox.ok(&format!("{job} --games {games} --out out")),
                "too few games",
            );
            for file in sandbox
                .files("out")
                .iter()
                .filter(|name| name.ends_with(".csv"))
            {
                for row in sandbox.csv(&format!("out/{file}")) {
                    for (column, value) in &row.0 {
                        assert!(
                            value.parse().map_or(true, f64::is_finite),
                            "{file}: {row:?}"
                        );
                        if let Some(name) = column.strip_suffix("_lo").filter(|_| !value.is_empty())
                        {
                            assert!(
                                row.number(column) < row.number(&format!("{name}_hi")),
                                "{row:?}"
                            );
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn a_player_who_wins_every_game_has_a_finite_rating_and_one_who_never_fires_no_accuracy() {
    let sandbox = Sandbox::new();
    let locusts = "'Locust LCT-1V' 'Locust LCT-1V'";
    sandbox.ok(&format!(
        "mech 'Awesome AWS-8Q' {locusts} --tactic veteran,dummy,dummy --games 40 --out out"
    ));
    let (summary, ratings) = (
        sandbox.csv("out/summary.csv"),
        sandbox.csv("out/ratings.csv"),
    );
    assert_eq!((&summary[1]["shots"], &summary[1]["accuracy"]), ("0", ""));
    assert_eq!(
        (&ratings[0]["player"], &ratings[0]["score"]),
        ("Awesome AWS-8Q", "1.000000")
    );
    let [low, elo, high] = ["elo_lo", "elo", "elo_hi"].map(|name| ratings[0].number(name));
    assert!(
        0.0 < low && low < elo && elo < high && high < 3000.0,
        "{ratings:?}"
    );
    assert_close(ratings.iter().map(|row| row.number("elo")).sum(), 0.0);
}

#[test]
fn names_stay_text_in_csv_html_the_terminal_and_printed_commands() {
    let sandbox = Sandbox::new();
    let players =
        r#"[{ name = "=1+1,\"x\"", ai = "admiral" }, { name = "<b>\u001b[2J", ai = "sailor" }]"#;
    sandbox.write("duel.toml", format!("game = 'naval'\nplayer = {players}"));
    let printed = sandbox.ok("run duel.toml --games 100 --out='-it is $(here)'");
    assert_eq!(
        column(&sandbox.csv("-it is $(here)/summary.csv"), "player"),
        ["'=1+1,\"x\"", "<b>\\u{1b}[2J"]
    );
    for text in [&printed, &sandbox.paste(&printed, "Replay:")] {
        assert_has(text, "<b>\\u{1b}[2J");
        assert!(!text.contains('\u{1b}'));
    }
    for page in [
        sandbox.read("-it is $(here)/report.html"),
        sandbox.ok("replay duel.toml --game 0 --format html"),
    ] {
        assert_has(&page, "&lt;b&gt;");
        assert!(!page.contains("<b>"));
    }
}

#[test]
fn report_writes_the_same_page_again() {
    let sandbox = Sandbox::new();
    for (number, job) in JOBS.iter().enumerate() {
        let printed = sandbox.ok(&format!("{job} --games 30 --out {number}"));
        let page = format!("{number}/report.html");
        let first = sandbox.read(&page);
        sandbox.write(&page, "");
        let table = printed.split("Played:").next().unwrap();
        assert!(sandbox.ok(&format!("report {number}")).starts_with(table));
        assert!(sandbox.read(&page) == first, "{job}");
    }
}
