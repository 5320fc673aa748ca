use std::path::PathBuf;

use jamscope_engine::formats::FileError;

use super::Failure;
use crate::{
    app::App,
    command::{Command, PathPurpose},
    preferences::Preferences,
    render::GpuError,
    theme,
    workbench::{Host, Opened},
};

/// Runs the window until it closes.
pub fn open(file: Option<PathBuf>) -> Result<(), Failure> {
    let is_a_word = |path: &&PathBuf| path.components().count() == 1 && path.extension().is_none();
    if let Some(word) = file.as_ref().filter(is_a_word).filter(|path| !path.exists()) {
        return Err(Failure::NoCommand(word.clone()));
    }
    let (opened, unclear) = match file.as_deref().map(Opened::file).transpose() {
        Err(FileError::UnclearWalls { .. } | FileError::UnclearColumns { .. }) => (None, file),
        other => (other?, None),
    };
    let host = Host::desktop();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("jamscope")
        .with_inner_size(Preferences::load(host.home.as_deref()).unwrap_or_default().window)
        .with_icon(theme::app_icon())
        .with_min_inner_size([1024.0, 600.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        let mut app = App::new(context, opened, &host)?;
        unclear.into_iter().for_each(|path| app.apply(Command::UsePath(PathPurpose::Open, path)));
        app.gamepad().connect(context.egui_ctx.clone());
        Ok(Box::new(app))
    });

    eframe::run_native("Jamscope", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => GpuError::new(cause).into(),
        other => Failure::Window(without_source_location(&other.to_string())),
    })
}

/// winit prefixes its errors with the place in its own source that raised them.
fn without_source_location(message: &str) -> String {
    let after_location = message.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_location.map_or(message, |(_, cause)| cause).to_owned()
}
