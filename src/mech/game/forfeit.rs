//! A game that ends because a player from outside has failed.

use super::event::Event;
use super::state::{Log, State};
use crate::base::game::{BySide, Observer, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub side: Side,
    pub reason: String,
    /// What each bot of a side had answered, so that the game replays without them.
    pub answers: BySide<Vec<String>>,
}

impl State {
    #[cold]
    pub(super) fn forfeit(
        &mut self,
        side: Side,
        reason: &str,
        log: &mut Log<impl Observer<Event>>,
    ) {
        let (winner, turns) = (Some(side.other()), self.clock.turn);
        self.sequence.pending = None;
        if let Some(record) = &mut log.record {
            (record.winner, record.turns) = (winner, turns);
            record.forfeit = Some(Box::new(Forfeit {
                side,
                reason: reason.to_owned(),
                answers: BySide::default(),
            }));
        }
        log.observer.observe(|| Event::Forfeit {
            side,
            reason: reason.to_owned(),
        });
        log.observer.observe(|| Event::Outcome {
            winner,
            timeout: false,
            turns,
        });
    }
}
