//! The art that needs no files. All of it is computed.

mod models;
pub(crate) mod noise;
mod photograph;
mod solids;
pub(crate) mod surfaces;
