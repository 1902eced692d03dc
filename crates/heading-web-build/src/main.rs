//! Builds Heading's WebAssembly, and serves its page.

mod serve;
mod wasm;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

const USAGE: &str = "usage:
    cargo web serve [PORT]   build the page, and serve it on loopback (port 8080; 0 picks one)
    cargo web page           build the page in target/page
    cargo web package        build the npm package's wasm in crates/heading-js/wasm";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => serve::folder(&page()?, 8080),
        ["serve", port] => {
            let port = port.parse().with_context(|| format!("{port:?} is not a port"))?;
            serve::folder(&page()?, port)
        }
        ["page"] => page().map(|folder| println!("{}", folder.display())),
        ["package"] => package(),
        _ => bail!(USAGE),
    }
}

/// Cargo is asked at run time, since a checkout may have been copied with this program built.
fn root() -> Result<PathBuf> {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo web`")?;
    let root = Path::new(&package).ancestors().nth(2);
    root.map(PathBuf::from).context("the crate is not in crates/")
}

fn package() -> Result<()> {
    let folder = root()?.join("crates/heading-js/wasm");
    wasm::build("heading-js", "", &folder, "core")?;
    wasm::build("heading-js", "full", &folder, "full")
}

fn page() -> Result<PathBuf> {
    let folder = root()?.join("target/page");
    wasm::build("heading-web", "", &folder, "play")?;
    for file in fs::read_dir(root()?.join("crates/heading-web/static"))? {
        let file = file?;
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    Ok(folder)
}
