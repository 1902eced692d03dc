//! Bodies against walls.
//!
//! Callers keep `f32`. In here everything is `f64`, and is rounded once on the way out, so the
//! only error to allow for is that one rounding.

mod edge;
mod escape;
mod obstacles;
mod outline;
mod pair;
mod quick;
mod slide;
mod sweep;
pub(crate) mod tolerance;
mod turn;
mod vicinity;

pub(crate) use self::edge::Edge;
pub(crate) use self::outline::Outline;
pub use self::slide::{Contact, Motion, Slide};
pub(crate) use self::sweep::{Sweep, Touch};
