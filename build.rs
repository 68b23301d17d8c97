//! Links a release for Linux with `assets/layout.ld`, which saves about 4 MiB of resident memory.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=assets/layout.ld");
    let is = |name, value| var(name).is_ok_and(|it| it == value);
    // Rust's default linkers take the script, but mold and gold do not.
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let has_own_linker = var("RUSTC_LINKER").is_ok() || flags.contains("link");
    // `mold -run` swaps the linker in this way.
    let is_preloaded = var("LD_PRELOAD").is_ok();
    if is("PROFILE", "release") && is("CARGO_CFG_TARGET_OS", "linux") && !has_own_linker && !is_preloaded {
        println!("cargo::rustc-link-arg-bins=-T{}/assets/layout.ld", env!("CARGO_MANIFEST_DIR"));
    }
}
