//! The live link: a game's crowd presses on a wall, and the real workbench keeps up with it.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{process, thread};

use egui_kittest::wgpu;
use jamscope::command::Command;
use jamscope::render::Gpu;
use jamscope::tasks::Tasks;
use jamscope::views::SceneBuilder;
use jamscope::workbench::{Host, Workbench};

use crate::{Outcome, memory, quantile};

const FRAME: Duration = Duration::from_micros(16_667);

/// `JAMSCOPE_SECONDS` sets the length of the first take, which is 15 without it.
pub fn measure() -> Outcome {
    let seconds = std::env::var("JAMSCOPE_SECONDS").map_or(Ok(15), |seconds| seconds.parse())?;
    keep_up(10_000, 60, seconds)?;
    keep_up(100_000, 10, 15)?;
    client()
}

/// A square of agents walks right, and each column stops behind the one before. It gives each tick's
/// length in bytes. The text waits in a file, so that it does not count as Jamscope's memory.
fn write_ticks(agents: u32, fps: u32, ticks: u32, file: &mut File) -> io::Result<Vec<usize>> {
    let side = f64::from(agents).sqrt().ceil() as u32;
    let (wall, end, mut text) = (side + 12, side + 2, String::new());
    _ = write!(text, "tick,id,x,y\n# fps: {fps}\n#@cell,1\n#@floor,0,0,{},{end}\n", wall + 10);
    _ = write!(text, "#@wall,{wall},0,{},{}\n#@exit,{},4\n", wall + 1, end - 2, wall + 8);
    let write_tick = |tick: u32| {
        for id in 0..agents {
            let (behind, sway) = (f64::from(id / side), f64::from((id * 7 + tick / 8) % 5) / 100.0);
            let free = f64::from(side) - behind + 4.0 * f64::from(tick) / f64::from(fps);
            let x = free.min(f64::from(wall) - 0.4 - 0.7 * behind) - sway;
            _ = writeln!(text, "{tick},{id},{x:.3},{:.3}", f64::from(id % side) + 0.5 + sway);
        }
        text.push_str("#@end\n");
        file.write_all(text.as_bytes()).map(|()| std::mem::take(&mut text).len())
    };
    (0..ticks).map(write_tick).collect()
}

fn listening(home: &tempfile::TempDir) -> Workbench {
    let state = wgpu::create_render_state(wgpu::default_wgpu_setup(), Default::default());
    let host = Host { home: Some(home.path().into()), ..Host::default() };
    let mut workbench =
        Workbench::new(None, Gpu::new(state.device, state.queue), &host, Tasks::new(|| ()));
    [Command::SetPort(0), Command::Listen].into_iter().for_each(|command| workbench.apply(command));
    workbench
}

/// Frames come 60 times a second. Each builds the scene, which a graphics card would then draw.
fn keep_up(agents: u32, fps: u32, seconds: u32) -> Outcome {
    let (mut file, home) = (tempfile::tempfile()?, tempfile::tempdir()?);
    let lengths = write_ticks(agents, fps, seconds * fps, &mut file)?;
    file.rewind()?;
    let (mut workbench, mut builder) = (listening(&home), SceneBuilder::default());
    let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, workbench.live().port))?;
    let ((sent, arrivals), start) = (mpsc::channel(), Instant::now());
    let game = thread::spawn(move || {
        for (tick, length) in (0..).zip(lengths) {
            let mut text = vec![0; length];
            file.read_exact(&mut text).expect("it has been written");
            let due = start + Duration::from_secs(tick) / fps;
            thread::sleep(due.saturating_duration_since(Instant::now()));
            socket.write_all(&text).expect("it listens");
            _ = sent.send(Instant::now());
        }
        start.elapsed()
    });

    let (mut waiting, mut delays, mut behind) = (Vec::new(), Vec::new(), 0);
    while !game.is_finished() {
        let frame = Instant::now();
        workbench.advance(FRAME.as_secs_f32());
        let bench = workbench.maze_bench();
        let subject = bench.subject();
        builder.build(&subject, bench.camera(), 1.0, 0.0);
        waiting.extend(arrivals.try_iter());
        if subject.maze.recording().is_some() {
            let shown = waiting.iter().take(subject.tick() as usize + 1).skip(delays.len());
            delays.extend(Vec::from_iter(shown.map(Instant::elapsed)));
            behind = waiting.len() as u32 - bench.findings().last_tick().min(waiting.len() as u32);
        }
        thread::sleep(FRAME.saturating_sub(frame.elapsed()));
    }
    let (took, ended) = (game.join().expect("it has sent all"), Instant::now());
    while workbench.shows_live_take() || workbench.is_busy() {
        workbench.advance(FRAME.as_secs_f32());
        thread::sleep(FRAME);
    }
    let [median, most] = [0.5, 0.95].map(|share| quantile(&delays, share));
    println!(
        "{agents} agents at {fps} a second: {seconds} s came in {:.1} s; a tick is in a scene after {median:.0} ms, 95% within {most:.0}; \
         at the end diagnosis is {:.1} s behind, and final after {:.1} s; peak memory {} MB",
        took.as_secs_f64(),
        f64::from(behind) / f64::from(fps),
        ended.elapsed().as_secs_f64(),
        memory::peak_megabytes()
    );
    Ok(())
}

fn client() -> Outcome {
    let home = tempfile::tempdir()?;
    let (workbench, program) = (listening(&home), home.path().join("game"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/clients/frame_cost.cpp");
    let is_done =
        process::Command::new("c++").args(["-O2", source, "-o"]).arg(&program).status()?.success()
            && process::Command::new(program)
                .arg(workbench.live().port.to_string())
                .status()?
                .success();
    if is_done { Ok(()) } else { Err("the C++ client failed".into()) }
}
