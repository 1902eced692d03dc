//! Thrust, drag and rate of fire give the textbook result at any tick rate.

use std::f64::consts::LN_2;

use heading::{Actor, Controls, Event, Gun, Intent, Map, Scheme, Shot, World};

use crate::for_seeds;
use crate::reference::direction;

const RATES: [u16; 3] = [30, 60, 144];

fn world(rate: u16) -> World {
    let map = Map::new([64, 64], [256.0, 256.0]).unwrap().with_origin([-8192.0; 2]).unwrap();
    World::new(map).with_tick_rate(rate.into()).unwrap()
}

#[test]
fn a_second_of_thrust_and_one_of_coasting_end_where_calculus_says() {
    for_seeds(100, |chance| {
        let (accel, heading) = (chance.magnitude(10.0, 3000.0), chance.angle());
        let half_life = (!chance.one_in(3)).then(|| chance.magnitude(0.3, 10.0));
        let (speed, way) = match half_life.map(|half_life| LN_2 / half_life) {
            None => (accel, 1.5 * accel),
            Some(drag) => {
                let lost = 1.0 - libm::exp(-drag);
                let fastest = accel / drag * lost;
                (fastest * (1.0 - lost), (accel - fastest) / drag + fastest * lost / drag)
            }
        };
        let controls = Controls {
            speed: 2.0 * accel as f32,
            accel: Some(accel as f32),
            half_life: half_life.map(|seconds| seconds as f32),
            ..Controls::new(Scheme::Thrust)
        };
        for rate in RATES {
            let mut world = world(rate);
            let ship =
                world.spawn(Actor { controls, ..Actor::thrust([0.0; 2]).facing(heading) }).unwrap();
            for intent in [Intent::FORWARD, Intent::NONE] {
                world.drive(ship, intent);
                (0..rate).for_each(|_| _ = world.step());
            }
            let body = world.actor(ship).unwrap().body;
            for (found, wanted) in [(body.position, way), (body.velocity, speed)] {
                let off = found.as_dvec2().distance(direction(heading) * wanted);
                assert!(
                    off < 1e-4 * accel,
                    "{found} is not {wanted} long at {rate} Hz: {controls:?}"
                );
            }
        }
    });
}

#[test]
fn a_held_trigger_gives_evenly_spaced_shots() {
    for_seeds(100, |chance| {
        // The second ends between two shots, so that their number is beyond doubt.
        let count = chance.magnitude(1.0, 400.0) as u32;
        let interval = 1.0 / (f64::from(count) - chance.between(0.1, 0.9));
        let gun = Gun { interval: interval as f32, muzzle: 20.0, ..Gun::new(Shot::new(600.0)) };
        for rate in RATES {
            let mut world = world(rate);
            let gunner = world.spawn(Actor::tank([0.0; 2]).gun(gun)).unwrap();
            world.drive(gunner, Intent::FIRE);
            let is_shot = |event: &&Event| matches!(event, Event::Fired { .. });
            let fired: usize = (0..rate).map(|_| world.step().iter().filter(is_shot).count()).sum();
            let mut places: Vec<_> =
                world.bullets().iter(world.map()).map(|bullet| bullet.position.x).collect();
            assert_eq!((fired, places.len()), (count as usize, fired), "at {rate} Hz: {gun:?}");
            places.sort_by(|a, b| b.total_cmp(a));
            for (number, x) in (0..count).zip(places) {
                let wanted = 20.0 + 600.0 * (1.0 - f64::from(number) * interval);
                // A shot that is due in a tick's last thousandth leaves with the next tick.
                assert!(
                    (f64::from(x) - wanted).abs() < 0.6 / f64::from(rate) + 0.005,
                    "{x} is not {wanted} at {rate} Hz"
                );
            }
        }
    });
}
