@echo off
rem Runs every test that needs only this repository, on Windows. Arguments go to `cargo test`.
cargo test --workspace --all-features --locked --manifest-path "%~dp0..\Cargo.toml" %*
