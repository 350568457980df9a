//! What the ground round a hex offers for the next turn.

use super::battlefield::MapTables;
use super::hex::Facing;
use super::movement::movement_modifier;

/// More MP than this count as this many.
const MOST_MP: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    /// The woods within three hexes, with heavy woods counted twice.
    pub woods: u8,
    /// For each facing, the hexes that 7 MP cover in a straight line, after one turn at most.
    pub open_run: [u8; 6],
    /// For each facing and number of MP, the most that such a line and the woods at its end add to
    /// an enemy's target numbers.
    protection: [[u8; MOST_MP + 1]; 6],
}

impl Surroundings {
    pub(super) fn of(ground: &MapTables, place: usize) -> Surroundings {
        let (map, ways) = (&ground.map, &ground.ways);
        let (hex, woods) = (ways.places[place].hex, |place: usize| {
            ways.tiles[place].concealment(ways.motive.is_vehicle())
        });
        let mut it = Surroundings {
            woods: map
                .hexes_within(hex, 3)
                .map(|near| map.tile(near).woods)
                .sum(),
            open_run: [0; 6],
            protection: [[woods(place); _]; 6],
        };
        for (facing, turn) in Facing::ALL
            .into_iter()
            .flat_map(|it| [(it, -1_i8), (it, 0), (it, 1)])
        {
            let (mut at, mut hexes, mut spent) = (place, 0, usize::from(turn.unsigned_abs()));
            while let Some(step) = ways.easiest_exit(at, facing.turned(turn))
                && spent + usize::from(step.cost) <= MOST_MP
                && !step.into_water
            {
                (at, hexes, spent) = (step.place.into(), hexes + 1, spent + usize::from(step.cost));
                let (run, here) = (
                    &mut it.open_run[facing as usize],
                    movement_modifier(hexes) as u8 + woods(at),
                );
                *run = if spent <= 7 { hexes.max(*run) } else { *run };
                for best in &mut it.protection[facing as usize][spent..] {
                    *best = here.max(*best);
                }
            }
        }
        it
    }

    #[inline]
    pub fn protection(&self, facing: Facing, mp: u8) -> u8 {
        self.protection[facing as usize][usize::from(mp).min(MOST_MP)]
    }
}
