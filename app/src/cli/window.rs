use std::path::PathBuf;

use super::Failure;
use crate::{
    app::App,
    preferences::Preferences,
    render::GpuError,
    theme,
    workbench::{Host, Opened},
};

/// Runs the window until it closes.
pub fn open(file: Option<PathBuf>) -> Result<(), Failure> {
    let opened = file.as_deref().map(Opened::file).transpose()?;
    let host = Host::desktop();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("jamscope")
        .with_inner_size(Preferences::load(host.home.as_deref()).unwrap_or_default().window)
        .with_icon(theme::app_icon())
        .with_min_inner_size([1024.0, 600.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        let app = App::new(context, opened, &host)?;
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
