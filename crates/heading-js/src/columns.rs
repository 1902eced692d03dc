//! Actors and bullets as columns of 32-bit numbers, which `lib/columns.ts` names in the same order.

use std::cell::RefCell;

use heading::{Bullet, Bullets, Map, World};

thread_local! {
    static TABLE: RefCell<Vec<u32>> = RefCell::default();
}

/// Lays the rows out column by column, and gives the table's address and the number of rows.
fn table<const N: usize>(count: usize, rows: impl Iterator<Item = [u32; N]>) -> [usize; 2] {
    TABLE.with_borrow_mut(|table| {
        table.resize(N * count, 0);
        let mut rest = table.as_mut_slice();
        let mut columns: [_; N] =
            std::array::from_fn(|_| rest.split_off_mut(..count).unwrap_or_default());
        rows.enumerate().for_each(|(index, row)| {
            for (column, cell) in columns.iter_mut().zip(row) {
                column[index] = cell;
            }
        });
        [table.as_ptr().expose_provenance(), count]
    })
}

pub(crate) fn of_actors(world: &World, alpha: f32) -> [usize; 2] {
    let rows = world.actors().map(|(id, actor)| {
        let pose =
            if alpha == 1.0 { actor.body } else { world.pose(id, alpha).unwrap_or(actor.body) };
        let heading = pose.heading.to_radians();
        let gun_heading = actor.turret.map_or(heading, |turret| turret.heading(&pose).to_radians());
        let [x, y, heading, gun_heading, reach] =
            [pose.position.x, pose.position.y, heading, gun_heading, pose.shape.reach()]
                .map(f32::to_bits);
        [id.to_bits(), actor.team.into(), actor.tag, x, y, heading, gun_heading, reach]
    });
    table(rows.len(), rows)
}

/// The bullets as they were `earlier` seconds ago, or when they set out if that is later.
pub(crate) fn of_bullets(bullets: &Bullets, map: &Map, earlier: f32) -> [usize; 2] {
    let rows = bullets.iter(map).map(|Bullet { position, velocity, age, radius, team, tag }| {
        let position = position - velocity * if age < earlier { age } else { earlier };
        let [x, y, vx, vy, radius] =
            [position.x, position.y, velocity.x, velocity.y, radius].map(f32::to_bits);
        [team.into(), tag, x, y, vx, vy, radius]
    });
    table(bullets.len(), rows)
}

/// Keeps the bullets whose rows are marked.
pub(crate) fn by_row(kept: &[u8]) -> impl FnMut(Bullet) -> bool {
    let mut kept = kept.iter();
    move |_| kept.next() != Some(&0)
}
