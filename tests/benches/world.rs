//! Opening worlds of 50 to 10,000 maps, and a frame of the whole window at each zoom level.
//!
//! `cargo bench -p jamscope-tests --bench world`

#[path = "support/memory.rs"]
mod memory;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Key, vec2};
use egui_kittest::{Harness, wgpu};
use jamscope::app::App;
use jamscope::gamepad::{PadEvent, Stick};
use jamscope::workbench::{Host, OpenedDocument};
use jamscope_formats as formats;
use jamscope_world::{Destination, Fog, MapId, Metric, Order, World};

const SIZES: [usize; 4] = [50, 100, 200, 10_000];
const LEVELS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
const FRAMES: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(file) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        return measure(Path::new(&file));
    }
    println!("   maps   open ms  region ms cluster ms     map ms    room ms    peak MB");
    let folder = tempfile::tempdir()?;
    for maps in SIZES {
        let (mut world, file) = (World::explored(1, maps)?, folder.path().join("world.ron"));
        let to = Destination::Map(MapId(maps as u32 - 1));
        world.order(0, Order::Navigate { to, by: Metric::FewestPortals, fog: Fog::On })?;
        formats::save_world(&world, &file)?;
        // A process for each, so that its peak memory is its own.
        if !Command::new(std::env::current_exe()?).arg(file).status()?.success() {
            return Err(format!("the run with {maps} maps failed").into());
        }
    }
    Ok(())
}

fn measure(file: &Path) -> Result<(), Box<dyn Error>> {
    let state = wgpu::create_render_state(wgpu::default_wgpu_setup(), Default::default());
    let device = state.device.clone();
    let start = Instant::now();
    let opened = OpenedDocument::file(file)?;
    let mut harness = Harness::builder()
        .with_size(vec2(1440.0, 860.0))
        .with_step_dt(1.0 / 60.0)
        .renderer(wgpu::WgpuTestRenderer::from_render_state(state))
        .build_eframe(|creation| {
            App::new(creation, Some(opened), &Host::default()).expect("it has a device")
        });
    harness.render()?;
    let maps = harness.state().workbench().world().map_or(0, |world| world.rows().len());
    print!("{maps:7}{:10.0}", start.elapsed().as_secs_f64() * 1e3);

    // The camera turns throughout, so that every frame is built and drawn anew.
    harness.state().gamepad().port().send(PadEvent::Moved(Stick::Right, glam::Vec2::X))?;
    for level in LEVELS {
        harness.key_press(level);
        let mut times = Vec::new();
        for _ in 0..FRAMES + 60 {
            let start = Instant::now();
            harness.step();
            times.push(start.elapsed());
            // Untimed: this is the adapter's work, which a software one does on the same cores.
            device.poll(eframe::wgpu::PollType::wait_indefinitely())?;
        }
        print!("{:11.2}", median(times.split_off(60)).as_secs_f64() * 1e3);
    }
    println!("{:>11}", memory::peak_megabytes());
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
