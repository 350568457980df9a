//! Whole commands on one thread, so that what is timed is what users wait for, and the copy
//! of a state that every search makes.

use std::process::{Command, Stdio};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const DUEL: &str = "mech 'Hunchback HBK-4G' 'Phoenix Hawk PXH-1' --rules standard --map woods";

fn measure(criterion: &mut Criterion, group: &str, cases: &[(&str, String, u64)]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut group = criterion.benchmark_group(group);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, arguments, games) in cases {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cannonade"));
        command.args(shlex::split(arguments).expect("balanced quotes"));
        command.args(["--games", &games.to_string(), "--force", "--quiet", "--out"]);
        command.arg(folder.path()).stdout(Stdio::null());
        group.throughput(Throughput::Elements(*games));
        group.bench_function(*name, |bencher| {
            bencher.iter(|| assert!(command.status().expect("the program starts").success()));
        });
    }
}

fn naval(criterion: &mut Criterion) {
    let case = |name, flags: &str, games| (name, format!("naval --threads 1 {flags}"), games);
    measure(
        criterion,
        "naval",
        &[
            case("admiral", "--ai admiral", 2_000_000),
            case(
                "admiral, uniform",
                "--ai admiral --placement uniform",
                500_000,
            ),
            case("admiral, per game", "--ai admiral --per-game", 1_000_000),
            case("density", "--ai density", 200_000),
            case("density, hasbro", "--ai density --rules hasbro", 200_000),
            case("bayes, hasbro", "--ai bayes --rules hasbro", 5_000),
            case("grand-admiral", "--ai grand-admiral", 2_000),
            case("duel", "--mode duel --ai captain,admiral", 500_000),
        ],
    );
}

fn mech(criterion: &mut Criterion) {
    measure(
        criterion,
        "mech",
        &[
            ("veteran", format!("{DUEL} --threads 1"), 4000),
            (
                "cadet",
                format!("{DUEL} --threads 1 --tactic cadet"),
                10_000,
            ),
            ("lances", "run mech-lances --threads 1".to_owned(), 200),
        ],
    );
}

fn threads(criterion: &mut Criterion) {
    measure(
        criterion,
        "threads",
        &[
            (
                "naval on 1",
                "naval --ai admiral --threads 1".to_owned(),
                5_000_000,
            ),
            (
                "naval on 2",
                "naval --ai admiral --threads 2".to_owned(),
                5_000_000,
            ),
            ("mech on 1", format!("{DUEL} --threads 1"), 10_000),
            ("mech on 2", format!("{DUEL} --threads 2"), 10_000),
        ],
    );
}

fn state(criterion: &mut Criterion) {
    let copy = cannonade::mech::benchmarks::copy_a_state();
    criterion.bench_function("state/copy 4 against 4", |bencher| bencher.iter(&copy));
}

criterion_group!(benches, naval, mech, threads, state);
criterion_main!(benches);
