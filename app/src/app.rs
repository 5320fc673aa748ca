//! Joins the workbench to a window: input becomes commands, and the workbench becomes panels.

use std::{path::PathBuf, sync::Arc, time::Duration};

use egui::{ColorImage, Context, ViewportCommand};

use crate::{
    command::Command,
    gamepad::Gamepad,
    panels::{self, Panels},
    preferences::Keeper,
    render::{Gpu, GpuError},
    theme,
    workbench::{Clip, Host, Opened, PathPurpose, Workbench},
};

/// After a pause, the first frame must not count the whole pause as time played.
const LONGEST_FRAME: f32 = 0.25;

pub struct App {
    workbench: Workbench,
    panels: Panels,
    gamepad: Gamepad,
    window_title: String,
    keeper: Option<Keeper>,
}

impl App {
    pub fn new(
        creation: &eframe::CreationContext,
        opened: Option<Opened>,
        host: &Host,
    ) -> Result<Self, GpuError> {
        let state = creation.wgpu_render_state.clone();
        let state = state.ok_or_else(|| GpuError::new("the window has no wgpu device"))?;
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let context = creation.egui_ctx.clone();
        theme::install(&context);
        let wake = Arc::new(move || context.request_repaint());
        let workbench = Workbench::new(opened, gpu.clone(), host, wake);
        creation.egui_ctx.set_theme(egui::Theme::from(workbench.preferences().theme()));
        creation.egui_ctx.set_zoom_factor(workbench.preferences().interface_zoom);
        Ok(Self {
            workbench,
            keeper: host.home.clone().map(Keeper::new),
            panels: Panels::new(gpu, state),
            gamepad: Gamepad::default(),
            window_title: String::new(),
        })
    }

    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    pub fn gamepad(&self) -> &Gamepad {
        &self.gamepad
    }

    /// Opens a file as the Open command does, with whatever questions that takes.
    pub fn open(&mut self, path: PathBuf) {
        self.workbench.apply(Command::UsePath(PathPurpose::Open, path));
    }

    fn apply(&mut self, commands: Vec<Command>, context: &Context) {
        for command in commands {
            self.workbench.apply(command);
            context.request_repaint();
        }
    }

    fn update_window(&mut self, context: &Context) {
        let document = self.workbench.record();
        let unsaved =
            if self.workbench.owner().as_ref().unwrap_or(&document).is_unsaved { "*" } else { "" };
        let title = format!("{unsaved}{} – Jamscope", document.title());
        if title != self.window_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
        context.set_theme(egui::Theme::from(self.workbench.subject().look.theme));
        let (preferences, zoom) = (self.workbench.preferences_mut(), context.zoom_factor());
        preferences.interface_zoom = zoom;
        if context.input(|input| {
            input.viewport().maximized != Some(true) && input.viewport().fullscreen != Some(true)
        }) {
            preferences.window = (context.viewport_rect().size() * zoom).into();
        }
        self.keeper.iter_mut().for_each(|keeper| keeper.keep_up_with(preferences));
        if self.workbench.is_closing() {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.keeper.iter_mut().for_each(|keeper| keeper.write(self.workbench.preferences()));
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.workbench.is_closing()
        {
            self.workbench.apply(Command::Quit);
        }
        self.workbench.age_notice(context.input(|input| input.unstable_dt));
        let seconds = context.input(|input| input.stable_dt).min(LONGEST_FRAME);
        let from_gamepad = self.gamepad.commands(&self.workbench, seconds);
        // A gamepad is heard by every window, and may be meant for the designer's game.
        if context.input(|input| input.focused) {
            self.apply(from_gamepad, context);
        }
        self.workbench.advance(seconds);
        match self.workbench.take_clip() {
            Some(Clip::Text(text)) => context.copy_text(text),
            Some(Clip::Image(size, pixels)) => context.copy_image(ColorImage::from_rgb(
                [size.width(), size.height()].map(|side| side as usize),
                &pixels,
            )),
            None => {}
        }
        self.update_window(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let from_keys = panels::keys_and_drops(ui.ctx(), &self.workbench);
        let mut commands = Vec::new();
        self.panels.show(ui, &self.workbench, &mut commands);
        commands.extend(from_keys);
        self.apply(commands, ui.ctx());

        if self.workbench.is_animating() || self.gamepad.is_held() {
            ui.ctx().request_repaint();
        } else if self.workbench.world().is_some_and(|world| world.is_pulsing()) {
            ui.ctx().request_repaint_after(Duration::from_millis(40));
        } else if self.workbench.notice().is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
    }
}
