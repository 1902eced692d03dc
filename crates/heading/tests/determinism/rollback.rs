//! Snapshots.

use std::collections::VecDeque;

use heading::{Actor, Angle, Blocks, Cell, Event, Intent, Map, Shot, World};

use crate::{assert_same, battle};

const BACK: usize = 8;

#[test]
fn restoring_from_eight_ticks_back_on_every_tick_changes_nothing() {
    for wraps in [false, true] {
        let (mut straight, mut rolled) = (battle::new(wraps), battle::new(wraps));
        let mut snapshots = VecDeque::from(vec![rolled.clone(); BACK]);
        let (first_ids, walls) = (ids(&straight), full_cells(straight.map()));
        for _ in 0..400 {
            // A wrong guess, whose edits, deaths and caches must leave no trace.
            let cell = [rolled.random().below(24) as i32, rolled.random().below(14) as i32];
            rolled.map_mut().set(cell, Blocks::BODIES);
            battle::tick(&mut rolled);

            rolled.clone_from(&snapshots[0]);
            while rolled.tick() < straight.tick() {
                battle::tick(&mut rolled);
            }
            snapshots.rotate_left(1);
            snapshots[BACK - 1].clone_from(&rolled);
            battle::tick(&mut rolled);
            battle::tick(&mut straight);
            assert_same(&rolled, &straight);
        }
        assert!(first_ids.iter().any(|&id| straight.actor(id).is_none()), "nobody died");
        assert!(
            walls.iter().any(|&cell| straight.map().cell(cell) == Cell::Empty),
            "no tile broke"
        );
    }
}

fn ids(world: &World) -> Vec<heading::ActorId> {
    world.actors().map(|(id, _)| id).collect()
}

fn full_cells(map: &Map) -> Vec<[i32; 2]> {
    let size = map.cells().as_ivec2();
    let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| [x, y]));
    cells.filter(|&cell| map.full(cell) == Blocks::ALL).collect()
}

#[test]
fn a_spawn_that_is_rolled_back_leaves_later_ids_and_events_alone() {
    let mut peers = [battle::new(false), battle::new(false)];
    for tick in 0..600 {
        if tick % 7 == 0 {
            let [guesser, _] = &mut peers;
            let before = guesser.clone();
            guesser
                .fire(battle::shots()[tick / 7 % 7].launch([200.0, 300.0], Angle::ZERO))
                .unwrap();
            guesser.spawn(Actor::tank([220.0, 300.0])).unwrap();
            guesser.despawn(ids(guesser)[tick % 30]);
            guesser.step();
            guesser.clone_from(&before);
        }
        peers.iter_mut().for_each(battle::tick);
        assert_eq!(ids(&peers[0]), ids(&peers[1]));
        assert_same(&peers[0], &peers[1]);
    }
}

#[test]
fn a_snapshot_keeps_the_map_as_it_was() {
    let mut world = World::new(Map::from_text("..#..", 10.0).unwrap());
    let walled = world.clone();
    world.map_mut().set([2, 0], Blocks::NONE);
    world.fire(Shot::new(60.0).launch([5.0, 5.0], Angle::ZERO)).unwrap();
    world.step();
    world.clone_from(&walled);
    world.fire(Shot::instant().launch([5.0, 5.0], Angle::ZERO)).unwrap();
    std::assert_matches!(world.step(), [Event::HitWall { point, .. }] if point.x == 20.0);
}

#[test]
fn a_clone_shares_an_unedited_map() {
    let world = World::new(Map::new([2048, 2048], [16.0, 16.0]).unwrap());
    assert!(allocation_counter::measure(|| drop(world.clone())).bytes_total < 1000);
}

#[test]
fn warm_snapshots_allocate_nothing_even_as_the_map_is_edited() {
    let mut world = battle::new(false);
    (0..300).for_each(|_| battle::tick(&mut world));
    ids(&world).into_iter().for_each(|id| world.drive(id, Intent::FIRE));
    let mut snapshots = vec![world.clone(); BACK];
    let mut play = || {
        for tick in 0..5 * BACK {
            let fill = if tick % 2 == 0 { Blocks::ALL } else { Blocks::NONE };
            world.map_mut().set([1, 1], fill);
            snapshots[1 + tick % (BACK - 1)].clone_from(&world);
            world.step();
        }
        world.clone_from(&snapshots[0]);
    };
    play();
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
