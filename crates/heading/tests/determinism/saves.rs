//! Saved worlds go on as if they had never stopped.

use heading::{
    Actor, Angle, Blocks, Event, Gun, Map, Pattern, Random, SaveError, Shot, Turn, Vec2, World,
};

use crate::{assert_same, battle, reloaded};

#[test]
fn a_world_that_is_saved_and_loaded_on_every_tick_goes_on_bit_for_bit() {
    for wraps in [false, true] {
        let (mut kept, mut loaded) = (battle::new(wraps), battle::new(wraps));
        for _ in 0..400 {
            loaded = reloaded(&loaded);
            battle::tick(&mut loaded);
            battle::tick(&mut kept);
            assert_same(&loaded, &kept);
        }
    }
}

#[test]
fn bullets_that_graze_corners_and_skim_walls_go_on_bit_for_bit() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let tile = [30.0, 16.0, 7.3][seed as usize % 3];
        let pillar = |_| if random.below(30) == 0 { Blocks::ALL } else { Blocks::NONE };
        let mut map = Map::from_fn([40, 40], [tile; 2], pillar).unwrap().wrapping(seed % 4 == 0);
        map.add_polyline(&[Vec2::new(3.3, 9.1) * tile, Vec2::new(31.0, 17.7) * tile], Blocks::ALL)
            .unwrap();
        let mut kept = World::new(map);
        for _ in 0..400 {
            let cell = [random.below(40) as i32, random.below(40) as i32];
            let radius = [0.0, 0.0, 0.5, 0.2][random.below(4) as usize] * tile;
            let speed = [6.0, 15.0, random.between(1.0, 40.0)][random.below(3) as usize] * tile;
            let stray =
                Turn::from_degrees([0.0, random.between(-0.05, 0.05)][random.below(2) as usize]);
            let shot = Shot { radius, bounces: random.below(3) as u16, ..Shot::new(speed) };
            let heading = Angle::from_bits(random.below(8) << 29) + stray;
            kept.fire(shot.launch(kept.map().centre_of(cell), heading)).unwrap();
        }
        let mut loaded = kept.clone();
        for _ in 0..120 {
            for _ in 0..[0, 0, 1, 70][random.below(4) as usize] {
                let cell = [random.below(40) as i32, random.below(40) as i32];
                let fill = if random.below(30) == 0 { Blocks::ALL } else { Blocks::SIGHT };
                kept.map_mut().set(cell, fill);
                loaded.map_mut().set(cell, fill);
            }
            loaded = reloaded(&loaded);
            assert_eq!(loaded.step(), kept.step(), "seed {seed}");
            assert_same(&loaded, &kept);
        }
    }
}

#[test]
fn a_bullet_saved_before_its_first_step_still_hits_what_is_in_the_barrel() {
    let mut world = World::new(Map::new([10, 1], [30.0, 30.0]).unwrap());
    let target = world.spawn(Actor::tank([30.0, 15.0]).radius(2.0)).unwrap();
    let launch = Shot::new(60.0).launch([15.0, 15.0], Angle::ZERO);
    world.fire(heading::Launch { muzzle: 40.0, ..launch }).unwrap();
    std::assert_matches!(reloaded(&world).step(), [Event::HitActor { actor, .. }] if *actor == target);
}

#[test]
fn a_large_and_busy_world_is_within_the_limits() {
    let mut world = World::new(Map::new([1024, 1024], [16.0, 16.0]).unwrap().wrapping(true));
    let boss = Gun { interval: 0.0, pattern: Pattern::ring(500), ..Gun::default() };
    for number in 0..20_000 {
        let gun = match number {
            0..10 => boss,
            10..1000 => Gun::new(Shot { bounces: u16::MAX, ..Shot::instant() }),
            _ => Gun::default(),
        };
        world.spawn(Actor::thrust([number as f32; 2]).speed(1e12).gun(gun)).unwrap();
    }
    for number in 0..200_000 {
        world.fire(Shot::new(600.0).launch([9.0, 9.0], Angle::from_bits(number << 12))).unwrap();
    }
    assert_eq!(reloaded(&world).checksum(), world.checksum());
}

#[test]
fn a_world_that_could_not_be_loaded_is_not_saved() {
    let hose = Gun { interval: 1e-6, pattern: Pattern::ring(u16::MAX), ..Gun::default() };
    let giant = Actor::tank([0.0, 0.0]).radius(1e9).moving([1e9, 0.0]);
    for (actor, part) in [
        (Actor::tank([0.0, 0.0]).gun(hose), "guns"),
        (Actor { gun: None, ..giant }, "actors' sizes and speeds"),
    ] {
        let mut world = World::new(Map::new([500, 500], [1.0, 1.0]).unwrap().wrapping(true));
        world.spawn(actor).unwrap();
        assert_eq!(world.to_bytes(), Err(SaveError::TooDemanding(part)));
    }
}
