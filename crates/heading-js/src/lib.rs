//! The WebAssembly inside the npm package. It is no API of its own: `lib/` is, in TypeScript.
//!
//! Each export reads its arguments from the [`wire`], makes one call on Heading, and leaves the
//! answer there. Only handles, text and bytes go through `wasm-bindgen`, which takes several times
//! as long as a move to convert an object.

#![allow(unreachable_pub, reason = "`wasm-bindgen` exports only what is `pub`")]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only wasm has the exports"))]

mod angle;
mod bodies;
mod body;
mod camera;
mod columns;
mod controls;
#[cfg(feature = "full")]
mod level;
mod map;
mod part;
mod random;
mod route;
mod shooting;
#[cfg(feature = "full")]
mod view;
mod wire;
mod world;
