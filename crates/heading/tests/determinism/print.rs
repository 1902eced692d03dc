//! Prints the battle's checksums, one a line. On wasm32, `print.mjs` runs it.

mod battle;

#[cfg(not(target_arch = "wasm32"))]
fn report(checksum: u64) {
    println!("{checksum:016x}");
}

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "wasm32 has no standard output, so the host lends a function")]
#[link(wasm_import_module = "host")]
// SAFETY: the host's function only prints the number.
unsafe extern "C" {
    safe fn report(checksum: u64);
}

fn main() {
    for checksum in battle::checksums() {
        report(checksum);
    }
}
