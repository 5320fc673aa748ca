//! A bug report for each maze that fails.

use std::{collections::BTreeSet, path::Path};

use glam::Vec2;
use jamscope_engine::{
    formats::{FileError, Report},
    run::Run,
};

use super::{Finding, Judged, fault::culprits};
use crate::{
    cli::{Failure, maze_args::MazeOptions, still::Still},
    describe,
    export::{Extras, Headway, Motif, Picture, PictureSize, Studio},
    render::Gpu,
    views::{Annotations, Layer, Look},
};

/// With no graphics adapter, the reports are side files instead of pictures.
pub fn write_reports(
    findings: &mut [Finding],
    folder: &Path,
    options: &MazeOptions,
) -> Result<(), Failure> {
    let (mut studio, mut taken) = (None, BTreeSet::new());
    for (level, judged) in findings {
        let Some(judged) = judged.as_mut().ok().filter(|judged| !judged.faults.is_empty()) else {
            continue;
        };
        let Ok(maze) = level.maze(options) else { continue };
        std::fs::create_dir_all(folder)
            .map_err(|cause| FileError::Write { path: folder.into(), cause })?;
        let picture = picture(Run::new(maze)?, &level.name, judged);

        let mut stem = level
            .name
            .replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-")
            .trim_matches('-')
            .to_owned();
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        let mut path = folder.join(stem).with_extension("png");
        let warn = |_: &_| {
            eprintln!(
                "warning: with no graphics adapter, the reports are .jam files without a picture"
            )
        };
        if let Ok(studio) =
            studio.get_or_insert_with(|| Gpu::headless().inspect_err(warn).map(Studio::new))
        {
            picture.save(studio, &path, Extras::default(), &Headway::default())?;
        } else if let Some((content, report)) = picture.report(Vec2::ONE) {
            path.set_extension(Report::EXTENSION);
            report.save(&content, &path)?;
        }
        judged.report = Some(path);
    }
    Ok(())
}

fn picture(start: Run, title: &str, judged: &Judged) -> Picture {
    let worst = culprits(&judged.assessment).first().copied();
    let layers = [Layer::Agents, Layer::Waiting, Layer::Jams, Layer::Navmesh, Layer::CutOff]
        .into_iter()
        .collect();
    let still = Still::at(start, worst.map_or(judged.assessment.ticks, |jam| jam.peak_tick));
    let mut subject = still.subject(Look { layers, ..Look::default() });
    subject.jams = judged.assessment.jams.clone().into();
    let lines: Vec<_> = judged
        .faults
        .iter()
        .map(describe::sentence)
        .chain(worst.map(describe::jam_sentence))
        .collect();
    let annotations = Annotations { note: lines.join("\n"), arrows: Vec::new() };
    Picture {
        title: title.into(),
        motif: Motif::Maze(subject, None),
        size: PictureSize::default(),
        annotations,
    }
}
