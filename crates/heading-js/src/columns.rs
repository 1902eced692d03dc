//! Actors and bullets as columns of 32-bit numbers, which `lib/columns.ts` names in the same order.

use std::cell::RefCell;

use heading::{Bullet, Bullets, Map, World};

thread_local! {
    static TABLE: RefCell<Vec<u32>> = RefCell::default();
}

/// Has the columns filled, and gives the table's address and the number of rows.
fn table<const N: usize>(count: usize, fill: impl FnOnce([&mut [u32]; N])) -> [usize; 2] {
    TABLE.with_borrow_mut(|table| {
        table.resize(N * count, 0);
        let mut rest = table.as_mut_slice();
        fill(std::array::from_fn(|_| rest.split_off_mut(..count).unwrap_or_default()));
        [table.as_ptr().expose_provenance(), count]
    })
}

pub(crate) fn of_actors(world: &World, alpha: f32) -> [usize; 2] {
    table(world.actors().len(), |[ids, team, tag, x, y, heading, gun_heading, reach]| {
        for (row, (id, actor)) in world.actors().enumerate() {
            let pose =
                if alpha == 1.0 { actor.body } else { world.pose(id, alpha).unwrap_or(actor.body) };
            (ids[row], team[row], tag[row]) = (id.to_bits(), actor.team.into(), actor.tag);
            (x[row], y[row]) = (pose.position.x.to_bits(), pose.position.y.to_bits());
            heading[row] = pose.heading.to_radians().to_bits();
            gun_heading[row] = (actor.turret.as_ref())
                .map_or(heading[row], |turret| turret.heading(&pose).to_radians().to_bits());
            reach[row] = pose.shape.reach().to_bits();
        }
    })
}

/// The bullets as they were `earlier` seconds ago, or when they set out if that is later.
pub(crate) fn of_bullets(bullets: &Bullets, map: &Map, earlier: f32) -> [usize; 2] {
    table(bullets.len(), |[team, tag, x, y, vx, vy, radius]| {
        for (row, bullet) in bullets.iter(map).enumerate() {
            let position = map.wrap(bullet.position_before(earlier));
            (team[row], tag[row], radius[row]) =
                (bullet.team.into(), bullet.tag, bullet.radius.to_bits());
            (x[row], y[row]) = (position.x.to_bits(), position.y.to_bits());
            (vx[row], vy[row]) = (bullet.velocity.x.to_bits(), bullet.velocity.y.to_bits());
        }
    })
}

/// Keeps the bullets whose rows are marked.
pub(crate) fn by_row(kept: &[u8]) -> impl FnMut(Bullet) -> bool {
    let mut kept = kept.iter();
    move |_| kept.next() != Some(&0)
}
