//! A Battleship game as boards that fill shot by shot.

use maud::{Markup, html};

use super::log::{Log, Sign};
use crate::base::game::{BySide, Side};
use crate::games::naval::setting::NavalSetting;
use crate::naval::{Cell, Event, Settings};
use crate::report::ReplayedGame;
use crate::report::html::viewer::{Entry, Frames, Track, during};

const CELL: u32 = 10;

/// One side's waters.
#[derive(Default)]
pub(super) struct Sea {
    /// What lies under the signs.
    pub hulls: Vec<Markup>,
    cells: std::collections::BTreeMap<(u8, u8), Track>,
    pub aims: Vec<Markup>,
}

impl Sea {
    pub fn track(&mut self, cell: Cell) -> &mut Track {
        self.cells.entry((cell.row(), cell.column())).or_default()
    }
}

pub(super) fn drawn_sign(sign: Sign, cell: Cell) -> Markup {
    let class = match sign {
        Sign::Ship => "hull",
        Sign::Miss => "miss",
        Sign::Marked => "marked",
        Sign::Hit => "hit",
        Sign::Sunk => "sunk",
    };
    html! { text class=(class) x=(centre(cell.column())) y=(centre(cell.row())) { (sign.symbol()) } }
}

/// A rounded box over the cells from `first` to `last`.
pub(super) fn outline(class: &str, first: Cell, last: Cell) -> Markup {
    let edges = |from: u8, to: u8| {
        (
            CELL * (u32::from(from.min(to)) + 1),
            CELL * (u32::from(from.abs_diff(to)) + 1),
        )
    };
    let ((x, width), (y, height)) = (
        edges(first.column(), last.column()),
        edges(first.row(), last.row()),
    );
    html! { rect class=(class) x=(x + 1) y=(y + 1) width=(width - 2) height=(height - 2) rx="2" {} }
}

pub(super) fn centre(index: u8) -> u32 {
    CELL * (u32::from(index) + 1) + CELL / 2
}

pub fn frames(replayed: &ReplayedGame) -> Frames {
    let (events, rules) = (
        replayed.replay.events::<Event>(),
        &replayed.plan.setting::<NavalSetting>().rules,
    );
    let (names, is_solo) = (replayed.names(), replayed.plan.is_solo());
    let mut seas: BySide<Sea> = BySide::default();
    let mut log = Log::new(names, is_solo);
    let mut entries = vec![Entry {
        text: "The fleets are placed.".to_owned(),
        is_landmark: true,
    }];
    for event in events {
        let change = log.follow(event);
        if let Some(text) = change.text {
            entries.push(Entry {
                text,
                is_landmark: change.sign == Sign::Sunk,
            });
        }
        let (step, sea) = (entries.len() - 1, &mut seas[change.board]);
        match *event {
            Event::Place { ref cells, .. } => {
                sea.hulls
                    .push(outline("hull", cells[0], cells[cells.len() - 1]))
            }
            Event::Shot { cell, .. } => {
                sea.aims
                    .push(during(step, Some(step + 1), &outline("aim", cell, cell)))
            }
            Event::Salvo { ref cells, .. } => {
                let aim = |&cell| during(step, Some(step + 1), &outline("aim", cell, cell));
                sea.aims.extend(cells.iter().map(aim));
            }
            Event::Mark { .. } | Event::Forfeit { .. } => {}
        }
        for cell in change
            .cells
            .into_iter()
            .filter(|_| change.sign != Sign::Ship)
        {
            sea.track(cell).set(step, drawn_sign(change.sign, cell));
        }
    }
    entries.push(Entry {
        text: log.ending(),
        is_landmark: true,
    });
    let sides = if is_solo {
        &Side::BOTH[1..]
    } else {
        &Side::BOTH[..]
    };
    let stage = html! {
        .seas { @for &side in sides { figure {
            figcaption { "The fleet of " (names[side]) " (" (side) ")" }
            (board(&seas[side], rules))
        } } }
        p.note { "• miss, × hit, ∅ sunk, · marked as water" }
    };
    Frames {
        stage,
        log: entries,
        scenes: Vec::new(),
    }
}

pub(super) fn board(sea: &Sea, rules: &Settings) -> Markup {
    let (width, height) = (
        CELL * u32::from(rules.width),
        CELL * u32::from(rules.height),
    );
    let across = (2..=u32::from(rules.height)).map(|row| format!("M{CELL} {}h{width}", row * CELL));
    let down =
        (2..=u32::from(rules.width)).map(|column| format!("M{} {CELL}v{height}", column * CELL));
    html! { svg viewBox={ "0 0 " (width + CELL) " " (height + CELL) } {
        rect.sea x=(CELL) y=(CELL) width=(width) height=(height) {}
        path.lines d=(across.chain(down).collect::<String>()) {}
        @for (column, letter) in (0..rules.width).zip('A'..) { text.label x=(centre(column)) y=(CELL / 2) { (letter) } }
        @for row in 0..rules.height { text.label x=(CELL / 2) y=(centre(row)) { (row + 1) } }
        @for mark in sea.hulls.iter().chain(&sea.aims) { (mark) }
        @for cell in sea.cells.values() { (cell.draw()) }
    } }
}
