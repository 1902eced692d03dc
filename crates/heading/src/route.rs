//! Ways round walls.
//!
//! A [`Lattice`](lattice::Lattice) says where a circle of some size can stand and step, and a
//! [`Flood`](flood::Flood) measures its distances to a goal. A [`FlowField`] keeps the two, and a
//! [`Path`] keeps one way from them. All of it is worked out when first asked for and kept in pages,
//! so the cost follows the area searched. What has been asked before never changes an answer.

mod access;
mod clearance;
mod field;
mod flood;
mod islands;
mod lattice;
mod links;
mod pages;
mod path;
mod shared;
mod spacing;
mod spot;
mod stamp;
mod traveller;

pub use self::field::FlowField;
pub use self::path::Path;
pub(crate) use self::shared::SharedFields;
pub(crate) use self::traveller::Traveller;
