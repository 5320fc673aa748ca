//! A small game for the Rust client as one file. `walk PATH AGENTS` records 30 ticks. `busy PORT` makes
//! many calls, and prints how many bytes the client holds after each kind.

#[allow(dead_code)]
#[path = "../../clients/rust/src/link.rs"]
mod jamscope_link;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicIsize, Ordering::Relaxed},
};

use jamscope_link::Link;

const DOOR: &[[f32; 2]] = &[[0.0, 160.0], [16.0, 176.0]];

struct Counting(AtomicIsize);

#[global_allocator]
static HEAP: Counting = Counting(AtomicIsize::new(0));

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size() as isize, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size() as isize, Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

fn walk(path: &str, agents: u64) {
    let mut link = Link::to_file(60.0, path).unwrap();
    for _ in 0..1000 {
        link.floor(DOOR);
        link.wall(DOOR);
    }
    link.floor(DOOR);
    for tick in 0..30 {
        for id in 0..agents {
            link.agent(id, [tick as f32, 16.0 * id as f32]);
        }
        link.circle("sight", [8.0, 8.0], 4.0);
        link.end_tick();
    }
}

fn busy(port: u16) {
    let mut link = Link::to_port(60.0, port);
    // The first line allocates the buffer of standard output.
    println!("busy");
    let before = HEAP.0.load(Relaxed);
    let print_held = || println!("held {}", HEAP.0.load(Relaxed) - before);
    for _ in 0..50_000 {
        link.wall(DOOR);
        link.floor(DOOR);
        link.exit(DOOR);
        link.line("rays", DOOR);
        link.circle("sight", DOOR[0], 4.0);
        link.label("names", DOOR[0], "door");
        link.agent(1, DOOR[0]);
        link.path(1, DOOR);
        link.note(1, "waits");
        link.end_tick();
    }
    print_held();
    for lap in 0..2 {
        for x in 0..200_000 {
            link.wall(&[[x as f32, lap as f32]]);
        }
        print_held();
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    match arguments[1].as_str() {
        "busy" => busy(arguments[2].parse().unwrap()),
        _ => walk(&arguments[2], arguments[3].parse().unwrap()),
    }
}
