//! Spares the system's loader some work, since every hook call and every supervisor is a new process.
//!
//! The binary is linked at a fixed address, or half of a hook call's page faults would come from
//! relocating tables that it never reads. `docs/contributing/benchmarks.md` has the price.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked in, `libgcc_s` is one library less to load.
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
}
