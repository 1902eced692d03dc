//! From a crate to a wasm file and the ES module that loads it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::root;

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` in `folder`.
pub(crate) fn build(package: &str, features: &str, folder: &Path, name: &str) -> Result<()> {
    let built = root()?.join("target");
    let status = Command::new(env!("CARGO"))
        .current_dir(root()?)
        .args(["build", "--lib", "--profile", "web", "--target", TARGET, "--package", package])
        .args(["--features", features, "--target-dir"])
        .arg(&built)
        // wasm can't choose vector code at run time, and every current browser has this set.
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .status()?;
    ensure!(status.success(), "{package} did not build; it needs `rustup target add {TARGET}`");

    Bindgen::new()
        .input_path(built.join(TARGET).join("web").join(package.replace('-', "_") + ".wasm"))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
