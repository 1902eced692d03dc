//! The structs that are plain objects in JavaScript. Their defaults are Heading's own.

use heading::{
    Actor, ActorId, Angle, Axis, Body, Camera, Controls, Crossing, Door, Gun, Hit, IVec2, Impact,
    Intent, Launch, Lead, Order, Pattern, Scheme, Shape, Shot, Struck, Turn, TurnRate, Turret,
    Vec2, Vision,
};

use super::{Failure, Give, Reader, Result, Take, Value, Writer};

/// The field that a key stands for: the one of its name, or the one at a path.
macro_rules! field {
    ($of:expr, $key:ident) => { $of.$key };
    ($of:expr, $key:ident, $($path:ident).+) => { $of.$($path).+ };
}

/// Lets a struct be sent to JavaScript, and if it is given a default, come from there.
macro_rules! record {
    ($type:ty { $($key:ident $(: $($path:ident).+)?),+ }) => {
        impl Give for $type {
            fn give(&self, writer: &mut Writer) {
                writer.record(&[$((stringify!($key), &field!(self, $key $(, $($path).+)?))),+]);
            }
        }
    };
    ($type:ty { $($key:ident $(: $($path:ident).+)?),+ } = $default:expr) => {
        record!($type { $($key $(: $($path).+)?),+ });

        impl Take for $type {
            fn take<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Self> {
                let mut record = $default;
                record.update(value, reader).map(|()| record)
            }

            fn update<'a>(&mut self, value: Value<'a>, reader: &mut Reader<'a>) -> Result<()> {
                let Value::Record(fields) = value else {
                    return Err(reader.refuse(value, "an object of options"));
                };
                (0..fields).try_for_each(|_| match reader.word() {
                    $(stringify!($key) => {
                        reader.update(stringify!($key), &mut field!(self, $key $(, $($path).+)?))
                    })+
                    key => Err(unknown(key, &[$(stringify!($key)),+])),
                })
            }
        }
    };
}

#[cold]
fn unknown(key: &str, known: &[&str]) -> Failure {
    Failure(format!("there is no option {key:?} here, only {}", known.join(", ")))
}

record!(Intent { throttle, turn, stick, aim, face, fire, handbrake } = Intent::NONE);
record!(
    Shot { speed, radius, range, lifetime, tag, bounces, pierces, homing } = Gun::default().shot
);
record!(
    Launch { shot, from, heading, muzzle, inherited, delay, owner, team } =
        Gun::default().shot.launch(Vec2::NAN, Angle::ZERO)
);
record!(Pattern { count, gap, first, spin, scatter } = Pattern::SINGLE);
record!(Gun { shot, interval, muzzle, pattern, inherit, cooldown } = Gun::default());
record!(Turret { turnRate: turn_rate, arc, mount, swing } = Turret::new(TurnRate::INSTANT));
record!(Vision { arc, range } = Vision::new(Turn::FULL, f32::INFINITY));
record!(Door { axis, blocks, duration, opensWithin: opens_within } = Door::new(Axis::X));
record!(
    Controls { scheme, speed, turnRate: turn_rate, accel, brake, halfLife: half_life, grip } =
        Controls::new(Scheme::Tank)
);
record!(
    Actor {
        position: body.position,
        velocity: body.velocity,
        heading: body.heading,
        shape: body.shape,
        bounce: body.bounce,
        knockback: body.knockback,
        scheme: controls.scheme,
        speed: controls.speed,
        turnRate: controls.turn_rate,
        accel: controls.accel,
        brake: controls.brake,
        halfLife: controls.half_life,
        grip: controls.grip,
        gun,
        turret,
        team,
        presence,
        weight,
        tag
    } = Actor::tank(Vec2::NAN)
);
record!(Camera { position, heading, zoom, viewport, halfLife: half_life } = Camera::new(Vec2::ONE));
record!(Body { position, velocity, heading, shape, bounce, knockback });
record!(Hit { cell, point, normal, distance });
record!(Lead { heading, point, time });
record!(Crossing { sensor, visitor, entered });

#[derive(Default)]
struct AnyShape {
    radius: Option<f32>,
    size: Option<Vec2>,
    rounding: f32,
}
record!(AnyShape { radius, size, rounding } = AnyShape::default());

impl Take for Shape {
    fn take<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Self> {
        match AnyShape::take(value, reader)? {
            AnyShape { radius: Some(radius), size: None, .. } => Ok(Self::Circle { radius }),
            AnyShape { radius: None, size: Some(size), rounding } => {
                Ok(Self::Hull { size, rounding })
            }
            _ => Err(Failure("a shape must have either a radius or a hull's size".into())),
        }
    }
}

impl Give for Shape {
    fn give(&self, writer: &mut Writer) {
        match self {
            Self::Circle { radius } => writer.record(&[("radius", radius)]),
            Self::Hull { size, rounding } => {
                writer.record(&[("size", size), ("rounding", rounding)])
            }
        }
    }
}

#[derive(Default)]
struct AnyOrder {
    go_to: Option<Vec2>,
    chase: Option<ActorId>,
    flee: Option<ActorId>,
    shoot: Option<ActorId>,
    attack: Option<ActorId>,
    range: Option<f32>,
}
record!(AnyOrder { goTo: go_to, chase, flee, shoot, attack, range } = AnyOrder::default());

impl Take for Order {
    fn take<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Self> {
        let AnyOrder { go_to, chase, flee, shoot, attack, range } = Take::take(value, reader)?;
        let attack = attack.zip(range).map(|(target, range)| Self::Attack { target, range });
        let orders = [
            go_to.map(Self::GoTo),
            chase.map(Self::Chase),
            flee.map(Self::Flee),
            shoot.map(Self::Shoot),
            attack,
        ];
        let mut orders = orders.into_iter().flatten();
        orders.next().filter(|_| orders.next().is_none()).ok_or_else(|| {
            Failure(
                "an order must have one of goTo, chase, flee, shoot, or attack with a range".into(),
            )
        })
    }
}

impl Give for Order {
    fn give(&self, writer: &mut Writer) {
        match self {
            Self::GoTo(point) => writer.record(&[("goTo", point)]),
            Self::Chase(target) => writer.record(&[("chase", target)]),
            Self::Flee(target) => writer.record(&[("flee", target)]),
            Self::Shoot(target) => writer.record(&[("shoot", target)]),
            Self::Attack { target, range } => {
                writer.record(&[("attack", target), ("range", range)])
            }
        }
    }
}

/// What a query has found.
impl<Id: Give> Give for (Id, f32) {
    fn give(&self, writer: &mut Writer) {
        writer.record(&[("id", &self.0), ("distance", &self.1)]);
    }
}

/// An edge of a shaped cell.
impl Give for (Vec2, Vec2, heading::Blocks) {
    fn give(&self, writer: &mut Writer) {
        writer.record(&[("from", &self.0), ("to", &self.1), ("blocks", &self.2)]);
    }
}

impl Give for Impact {
    fn give(&self, writer: &mut Writer) {
        let (cell, target): (Option<IVec2>, _) = match self.struck {
            Struck::Wall(cell) => (Some(cell), None),
            Struck::Target(id) => (None, Some(id)),
        };
        writer.record(&[
            ("cell", &cell),
            ("target", &target),
            ("point", &self.point),
            ("normal", &self.normal),
            ("velocity", &self.velocity),
            ("owner", &self.owner),
            ("tag", &self.tag),
            ("fliesOn", &self.flies_on),
        ]);
    }
}
