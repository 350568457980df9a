//! What a built-in AI infers beyond what it is told, where sinkings are not announced or shots come
//! in salvos.

use crate::naval::board::{Bitboard, Heading, Spots};
use crate::naval::game::Knowledge;

/// Takes as sunk each ship that lies on a run of wounds and cannot reach beyond it, longest first.
///
/// That is certain where ships may not touch. Where they may, the run may cross several ships. So
/// the hunt goes on as if the shortest were afloat, and when it has nowhere left to go, every hit
/// is a wound again.
pub(super) fn take_closed_runs_as_sunk<const N: usize>(known: &mut Knowledge<N>) {
    let (touching, fleet) = (known.rules.touching(), known.rules.fleet());
    let (shortest, told) = (fleet[fleet.len() - 1], known.clone());
    while let Some(run) = closed_run(known) {
        match touching && run.len() == u32::from(shortest) {
            true => known.wounded -= run,
            false => known.take_as_sunk(run),
        }
    }
    if touching
        && Spots::within(known.open | known.wounded, shortest)
            .through(known.open)
            .is_empty()
    {
        *known = told;
    }
}

fn closed_run<const N: usize>(known: &Knowledge<N>) -> Option<Bitboard<N>> {
    let lengths = known.rules.classes().iter().map(|class| class.length);
    let afloat = lengths.filter(|&length| known.afloat(length) > 0);
    let mut runs = afloat
        .clone()
        .flat_map(|length| Spots::within(known.wounded, length).each());
    let free = match known.rules.touching() {
        true => known.open | known.wounded,
        false => (known.open | known.wounded) - known.wounded.corners(),
    };
    let is_closed = |run: &Spots<N>| {
        let longer = afloat
            .clone()
            .take_while(|&length| length > run.length)
            .last();
        longer.is_none_or(|length| {
            let mut spots = Spots::within(free, length);
            let mut cells = run.covered();
            while !cells.is_empty() {
                spots = spots.through(cells.pop());
            }
            spots.is_empty()
        })
    };
    runs.find(is_closed).map(Spots::covered)
}

/// The open cells that the rest of a salvo should pass over while a line of wounds can still be
/// extended: those on its flanks. Where ships may not touch, also those at a wound's corners.
pub(super) fn unpromising<const N: usize>(known: &Knowledge<N>) -> Bitboard<N> {
    let (mut flanks, mut ends) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for heading in Heading::BOTH {
        let lines = known.wounded & known.wounded.beside(heading);
        let open_ends = lines.beside(heading) & known.open;
        let (mut live, mut before) = (open_ends.beside(heading) & lines, Bitboard::EMPTY);
        while live != before {
            before = live;
            live |= live.beside(heading) & lines;
        }
        flanks |= live.sides();
        ends |= open_ends;
    }
    match known.rules.touching() {
        true => flanks - ends,
        false => (flanks - ends) | known.wounded.corners(),
    }
}
