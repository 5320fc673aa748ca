//! Joins the workbench to a window: input becomes commands, and the workbench becomes panels.

use std::time::Duration;

use egui::{ColorImage, Context, ViewportCommand};

use crate::command::Command;
use crate::gamepad::Gamepad;
use crate::panels::{self, Panels};
use crate::preferences::PreferencesFile;
use crate::render::{Gpu, GpuError};
use crate::tasks::Tasks;
use crate::workbench::{Clipboard, Host, OpenedDocument, Workbench};
use crate::{diagnostics, theme};

/// After a pause, the first frame must not count the whole pause as time played.
const LONGEST_FRAME: f32 = 0.25;

pub struct App {
    workbench: Workbench,
    gpu: Gpu,
    panels: Panels,
    gamepad: Gamepad,
    window_title: String,
    /// The widget that had the keyboard in the frame before.
    focused: Option<egui::Id>,
    preferences_file: Option<PreferencesFile>,
}

impl App {
    pub fn new(
        creation: &eframe::CreationContext,
        opened: Option<OpenedDocument>,
        host: &Host,
    ) -> Result<Self, GpuError> {
        Self::around(creation, host, |gpu| Workbench::new(opened, gpu, host, Tasks::new(|| ())))
    }

    /// Takes over the work of an app whose graphics device has failed.
    pub fn after(
        failed: Self,
        creation: &eframe::CreationContext,
        host: &Host,
    ) -> Result<Self, GpuError> {
        let mut workbench = failed.workbench;
        Self::around(creation, host, |gpu| {
            workbench.change_device(gpu);
            workbench
        })
    }

    fn around(
        creation: &eframe::CreationContext,
        host: &Host,
        workbench: impl FnOnce(Gpu) -> Workbench,
    ) -> Result<Self, GpuError> {
        diagnostics::start_logging();
        let state = creation.wgpu_render_state.clone();
        let state = state.ok_or_else(|| GpuError::new("the window has no wgpu device"))?;
        let gpu = Gpu::new(state.device.clone(), state.queue.clone());
        let context = creation.egui_ctx.clone();
        theme::install(&context);
        context.add_plugin(BlankAfterFault(gpu.clone()));
        let workbench = workbench(gpu.clone());
        let tasks = workbench.tasks().clone();
        tasks.wake_instead(move || context.request_repaint());
        creation.egui_ctx.set_theme(egui::Theme::from(workbench.preferences().theme()));
        creation.egui_ctx.set_zoom_factor(workbench.preferences().interface_zoom);
        Ok(Self {
            workbench,
            preferences_file: host.home.clone().map(PreferencesFile::new),
            panels: Panels::new(gpu.clone(), state, &tasks),
            gpu,
            gamepad: Gamepad::default(),
            window_title: String::new(),
            focused: None,
        })
    }

    /// Why it can draw no more, and has asked its window to close.
    pub fn fault(&self) -> Option<&str> {
        self.gpu.fault().filter(|_| !self.workbench.is_closing())
    }

    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    pub fn gamepad(&self) -> &Gamepad {
        &self.gamepad
    }

    pub fn apply(&mut self, command: Command) {
        self.workbench.apply(command);
    }

    fn apply_all(&mut self, commands: Vec<Command>, context: &Context) {
        for command in commands {
            self.workbench.apply(command);
            context.request_repaint();
        }
    }

    fn update_window(&mut self, context: &Context) {
        let document = self.workbench.info();
        let unsaved =
            if self.workbench.owner().as_ref().unwrap_or(&document).is_unsaved { "*" } else { "" };
        let title = format!("{unsaved}{} – Jamscope", document.title());
        if title != self.window_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
        context.set_theme(egui::Theme::from(self.workbench.preferences().theme()));
        let (preferences, zoom) = (self.workbench.preferences_mut(), context.zoom_factor());
        preferences.interface_zoom = zoom;
        if context.input(|input| {
            input.viewport().maximized != Some(true) && input.viewport().fullscreen != Some(true)
        }) {
            preferences.window = (context.viewport_rect().size() * zoom).into();
        }
        self.preferences_file
            .iter_mut()
            .for_each(|preferences_file| preferences_file.keep_up_with(preferences));
        if self.workbench.is_closing() {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }
}

/// egui's painter panics if it has anything to draw on a lost device.
struct BlankAfterFault(Gpu);

impl egui::Plugin for BlankAfterFault {
    fn debug_name(&self) -> &'static str {
        "blank after a fault"
    }

    fn output_hook(&mut self, context: &Context, output: &mut egui::FullOutput) {
        if self.0.fault().is_some() {
            output.shapes.clear();
            context.request_repaint();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if self.gpu.fault().is_some() {
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        if context.input(|input| input.viewport().close_requested()) && !self.workbench.is_closing()
        {
            self.workbench.apply(Command::Quit);
        }
        self.workbench.age_notice(context.input(|input| input.unstable_dt));
        let seconds = context.input(|input| input.stable_dt).min(LONGEST_FRAME);
        let from_gamepad = self.gamepad.commands(&self.workbench, seconds);
        // A gamepad is heard by every window, and may be meant for the designer's game.
        if context.input(|input| input.focused) {
            self.apply_all(from_gamepad, context);
        }
        self.workbench.advance(seconds);
        match self.workbench.take_clipboard() {
            Some(Clipboard::Text(text)) => context.copy_text(text),
            Some(Clipboard::Image(size, pixels)) => context.copy_image(ColorImage::from_rgb(
                [size.width(), size.height()].map(|side| side as usize),
                &pixels,
            )),
            None => {}
        }
        self.update_window(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.gpu.fault().is_some() {
            return;
        }
        let from_keys = panels::keys_and_drops(ui.ctx(), &self.workbench);
        let mut commands = self.panels.show(ui, &self.workbench);
        commands.extend(from_keys);
        let focused = ui.memory(|memory| memory.focused());
        if std::mem::replace(&mut self.focused, focused) != focused
            || ui.input(|input| input.pointer.any_released())
        {
            commands.push(Command::EndGesture);
        }
        self.apply_all(commands, ui.ctx());

        if self.workbench.is_animating() || self.gamepad.is_held() {
            ui.ctx().request_repaint();
        } else if self.workbench.world().is_some_and(|world| world.is_pulsing()) {
            ui.ctx().request_repaint_after(Duration::from_millis(40));
        } else if self.workbench.notice().is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
    }
}
