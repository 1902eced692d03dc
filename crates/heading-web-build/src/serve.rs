//! A file server for one flat folder, on loopback only.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub(crate) fn folder(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("can't listen on port {port}: {cause}"))?;
    println!("Serving on http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        // A browser that hangs up is no reason to stop.
        _ = match find(folder, request.url()) {
            Some((file, kind)) => request.respond(Response::from_file(file).with_header(kind)),
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
    }
    Ok(())
}

/// The address is looked for among the folder's names, so it can lead nowhere else.
fn find(folder: &Path, address: &str) -> Option<(File, Header)> {
    let name = match address.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let path = fs::read_dir(folder).ok()?.flatten().find(|file| file.file_name() == name)?.path();
    let kind = match path.extension()?.to_str()? {
        "css" => "text/css",
        "html" => "text/html",
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => return None,
    };
    Some((File::open(path).ok()?, Header::from_bytes("Content-Type", kind).ok()?))
}
