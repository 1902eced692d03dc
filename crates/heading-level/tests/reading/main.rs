//! Small levels, each for one feature, with values worked out from the formats' specifications.

mod broken;
mod characters;
mod folder;
mod ldtk;
mod roles;
mod saving;
mod tiled;
mod tiled_art;
mod walls;
