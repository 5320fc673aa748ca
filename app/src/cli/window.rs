use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use jamscope_formats::FileError;

use super::{Failure, console};
use crate::app::App;
use crate::command::{Command, PathPurpose};
use crate::preferences::Preferences;
use crate::render::{Gpu, GpuError};
use crate::workbench::{Host, OpenedDocument};
use crate::{describe, theme};

/// Graphics that fail this often in a row, each time so soon, are given up on.
const MOST_FAULTS: u32 = 3;
const SOON: Duration = Duration::from_secs(20);

/// Runs the window until it closes.
pub fn open(file: Option<PathBuf>) -> Result<(), Failure> {
    let has_no_console = console::close_if_own();
    run(file).inspect_err(|failure| {
        if has_no_console {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            dialog.set_title("Jamscope").set_description(describe::sentence(failure)).show();
        }
    })
}

fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    let is_a_word = |path: &&PathBuf| path.components().count() == 1 && path.extension().is_none();
    if let Some(word) = file.as_ref().filter(is_a_word).filter(|path| !path.exists()) {
        return Err(Failure::NoCommand(word.clone()));
    }
    let (opened, unclear) = match file
        .as_deref()
        .map(|path| OpenedDocument::start_of(path).map_or_else(|| OpenedDocument::file(path), Ok))
        .transpose()
    {
        Err(FileError::UnclearWalls { .. } | FileError::UnclearColumns { .. }) => (None, file),
        other => (other?, None),
    };
    let host = Host::desktop();
    let mut size = Preferences::load(host.home.as_deref()).unwrap_or_default().window;
    let mut backends = Gpu::backends();
    let mut closed = show(size, &backends, |creation| {
        let mut app = App::new(creation, opened, &host)?;
        unclear.into_iter().for_each(|path| app.apply(Command::UsePath(PathPurpose::Open, path)));
        Ok(app)
    })?;
    // A window cannot change its device, so another window takes over the workbench.
    let mut faults = 0;
    while let Some(app) = closed {
        faults += 1;
        if faults == MOST_FAULTS {
            return Err(Failure::GraphicsKeepFailing(app.fault().unwrap_or_default().into()));
        }
        let start = Instant::now();
        size = app.workbench().preferences().window;
        // A backend that fails again and again is left for the next.
        backends.rotate_left(usize::from(faults > 1));
        closed = show(size, &backends, |creation| App::after(app, creation, &host))?;
        faults *= u32::from(start.elapsed() < SOON);
    }
    Ok(())
}

/// Shows an app in a window, and gives it back if that has closed for a fault of its device.
fn show(
    size: [f32; 2],
    backends: &[wgpu::Backends],
    create: impl FnOnce(&eframe::CreationContext) -> Result<App, GpuError>,
) -> Result<Option<App>, Failure> {
    let (mut create, shelf) = (Some(create), RefCell::new(None));
    let mut first_failure = None;
    for &backends in backends {
        let creator: eframe::AppCreator = Box::new(|creation| {
            let app = create.take().ok_or("the app was made already")?(creation)?;
            shelf.borrow_mut().insert(app).gamepad().connect(creation.egui_ctx.clone());
            Ok(Box::new(Lent(&shelf)))
        });
        match eframe::run_native("Jamscope", options(size, backends), creator) {
            Ok(()) => return Ok(shelf.into_inner()),
            Err(eframe::Error::Wgpu(cause)) => {
                tracing::warn!("{backends:?} cannot be used: {cause}");
                first_failure.get_or_insert(GpuError::new(cause));
            }
            Err(other) => return Err(Failure::Window(without_source_location(&other.to_string()))),
        }
    }
    first_failure.map_or(Ok(None), |failure| Err(failure.into()))
}

fn options(size: [f32; 2], backends: wgpu::Backends) -> eframe::NativeOptions {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("jamscope")
        .with_inner_size(size)
        .with_icon(theme::app_icon())
        .with_min_inner_size([1024.0, 600.0])
        .with_drag_and_drop(true);
    let mut options = eframe::NativeOptions {
        viewport,
        // The theme brings them, for pictures too.
        system_font_fallback: false,
        // The Quit in winit's own menu would take Cmd+Q, and end the program without a question.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    if let egui_wgpu::WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.instance_descriptor.backends = backends;
    }
    options
}

/// An app that can outlive its window.
struct Lent<'a>(&'a RefCell<Option<App>>);

impl eframe::App for Lent<'_> {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.0.borrow_mut().iter_mut().for_each(|app| app.logic(context, frame));
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.0.borrow_mut().iter_mut().for_each(|app| app.ui(ui, frame));
    }
}

/// Only one whose device has failed does. The system may end the program as soon as the window has
/// gone, as the Dock's Quit does, and the drafts must be written by then.
impl Drop for Lent<'_> {
    fn drop(&mut self) {
        drop(self.0.borrow_mut().take_if(|app| app.fault().is_none()));
    }
}

/// winit prefixes its errors with the place in its own source that raised them.
fn without_source_location(message: &str) -> String {
    let after_location = message.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_location.map_or(message, |(_, cause)| cause).to_owned()
}
