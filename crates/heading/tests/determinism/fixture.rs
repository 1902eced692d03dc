//! A world saved in version 1, which every release must open whole.

use heading::{
    Actor, ActorId, Angle, Axis, Blocks, Body, Cell, Door, Event, Gun, Intent, Launch, Map, Order,
    Pattern, Presence, Random, Scheme, Shape, Shot, Turn, TurnRate, Turret, Vec2, World,
};

use crate::pinned;

const TRIANGLE: [Vec2; 3] =
    [Vec2::new(108.0, 16.0), Vec2::new(140.0, 16.0), Vec2::new(108.0, 32.0)];
const FENCE: [Vec2; 2] = [Vec2::new(-16.0, 116.0), Vec2::new(4.0, 124.0)];
const GLASS: Blocks = Blocks::BODIES.union(Blocks::SHOTS);
const MISSILE: Shot = Shot {
    speed: 40.0,
    radius: 1.5,
    range: 900.0,
    lifetime: 30.0,
    tag: 77,
    bounces: 2,
    pierces: 3,
    homing: Some(TurnRate::from_degrees(45.0)),
};

/// Actors with no default in them, so that tuning the defaults changes nothing here.
fn cast() -> impl Iterator<Item = Actor> {
    let presences =
        [Presence::Solid, Presence::SolidToOtherTeams, Presence::Ghost, Presence::Sensor];
    let schemes = [Scheme::Tank, Scheme::Thrust, Scheme::Walk, Scheme::Follow, Scheme::Car];
    schemes.into_iter().zip(0..).map(move |(scheme, number): (_, u8)| {
        let turn = |degrees: u8| Turn::from_degrees(f32::from(degrees + number));
        let pattern = Pattern {
            count: 3,
            gap: turn(10),
            first: -turn(20),
            spin: turn(30),
            scatter: turn(40),
        };
        let turn_rate = TurnRate::from_degrees(100.0);
        let (accel, brake, half_life) = (Some(200.0), Some(300.0), Some(0.5));
        let hull = Shape::Hull { size: Vec2::new(12.0, 8.0), rounding: 1.0 };
        Actor {
            body: Body {
                position: Vec2::new(30.0 + 40.0 * f32::from(number), 88.0),
                velocity: Vec2::new(1.0, -2.0),
                heading: Angle::from_bits(0x1234_5678),
                shape: if number % 2 == 0 { hull } else { Shape::circle(5.0) },
                bounce: 0.25,
                knockback: Vec2::new(3.0, 4.0),
            },
            controls: heading::Controls {
                scheme,
                speed: 90.0,
                turn_rate,
                accel,
                brake,
                half_life,
                grip: 7.0,
            },
            gun: (number != 1).then_some(Gun {
                shot: MISSILE,
                interval: 0.3,
                muzzle: 9.0,
                pattern,
                inherit: 0.75,
                cooldown: 0.125,
            }),
            turret: (number != 2).then_some(Turret {
                turn_rate,
                arc: Some(turn(90)),
                mount: turn(5),
                swing: turn(15),
            }),
            team: number + 1,
            presence: presences[usize::from(number) % 4],
            weight: 2.5,
            tag: 1000 + u32::from(number),
        }
    })
}

fn orders() -> [Order; 5] {
    let target = ActorId::from_bits(0);
    let attack = Order::Attack { target, range: 64.0 };
    [
        Order::GoTo(Vec2::new(50.0, 60.0)),
        Order::Chase(target),
        Order::Flee(target),
        Order::Shoot(target),
        attack,
    ]
}

fn make() -> Result<World, heading::Error> {
    let mut map = Map::new([10, 8], [32.0, 16.0])?.with_origin([-20.0, 0.0])?.wrapping(true);
    map.set([1, 0], Blocks::ALL);
    map.set([2, 0], Blocks::BODIES);
    map.add_polygon(&TRIANGLE, Blocks::ALL)?;
    map.add_polyline(&FENCE, GLASS)?;
    let mut door = Door::new(Axis::Y);
    (door.duration, door.opens_within, door.blocks) = (0.5, Some(0.25), GLASS);
    map.add_door([7, 1], door)?;
    map.open_door([7, 1]);

    let mut world = World::new(map).with_seed(7).with_tick_rate(8.0)?;
    let visitor = world.spawn(Actor::tank([250.0, 60.0]).radius(4.0).speed(80.0))?;
    world.spawn(Actor::sensor([250.0, 60.0], Shape::circle(6.0)))?;
    world.fire(Shot { pierces: 1, ..Shot::new(32.0) }.launch([244.0, 60.0], Angle::ZERO))?;
    world.step();
    for (actor, order) in cast().zip(orders()) {
        let id = world.spawn(actor)?;
        world.order(id, order)?;
    }
    let gone = world.spawn(Actor::tank([0.0, 0.0]))?;
    world.despawn(gone);
    world.drive(visitor, Intent::FORWARD);
    world.fire(Launch { team: 9, muzzle: 2.0, ..MISSILE.launch([10.0, 50.0], Angle::ZERO) })?;
    world.fire(Shot::new(64.0).launch([10.0, 40.0], Angle::ZERO))?;
    Ok(world)
}

pub(crate) fn bytes() -> Vec<u8> {
    pinned("version-1.world", || make().unwrap().to_bytes().unwrap())
}

fn open() -> World {
    World::from_bytes(&bytes()).unwrap()
}

#[test]
fn version_1_opens_with_its_map() {
    let world = open();
    let map = world.map();
    assert_eq!((map.cells().into(), map.tile().into()), ([10, 8], [32.0, 16.0]));
    assert_eq!((map.origin().into(), map.wraps()), ([-20.0, 0.0], true));
    let cells = [[0, 0], [1, 0], [2, 0], [4, 1], [0, 7], [7, 1]].map(|cell| map.cell(cell));
    let (wall, water) = (Cell::Full(Blocks::ALL), Cell::Full(Blocks::BODIES));
    assert_eq!(cells, [Cell::Empty, wall, water, Cell::Shaped, Cell::Shaped, Cell::Door]);
    assert!(
        map.is_solid([120.0, 22.0], Blocks::SIGHT) && !map.is_solid([130.0, 28.0], Blocks::ALL)
    );
    assert!(map.edges([0, 7]).eq([(FENCE[0], FENCE[1], GLASS)]));
    let door = map.door([7, 1]).unwrap();
    assert_eq!((door.axis, door.blocks, door.duration), (Axis::Y, GLASS, 0.5));
    assert_eq!((door.opens_within, door.openness()), (Some(0.25), 0.25));
}

#[test]
fn version_1_opens_with_its_actors_orders_and_ids() {
    let mut world = open();
    assert_eq!((world.tick(), world.dt(), world.actors().len()), (1, 0.125, 7));
    for ((actor, order), id) in cast().zip(orders()).zip((2..).map(ActorId::from_bits)) {
        assert_eq!((world.actor(id), world.order_of(id)), (Some(&actor), Some(order)));
    }
    assert_eq!(*world.random(), Random::new(7));
    // Slot 7, in its second use.
    assert_eq!(world.spawn(Actor::tank([0.0, 0.0])), Ok(ActorId::from_bits(1 << 20 | 7)));
}

#[test]
fn version_1_opens_with_its_bullets() {
    let world = open();
    let bullets = world.bullets().iter(world.map());
    let found: Vec<_> =
        bullets.map(|b| (b.position.into(), b.velocity.into(), b.radius, b.team, b.tag)).collect();
    let expected = [
        ([10.0, 40.0], [64.0, 0.0], 0.0, 0, 0),
        ([248.0, 60.0], [32.0, 0.0], 0.0, 0, 0),
        ([12.0, 50.0], [40.0, 0.0], 1.5, 9, 77),
    ];
    assert_eq!(found, expected);
}

#[test]
fn version_1_remembers_what_was_held_pierced_sensed_and_opening() {
    let mut world = open();
    let [actor, sensor] = [0, 1].map(ActorId::from_bits);
    let events = world.step();
    assert!(
        !events.iter().any(|event| matches!(event, Event::HitActor { .. } | Event::Entered { .. }))
    );
    let left = Event::Left { sensor, actor };
    assert!(events.contains(&left) | world.step().contains(&left));
    assert!((world.actor(actor).unwrap().body.position.x - 270.0).abs() < 0.01);
    assert_eq!(world.map().door([7, 1]).unwrap().openness(), 0.75);
}

#[test]
fn version_1_is_still_what_is_written() {
    assert!(open().to_bytes().unwrap() == bytes());
}
