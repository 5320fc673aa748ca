//! Compiles the DetourCrowd program. It is a process of its own, which needs no unsafe code here.

use std::env;
use std::path::Path;
use std::process::Command;

const SOURCE: &str = "detour/crowd.cpp";

fn main() {
    let program = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("crowd");
    let status = Command::new("c++")
        .args([
            "-O2",
            "-std=c++17",
            "-I/usr/include/recastnavigation",
            SOURCE,
            "-lDetourCrowd",
            "-lDetour",
            "-lRecast",
            "-o",
        ])
        .arg(&program)
        .status();
    assert!(status.is_ok_and(|status| status.success()), "{SOURCE} needs g++ and librecast-dev");
    println!("cargo::rerun-if-changed={SOURCE}");
    println!("cargo::rustc-env=DETOUR_CROWD={}", program.display());
}
