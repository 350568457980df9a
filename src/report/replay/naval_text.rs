//! A Battleship game as text: the fleets, every shot, and the boards after each sinking.

use std::fmt::Write;

use super::naval_log::{Log, Sign};
use crate::arena::plan::Kind;
use crate::base::game::{BySide, Side};
use crate::naval::{Event, Settings};

type Board = Vec<Vec<char>>;

pub fn tell(events: &[Event], rules: &Settings, names: BySide<&str>, kind: Kind) -> String {
    let mut text = "□ ship  • miss  × hit  ∅ sunk  · marked as water\n".to_owned();
    let mut boards = BySide::from_fn(|_| vec![vec![' '; rules.width.into()]; rules.height.into()]);
    let mut log = Log::new(names, kind);
    for (index, event) in events.iter().enumerate() {
        let change = log.follow(event);
        for cell in change.cells {
            boards[change.waters][usize::from(cell.row())][usize::from(cell.column())] =
                change.sign.symbol();
        }
        if let Some(line) = change.text {
            let _ = writeln!(text, "{line}");
        }
        let is_mid_change = matches!(
            events.get(index + 1),
            Some(Event::Place { .. } | Event::Mark { .. })
        );
        if !is_mid_change && ![Sign::Miss, Sign::Hit].contains(&change.sign) {
            text += &picture(&boards, kind);
        }
    }
    text + &log.ending() + "\n"
}

fn picture(boards: &BySide<Board>, kind: Kind) -> String {
    let mut lines = board_lines(&boards.b, Side::B);
    if kind != Kind::Solo {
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
