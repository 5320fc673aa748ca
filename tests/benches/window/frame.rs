//! A new tick on screen, from its frame to finished pixels.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::{egui_wgpu, wgpu};
use glam::Vec2;
use jamscope::render::{COLOUR_FORMAT, Camera, Gpu, RenderTarget, Renderer};
use jamscope::views::{Layer, Look, SceneBuilder, Subject, maze_area, status_colour};
use jamscope_engine::generate::{Layout, generate, scatter};
use jamscope_engine::geometry::Size;
use jamscope_engine::maze::{GroupId, Maze};
use jamscope_engine::run::{Detail, Replay, Run, Timeline};

use crate::{Outcome, VIEW, city, quantile};

const FRAMES: u32 = 30;

pub fn measure() -> Outcome {
    let gpu = Gpu::headless()?;
    let ticks = subjects(city()?)?;
    let camera = Camera::framing(maze_area(&ticks[0].maze), VIEW.into(), 0.0);
    let (mut ours, mut theirs) = (our_frame(&gpu, camera), egui_frame(&gpu, camera));
    let (own, peer): (Vec<_>, Vec<_>) = ticks
        .iter()
        .map(|subject| (timed(&gpu, || ours(subject)), timed(&gpu, || theirs(subject))))
        .unzip();
    let [own, peer] = [own, peer].map(|times| quantile(&times, 0.5));
    println!(
        "100,000 agents in view: {own:.1} ms; egui's painter {peer:.1} ms; {:.1} times faster",
        peer / own
    );

    for side in [256, 1024, 4096] {
        let mut maze = generate(Layout::Rooms, Size::new(side, side)?, 1);
        scatter(&mut maze, GroupId::FIRST, (side * side / 168) as usize)?;
        let mut draw = our_frame(
            &gpu,
            Camera { centre: Vec2::splat(128.0), zoom: 8.0, viewport: VIEW.into() },
        );
        let times: Vec<_> =
            subjects(maze)?.iter().map(|subject| timed(&gpu, || draw(subject))).collect();
        println!("the same view of a maze {side} cells a side: {:.1} ms", quantile(&times, 0.5));
    }
    Ok(())
}

fn subjects(maze: Maze) -> Outcome<Vec<Subject>> {
    let (maze, look) =
        (Arc::new(maze), Look { layers: [Layer::Agents].into_iter().collect(), ..Look::default() });
    let mut replay = Replay::new(Run::new(Arc::clone(&maze))?, Timeline::new(0).into());
    Ok((0..FRAMES)
        .map(|tick| {
            Subject::new(
                Arc::clone(&maze),
                replay.moment(tick, Detail::default(), || true).map(Arc::new),
                look,
            )
        })
        .collect())
}

fn timed(gpu: &Gpu, draw: impl FnOnce()) -> Duration {
    let start = Instant::now();
    draw();
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the adapter answers");
    start.elapsed()
}

/// The floor, the walls and the agents.
fn our_frame(gpu: &Gpu, camera: Camera) -> impl FnMut(&Subject) {
    let (mut builder, mut renderer) = (SceneBuilder::default(), Renderer::new(gpu.clone()));
    move |subject| _ = renderer.draw(builder.build(subject, camera, 1.0, 0.0))
}

/// Only the agents.
fn egui_frame(gpu: &Gpu, camera: Camera) -> impl FnMut(&Subject) {
    let (context, target) =
        (egui::Context::default(), RenderTarget::new(gpu, camera.viewport.as_uvec2()));
    let mut painter = egui_wgpu::Renderer::new(
        &gpu.device,
        COLOUR_FORMAT,
        egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
    );
    let screen =
        egui_wgpu::ScreenDescriptor { size_in_pixels: target.size().into(), pixels_per_point: 1.0 };
    move |subject| {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, VIEW.into())),
            ..Default::default()
        };
        let mut output = context.run_ui(input, |ui| {
            ui.painter().extend(subject.agents().iter().map(|agent| {
                let (at, radius) = (
                    camera.to_viewport(agent.position).to_array(),
                    (agent.radius * camera.zoom).max(0.9),
                );
                egui::Shape::circle_filled(
                    at.into(),
                    radius,
                    status_colour(agent.status, subject.palette()),
                )
            }));
        });
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| painter.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let (meshes, mut encoder) = (
            context.tessellate(output.shapes, 1.0),
            gpu.device.create_command_encoder(&Default::default()),
        );
        let uploads =
            painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        let colour = [Some(target.cleared_to(subject.palette().canvas))];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colour,
            ..Default::default()
        });
        painter.render(&mut pass.forget_lifetime(), &meshes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
