//! A Battleship game as text: the fleets, every shot, and the boards after each sinking.

use std::fmt::Write;

use super::log::{Log, Sign};
use crate::base::game::{BySide, Side};
use crate::games::naval::setting::NavalSetting;
use crate::naval::Event;
use crate::report::ReplayedGame;

type Board = Vec<Vec<char>>;

pub fn tell(replayed: &ReplayedGame) -> String {
    let (events, rules) = (
        replayed.replay.events::<Event>(),
        &replayed.plan.setting::<NavalSetting>().rules,
    );
    let (names, is_solo) = (replayed.names(), replayed.plan.is_solo());
    let mut text = "□ ship  • miss  × hit  ∅ sunk  · marked as water\n".to_owned();
    let mut boards = BySide::from_fn(|_| vec![vec![' '; rules.width.into()]; rules.height.into()]);
    let mut log = Log::new(names, is_solo);
    for (index, event) in events.iter().enumerate() {
        let change = log.follow(event);
        for cell in change.cells {
            boards[change.board][usize::from(cell.row())][usize::from(cell.column())] =
                change.sign.symbol();
        }
        if let Some(line) = change.text {
            let _ = writeln!(text, "{line}");
        }
        let is_mid_change = matches!(
            events.get(index + 1),
            Some(Event::Place { .. } | Event::Mark { .. })
        );
        // Where sinkings are not announced, the last shot is told as a hit.
        let is_last = index + 1 == events.len();
        if is_last || !is_mid_change && ![Sign::Miss, Sign::Hit].contains(&change.sign) {
            text += &picture(&boards, is_solo);
        }
    }
    text + &log.ending() + "\n"
}

fn picture(boards: &BySide<Board>, is_solo: bool) -> String {
    let mut lines = board_lines(&boards.b, Side::B);
    if !is_solo {
        let width = 2 * boards.a[0].len().max(4) + 9;
        for (line, left) in lines.iter_mut().zip(board_lines(&boards.a, Side::A)) {
            *line = format!("{left:width$}{line}");
        }
    }
    format!("\n{}\n\n", lines.join("\n"))
}

fn board_lines(board: &Board, side: Side) -> Vec<String> {
    let spaced = |symbols: &[char]| symbols.iter().flat_map(|&it| [' ', it]).collect::<String>();
    let letters: Vec<char> = ('A'..='Z').take(board[0].len()).collect();
    let head = [
        format!("    {side}'s fleet"),
        format!("   {}", spaced(&letters)),
    ];
    let rows = (1..)
        .zip(board)
        .map(|(number, row)| format!("{number:>2}|{} |", spaced(row)));
    head.into_iter().chain(rows).collect()
}
