//! A game for WebAssembly, where the Rust client has no clock, thread or socket.

#[allow(dead_code)]
#[path = "../../clients/rust/src/link.rs"]
mod jamscope_link;

use jamscope_link::Link;

#[unsafe(no_mangle)]
pub extern "C" fn play() -> u32 {
    let links = [Ok(Link::new(60.0)), Link::to_file(60.0, "run.csv")];
    let mut ticks = 0;
    for mut link in links.into_iter().flatten() {
        link.wall(&[[0.0, 0.0], [1.0, 1.0]]);
        link.agent(1, [2.0, 2.0]);
        link.end_tick();
        ticks += 1;
    }
    ticks
}
