//! A bug report for each maze that fails.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec2;
use jamscope_engine::run::Run;
use jamscope_formats::{FileError, FileKind, Report};

use super::CheckedLevel;
use crate::cli::Failure;
use crate::cli::maze_args::MazeOptions;
use crate::export::{
    ExportExtras, Picture, PictureRenderer, PictureSize, PictureSubject, RunAtTick,
};
use crate::outputs::OutputGuard;
use crate::render::{Area, Gpu};
use crate::tasks::Progress;
use crate::verdict::{Judged, culprits};
use crate::views::{Layer, Look, PictureAnnotations};
use crate::{describe, terminal};

/// In a large maze, the picture shows this many cells round the jam.
const CLOSE_UP: f32 = 80.0;

/// With no graphics adapter, the reports are side files instead of pictures.
pub fn write_reports(
    findings: &mut [CheckedLevel],
    folder: &Path,
    options: &MazeOptions,
    guard: &mut OutputGuard,
) -> Result<(), Failure> {
    let mut failed: Vec<_> = findings
        .iter_mut()
        .filter_map(|(level, judged)| {
            Some((level, judged.as_mut().ok().filter(|judged| !judged.faults.is_empty())?))
        })
        .collect();
    if failed.is_empty() {
        return Ok(());
    }
    let mut renderer = Gpu::headless().map(PictureRenderer::new).ok();
    let (extension, kind) = if renderer.is_some() {
        ("png", FileKind::Picture)
    } else {
        terminal::warn("with no graphics adapter, the reports are .jam files without a picture");
        (Report::EXTENSION, FileKind::Report)
    };
    std::fs::create_dir_all(folder)
        .map_err(|cause| FileError::Write { path: folder.into(), cause })?;
    let mut taken = BTreeSet::new();
    for (level, judged) in &mut failed {
        let is_odd = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let mut stem = level.name.replace(is_odd, "-").trim_matches('-').to_owned();
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        guard.claim(judged.report.insert(folder.join(stem).with_extension(extension)), kind)?;
    }
    for (level, judged) in failed {
        let (Ok(maze), Some(path)) = (level.maze(options), &judged.report) else { continue };
        let picture =
            picture(Run::new(maze)?, level.name_within(&level.file.with_file_name("")), judged);
        if let Some(renderer) = &mut renderer {
            picture.save(renderer, path, ExportExtras::default(), &Progress::default())?;
        } else if let Some((content, report)) = picture.report(Vec2::ONE) {
            report.save(&content, path)?;
        }
    }
    Ok(())
}

fn picture(start: Run, title: &str, judged: &Judged) -> Picture {
    let worst = culprits(&judged.assessment).first().copied();
    let layers = [Layer::Agents, Layer::Waiting, Layer::Jams, Layer::Navmesh, Layer::CutOff]
        .into_iter()
        .collect();
    let at_tick = RunAtTick::at(start, worst.map_or(judged.assessment.ticks, |jam| jam.peak_tick));
    let mut subject = at_tick.subject(Look { layers, ..Look::default() });
    subject.look = worst.map_or(subject.look, |jam| subject.look.focused_on(jam.at, &subject.maze));
    subject.jams = judged.assessment.jams.clone().into();
    let lines: Vec<_> = judged
        .faults
        .iter()
        .map(describe::sentence)
        .chain(worst.map(|jam| describe::jam_sentence(jam, &judged.terms)))
        .collect();
    let is_large = subject.extent().size().max_element() > 2.0 * CLOSE_UP;
    let close_up = worst
        .filter(|_| is_large)
        .map(|jam| subject.flatten(jam.cell.centre()))
        .map(|middle| Area { min: middle - CLOSE_UP / 2.0, max: middle + CLOSE_UP / 2.0 });
    let annotations = PictureAnnotations { note: lines.join("\n"), arrows: Vec::new() };
    Picture {
        title: title.into(),
        subject: PictureSubject::Maze(subject, close_up),
        size: PictureSize::default(),
        annotations,
        beside: None,
    }
}
