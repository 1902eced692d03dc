//! The structs that are plain objects in JavaScript. Their defaults are Heading's own.

use heading::{
    Actor, ActorId, Axis, Body, Camera, Controls, Crossing, Door, Gun, Launch, Lead, Order,
    Pattern, Scheme, Shape, Shot, Turn, TurnRate, Turret, Vec2, Vision,
};

use super::{Failure, Give, Reader, Result, Take, Writer};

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
                writer.record(&[$(stringify!($key)),+], &[$(&field!(self, $key $(, $($path).+)?)),+]);
            }
        }
    };
    ($type:ty { $($key:ident $(: $($path:ident).+)?),+ } = $default:expr) => {
        record!($type { $($key $(: $($path).+)?),+ });

        impl Take for $type {
            fn blank() -> Self {
                $default
            }

            fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
                reader.record(&[$(stringify!($key)),+], &mut [$(&mut field!(self, $key $(, $($path).+)?)),+])
            }
        }
    };
}

record!(
    Shot { speed, radius, range, lifetime, tag, bounces, pierces, homing } = Gun::default().shot
);
record!(Launch { shot, from, heading, muzzle, inherited, delay, owner, team });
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
record!(Lead { heading, point, time });
record!(Crossing { sensor, visitor, entered });

#[derive(Default)]
struct AnyShape {
    radius: Option<f32>,
    size: Option<Vec2>,
    rounding: Option<f32>,
}
record!(AnyShape { radius, size, rounding } = AnyShape::default());

impl Take for Shape {
    fn blank() -> Self {
        Self::circle(0.0)
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        *self = match reader.take("shape")? {
            AnyShape { radius: Some(radius), size: None, rounding: None } => {
                Self::Circle { radius }
            }
            AnyShape { radius: None, size: Some(size), rounding } => {
                Self::Hull { size, rounding: rounding.unwrap_or(0.0) }
            }
            _ => {
                return Err(Failure::new(
                    "a shape must have either a radius or a hull's size, and only a hull has rounding",
                ));
            }
        };
        Ok(())
    }
}

impl Give for Shape {
    fn give(&self, writer: &mut Writer) {
        match self {
            Self::Circle { radius } => writer.record(&["radius"], &[radius]),
            Self::Hull { size, rounding } => {
                writer.record(&["size", "rounding"], &[size, rounding])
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
    fn blank() -> Self {
        Self::GoTo(Vec2::NAN)
    }

    fn take(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let AnyOrder { go_to, chase, flee, shoot, attack, range } = reader.take("order")?;
        *self = match (go_to, chase, flee, shoot, attack, range) {
            (Some(point), None, None, None, None, None) => Self::GoTo(point),
            (None, Some(target), None, None, None, None) => Self::Chase(target),
            (None, None, Some(threat), None, None, None) => Self::Flee(threat),
            (None, None, None, Some(target), None, None) => Self::Shoot(target),
            (None, None, None, None, Some(target), Some(range)) => Self::Attack { target, range },
            _ => {
                let orders = "goTo, chase, flee, shoot, or attack with a range";
                return Err(Failure::new(format_args!("an order must have just one of {orders}")));
            }
        };
        Ok(())
    }
}

impl Give for Order {
    fn give(&self, writer: &mut Writer) {
        match self {
            Self::GoTo(point) => writer.record(&["goTo"], &[point]),
            Self::Chase(target) => writer.record(&["chase"], &[target]),
            Self::Flee(target) => writer.record(&["flee"], &[target]),
            Self::Shoot(target) => writer.record(&["shoot"], &[target]),
            Self::Attack { target, range } => writer.record(&["attack", "range"], &[target, range]),
        }
    }
}

/// What a query has found.
impl<Id: Give> Give for (Id, f32) {
    fn give(&self, writer: &mut Writer) {
        writer.record(&["id", "distance"], &[&self.0, &self.1]);
    }
}

/// An edge of a shaped cell.
impl Give for (Vec2, Vec2, heading::Blocks) {
    fn give(&self, writer: &mut Writer) {
        writer.record(&["from", "to", "blocks"], &[&self.0, &self.1, &self.2]);
    }
}
