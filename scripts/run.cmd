@echo off
rem Builds and starts Jamscope on Windows. Arguments go to the program.
cargo run --release --locked --manifest-path "%~dp0..\Cargo.toml" --package jamscope -- %*
