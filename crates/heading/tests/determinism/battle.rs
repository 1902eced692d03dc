//! A long fight that uses all of the simulation. Its rules keep nothing outside the world, and its
//! players' inputs are a fixed recording: a function of the tick alone.

use heading::{
    Actor, ActorId, Angle, Axis, Blocks, Cell, Door, Event, Gun, IVec2, Intent, Map, Order,
    Pattern, Presence, Random, Scheme, Shape, Shot, Turn, TurnRate, Turret, Vec2, World,
};

pub(crate) const TICKS: u64 = 10_000;
const TILE: f32 = 30.0;
const ORIGIN: Vec2 = Vec2::new(-100.25, 41.5);
const LEVEL: &str = "\
....######..............
.........#..............
.........#.....##.......
...............##.......
.........#..............
.........#..............
####.#####......###.####
................#.......
................#.......
......#.................
................#.......
................#.......
...###..........#.......
........................";
const TOLD_DOOR: [i32; 2] = [4, 6];
const AUTOMATIC_DOORS: [([i32; 2], Axis); 3] =
    [([9, 3], Axis::Y), ([19, 6], Axis::X), ([16, 9], Axis::Y)];

/// An actor's tag is its role, and then its health in the low byte.
const HEALTH: u32 = 6;
const PLAYERS: u32 = 10;
const SOLDIERS: u32 = 10;
const MOB: u32 = 16;

pub(crate) fn shots() -> [Shot; 7] {
    let homing = Some(TurnRate::from_degrees(200.0));
    let mut shots = [
        Shot::new(600.0),
        Shot { radius: 3.5, ..Shot::new(170.0) },
        Shot { bounces: 4, ..Shot::new(500.0) },
        Shot { pierces: 3, range: 400.0, ..Shot::new(900.0) },
        Shot { homing, lifetime: 3.0, ..Shot::new(220.0) },
        Shot { homing, radius: 2.0, bounces: 2, pierces: 1, lifetime: 2.0, ..Shot::new(300.0) },
        Shot::instant(),
    ];
    shots.iter_mut().zip(0..).for_each(|(shot, tag)| shot.tag = tag);
    shots
}

pub(crate) fn new(wraps: bool) -> World {
    let mut world = World::new(map(wraps).expect("the level is sound")).with_seed(25);
    (0..PLAYERS + SOLDIERS + MOB).for_each(|role| enlist(&mut world, role));
    let trigger = Actor::sensor(world.map().centre_of([12, 8]), Shape::hull([90.0, 50.0]));
    world.spawn(trigger.tag(u32::MAX)).expect("the sensor is sound");
    world
}

fn map(wraps: bool) -> Result<Map, heading::Error> {
    let mut map = Map::from_text(LEVEL, TILE)?.with_origin(ORIGIN)?.wrapping(wraps);
    let place = |point: [f32; 2]| ORIGIN + Vec2::from(point) * TILE;
    map.add_polygon(
        &[[8.3, 9.2], [12.6, 10.1], [11.2, 12.7], [9.9, 11.0]].map(place),
        Blocks::ALL,
    )?;
    map.add_polyline(&[[19.5, 1.2], [21.7, 2.9], [22.4, 1.1]].map(place), Blocks::ALL)?;
    map.set([12, 5], Blocks::BODIES);
    map.set([13, 5], Blocks::BODIES | Blocks::SHOTS);
    map.add_door(TOLD_DOOR, Door::new(Axis::X))?;
    for (cell, axis) in AUTOMATIC_DOORS {
        map.add_door(cell, Door::new(axis).automatic())?;
    }
    Ok(map)
}

fn enlist(world: &mut World, role: u32) {
    let at = open_place(world);
    let pattern = match role % 4 {
        0 => Pattern::spread(3, Turn::from_degrees(25.0)),
        1 => Pattern { scatter: Turn::from_degrees(9.0), ..Pattern::SINGLE },
        2 => Pattern { spin: Turn::from_degrees(45.0), ..Pattern::ring(2) },
        _ => Pattern::SINGLE,
    };
    let gun = Gun::new(shots()[role as usize % 7]);
    let actor = Actor::new(Scheme::ALL[role as usize % 5], at)
        .gun(Gun { pattern, interval: 0.45, inherit: (role % 3) as f32 / 2.0, ..gun })
        .team(1 + role as u8 % 2)
        .tag(role << 8 | HEALTH);
    let actor = match role / 5 {
        0 => actor.half_life(0.7),
        1 => {
            actor.hull([24.0, 14.0]).accel(500.0).turret(Turret::new(TurnRate::from_degrees(150.0)))
        }
        2 => actor.bounce(0.4).presence(Presence::SolidToOtherTeams),
        3 => actor.shape(Shape::Hull { size: Vec2::new(20.0, 12.0), rounding: 3.0 }).weight(3.0),
        _ => Actor::walk(at).radius(7.0).speed(110.0).team(2).tag(actor.tag),
    };
    world.spawn(actor).expect("the actor is sound");
}

fn any_cell(world: &mut World) -> IVec2 {
    IVec2::from(world.map().cells().to_array().map(|side| world.random().below(side) as i32))
}

fn open_place(world: &mut World) -> Vec2 {
    loop {
        let cell = any_cell(world);
        if world.map().cell(cell) == Cell::Empty {
            return world.map().centre_of(cell);
        }
    }
}

/// What a player holds on a tick.
fn recorded(player: u32, tick: u64) -> Intent {
    let mut random = Random::new(tick / (17 + u64::from(player)) * 64 + u64::from(player));
    Intent {
        throttle: random.between(-0.6, 2.0),
        turn: random.between(-1.2, 1.2),
        stick: random.angle().direction(),
        aim: Some(ORIGIN + Vec2::new(random.between(0.0, 720.0), random.between(0.0, 420.0))),
        face: (random.below(5) == 0).then(|| Angle::from_degrees(random.below(8) as f32 * 45.0)),
        fire: random.below(3) > 0,
        handbrake: random.below(4) == 0,
    }
}

/// Runs one tick, with the inputs before it and the rules after.
pub(crate) fn tick(world: &mut World) {
    command(world);
    for event in world.step().to_vec() {
        match event {
            Event::HitActor { actor, normal, .. } => wound(world, actor, normal),
            Event::HitWall { cell, tag: 1, .. } if world.map().cell(cell) != Cell::Door => {
                world.map_mut().set(cell, Blocks::NONE);
            }
            Event::Arrived { actor } => world.drive(actor, Intent::NONE),
            _ => {}
        }
    }
    match world.tick() % 120 {
        0 => world.map_mut().open_door(TOLD_DOOR),
        60 => world.map_mut().shut_door(TOLD_DOOR),
        30 | 90 => {
            let place = open_place(world);
            let cell = world.map().cell_at(place);
            world.map_mut().set(cell, Blocks::ALL);
        }
        45 => {
            let corners = [0; 3].map(|_| world.random().angle().direction() * 25.0);
            let place = open_place(world);
            let rubble = corners.map(|corner| place + corner);
            world.map_mut().add_polygon(&rubble, Blocks::ALL).expect("the rubble is sound");
        }
        _ => {}
    }
}

fn command(world: &mut World) {
    let roles: Vec<_> = world.actors().map(|(id, actor)| (id, actor.tag >> 8)).collect();
    let player = |number| roles.iter().find(|(_, role)| *role == number).expect("it respawns").0;
    for &(id, role) in roles.iter().filter(|(_, role)| *role < PLAYERS + SOLDIERS + MOB) {
        if role < PLAYERS {
            world.drive(id, recorded(role, world.tick()));
        } else if world.order_of(id).is_none() || world.tick() % 200 == u64::from(role) {
            let target = player((role + 1) % PLAYERS);
            let order = match world.random().below(5) {
                _ if role >= PLAYERS + SOLDIERS => Order::Chase(player(0)),
                0 => Order::GoTo(open_place(world)),
                1 => Order::Chase(target),
                2 => Order::Flee(target),
                3 => Order::Shoot(target),
                _ => Order::Attack { target, range: 150.0 },
            };
            world.order(id, order).expect("the order is sound");
        }
    }
}

fn wound(world: &mut World, id: ActorId, normal: Vec2) {
    let Some(&Actor { tag, .. }) = world.actor(id) else { return };
    if tag & 0xff == 0 {
        world.despawn(id);
        enlist(world, tag >> 8);
    } else {
        world.knock(id, normal * -90.0);
        world.edit(id, |actor| actor.tag -= 1).expect("the actor is sound");
    }
}

/// The checksum of a walled battle and a wrapping one, at every thousandth tick. Each goes on from
/// its own saved bytes there.
pub(crate) fn checksums() -> impl Iterator<Item = u64> {
    [false, true].into_iter().flat_map(|wraps| {
        let mut world = new(wraps);
        (0..TICKS / 1000).map(move |_| {
            (0..1000).for_each(|_| tick(&mut world));
            world = World::from_bytes(&world.to_bytes().expect("it saves")).expect("it loads");
            world.checksum()
        })
    })
}
