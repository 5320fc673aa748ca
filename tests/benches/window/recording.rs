//! Opens a long recording in the real workbench.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui_kittest::wgpu;
use jamscope::command::{Command, PathPurpose};
use jamscope::render::Gpu;
use jamscope::tasks::Tasks;
use jamscope::workbench::{Host, Workbench};

use crate::{Outcome, memory, quantile};

const FRAME: Duration = Duration::from_millis(2);
const SEEKS: u32 = 40;

/// The file is the hour that the engine's row `recording` writes.
pub fn measure() -> Outcome {
    let path =
        PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../peers/target/60-minutes.csv"));
    let path = path.canonicalize().map_err(|_| "run `scripts/bench recording` first")?;
    let state = wgpu::create_render_state(wgpu::default_wgpu_setup(), Default::default());
    let gpu = Gpu::new(state.device, state.queue);
    let mut workbench = Workbench::new(None, gpu, &Host::default(), Tasks::new(|| ()));
    let wait = |workbench: &mut Workbench, is_so: &dyn Fn(&Workbench) -> bool| {
        while !is_so(workbench) {
            workbench.advance(FRAME.as_secs_f32());
            std::thread::sleep(FRAME);
        }
    };
    let shown = |workbench: &Workbench| {
        let moment = workbench.maze_bench().subject().moment?;
        moment.maze.recording().map(|_| moment.frame.tick)
    };
    let start = Instant::now();
    workbench.apply(Command::UsePath(PathPurpose::Open, path));
    wait(&mut workbench, &|it| shown(it).is_some());
    let first_picture = start.elapsed().as_secs_f64();
    wait(&mut workbench, &|it| !it.is_handling_files());
    let read = start.elapsed().as_secs_f64();
    wait(&mut workbench, &|it| !it.is_busy() && it.maze_bench().findings().last_tick() > 200_000);
    let (done, last) =
        (start.elapsed().as_secs_f64(), workbench.maze_bench().findings().last_tick());
    let seek = |number: u32| {
        let (tick, start) = (number * 79_193 % last, Instant::now());
        workbench.apply(Command::Seek(tick));
        wait(&mut workbench, &|it| shown(it) == Some(tick));
        start.elapsed()
    };
    let seeks = Vec::from_iter((1..=SEEKS).map(seek));
    let [median, worst] = [0.5, 1.0].map(|share| quantile(&seeks, share));
    println!(
        "An hour: a first picture after {first_picture:.2} s, all read after {read:.1} s, all findings after {done:.1} s; \
         a seek takes {median:.0} ms, and {worst:.0} at worst; peak memory {} MB",
        memory::peak_megabytes()
    );
    Ok(())
}
