//! Fleets: whether they fit, how they are drawn, and how they are read.

use std::collections::BTreeMap;

use super::*;

/// The exact chance that a cell holds a ship, over all classic layouts.
pub const CLASSIC_CHANCES: [(&str, f64); 5] = [
    ("A1", 0.236312),
    ("C1", 0.256418),
    ("B2", 0.147662),
    ("C3", 0.203894),
    ("E5", 0.182539),
];
const CLASSIC: &[u8] = &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1];

fn draw(rules: &Rules, spec: &str, count: u64) -> Vec<Layout> {
    let placement = placement(spec, rules);
    let draw = |seed| placement.layout(rules, seed).unwrap();
    seeds(30, count).into_iter().map(draw).collect()
}

fn mean(layouts: &[Layout], figure: impl Fn(&Layout) -> usize) -> f64 {
    layouts.iter().map(figure).sum::<usize>() as f64 / layouts.len() as f64
}

#[test]
fn uniform_gives_the_exact_cell_chances() {
    let layouts = draw(&preset("classic"), "uniform", 150_000);
    for (name, expected) in CLASSIC_CHANCES {
        // All the cell's mirror images have its chance.
        let fold = |cell: Cell| {
            let [column, row] = [cell.column(), cell.row()].map(|at| at.min(9 - at));
            (column.min(row), column.max(row))
        };
        let (wanted, board) = (fold(cell(name)), Bitboard::<LARGE>::rectangle(10, 10));
        let images = board.cells().filter(|&cell| fold(cell) == wanted).count() as f64;
        let found = mean(&layouts, |layout| {
            layout.cells().filter(|&cell| fold(cell) == wanted).count()
        });
        assert!(
            (found / images - expected).abs() < 0.0015,
            "{name}: {}",
            found / images
        );
    }
}

#[test]
fn uniform_draws_every_layout_equally_often() {
    for rules in [
        rules((4, 4), &[3, 2], true, Sunk::Cells),
        rules((4, 3), &[3, 3, 2, 2], true, Sunk::Cells),
        rules((5, 5), &[3, 2, 2, 1, 1, 1], false, Sunk::Cells),
        rules((7, 5), &[3, 3, 2, 2, 2, 2, 1], false, Sunk::Cells),
        rules((12, 2), &[3, 2, 1, 1], false, Sunk::Cells),
    ] {
        let sorted = |mut ships: Vec<Ship>| {
            ships.sort();
            ships
        };
        let all = all_layouts(&rules).into_iter();
        let mut counts: BTreeMap<_, f64> = all.map(|ships| (sorted(ships), 0.0)).collect();
        let (kinds, each) = (counts.len() as f64, 20.0);
        for layout in draw(&rules, "uniform", (kinds * each) as u64) {
            *counts
                .get_mut(&sorted(layout.ships))
                .expect("a legal layout") += 1.0;
        }
        let chi_square: f64 = counts
            .values()
            .map(|count| (count - each).powi(2) / each)
            .sum();
        assert!(
            (chi_square - kinds).abs() < 4.0 * (2.0 * kinds).sqrt(),
            "{chi_square} for {kinds} layouts"
        );
    }
}

#[test]
fn each_bias_pulls_its_own_way_and_harder_with_its_strength() {
    let rules = preset("classic");
    let rim = rules.board::<LARGE>().rim();
    let on_rim = |layout: &Layout| (Bitboard::of_ships(layout.ships()) & rim).len() as usize;
    let spacing = |layout: &Layout| {
        let nearest = |ship: &Ship| {
            let others = layout.ships().iter().filter(|&other| other != ship);
            others
                .map(|&other| usize::from(ship.distance(other)))
                .min()
                .unwrap()
        };
        layout.ships().iter().map(nearest).sum()
    };
    let water = |layout: &Layout| {
        let long = layout.ships().iter().filter(|ship| ship.length() > 1);
        long.fold(rules.board::<LARGE>(), |water, &ship| {
            water - Bitboard::of_ship(ship).halo()
        })
        .len() as usize
    };
    let rises = |specs: &[&str], figure: &dyn Fn(&Layout) -> usize| {
        let means: Vec<f64> = specs
            .iter()
            .map(|spec| mean(&draw(&rules, spec, 1_000), figure))
            .collect();
        assert!(
            means.windows(2).all(|pair| pair[1] > pair[0] + 0.1),
            "{specs:?}: {means:?}"
        );
    };
    rises(
        &[
            "centre:strength=3",
            "centre:strength=1",
            "random",
            "edge:strength=1",
            "edge:strength=3",
        ],
        &on_rim,
    );
    rises(
        &[
            "cluster:strength=3",
            "cluster:strength=1",
            "random",
            "spread:strength=1",
            "spread:strength=3",
        ],
        &spacing,
    );
    rises(
        &[
            "random",
            "perelman:strength=0:tries=1",
            "perelman:tries=1",
            "perelman:tries=20",
        ],
        &water,
    );
}

#[test]
fn a_fleet_that_cannot_fit_is_an_error() {
    for (size, fleet, expected) in [
        ((4, 4), &[5][..], "length 5 does not fit"),
        ((6, 6), CLASSIC, "does not fit on a 6x6 board"),
        ((27, 5), &[1], "from 1 to 26"),
        ((5, 5), &[], "at least one ship"),
        ((5, 5), &[2, 0], "at least 1 long"),
    ] {
        let problem = Rules::new(settings(size, fleet, false, Sunk::Cells)).unwrap_err();
        assert!(problem.to_string().contains(expected), "{problem}");
    }
}

#[test]
fn a_fleet_that_barely_fits_is_placed_and_sunk() {
    for rules in [
        rules((7, 7), CLASSIC, false, Sunk::Cells),
        rules((9, 9), &[1; 25], false, Sunk::Cells),
        rules((10, 10), &[5; 20], true, Sunk::Length),
        rules((1, 1), &[1], true, Sunk::Length),
    ] {
        for spec in [
            "random",
            "edge",
            "centre",
            "spread",
            "cluster",
            "perelman:tries=1",
        ] {
            for layout in draw(&rules, spec, 2) {
                assert!(Layout::new(layout.ships, &rules).is_ok(), "{spec}");
            }
        }
        for entry in AIS.entries {
            let record = &records(&solo(&rules, entry.name, "random"), &seeds(1, 1))[0];
            assert_eq!(record.hits, rules.ship_cell_count(), "{}", entry.name);
        }
    }
}

#[test]
fn uniform_refuses_what_it_cannot_draw_in_time() {
    let rules = rules((13, 13), &[1; 49], false, Sunk::Cells);
    let refusal = Placement::new(&PLACEMENTS.parse("uniform").unwrap(), &rules)
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("in reasonable time"));
}

#[test]
fn a_file_of_layouts_reads_as_lines_or_as_grids() {
    let rules = rules((4, 3), &[3, 1], false, Sunk::Cells);
    for text in [
        "A1-C1 D3",
        "\u{feff}# mine\r\n\r\n d3, c1 - a1\r\n",
        "###.\n....\n...#\n",
        "# # # .\n. . . .\n. . . #",
    ] {
        let placement = Placement::from_layouts(text, &rules).unwrap();
        assert_eq!(
            placement.layout(&rules, Seed(1)).unwrap().to_string(),
            "A1-C1 D3"
        );
    }
}

#[test]
fn a_faulty_layout_is_named_by_line_and_cause() {
    let rules = rules((4, 3), &[3, 1], false, Sunk::Cells);
    for (text, expected) in [
        ("A1-C1 D3\nA1-C1 D2", "line 2: D2 touches A1-C1"),
        ("A1-C1 B1", "line 1: B1 overlaps A1-C1"),
        ("A1-C1 E3", "line 1: E3 lies off the 4x3 board"),
        ("A1-C2 D3", "line 1: A1-C2 is not straight"),
        ("A1-C1", "line 1: the fleet must have 1 of length 1, not 0"),
        ("###.\n...\n...#", "line 2: row 2 of a grid must be 4"),
        (
            "##..\n....\n..##",
            "line 1: this grid's cells do not make up",
        ),
        ("# nothing", "the file holds no layout"),
    ] {
        let problem = Placement::from_layouts(text, &rules).err().unwrap();
        assert!(problem.to_string().starts_with(expected), "{problem}");
    }
}
