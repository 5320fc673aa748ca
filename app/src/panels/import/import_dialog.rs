//! How to read a level from another editor, with a preview.

use std::sync::Arc;

use egui::{ComboBox, ScrollArea, Sense, Ui, vec2};
use jamscope_engine::{
    formats::{Content, Offer, Opened},
    maze::{Choices, Role},
};

use super::import_summary;
use crate::{
    command::Command,
    describe,
    panels::{
        PanelContext,
        open::thumbnail::Thumbnail,
        widgets::{button_row, hint, primary_button, row, section, text_button},
    },
    render::Same,
    workbench::Import,
};

const COLUMN: f32 = 330.0;
const GUTTER: f32 = 20.0;
const HEIGHT: f32 = 390.0;
const WHOLE_WORLD: &str = "All, as a world";

#[derive(Default)]
pub struct ImportDialog {
    thumbnail: Option<(Same<Opened>, Thumbnail)>,
}

impl ImportDialog {
    pub fn show(&mut self, ui: &mut Ui, import: &Import, cx: &mut PanelContext) {
        ui.set_width(2.0 * COLUMN + GUTTER);
        ui.heading(format!("Import {}", import.path.file_name().unwrap_or_default().display()));
        let mut choices = import.choices.clone();
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, GUTTER);
        ui.columns(2, |columns| {
            columns.iter_mut().for_each(|column| column.spacing_mut().item_spacing.x = spacing);
            let list = |id| {
                ScrollArea::vertical()
                    .id_salt(id)
                    .min_scrolled_height(HEIGHT)
                    .max_height(HEIGHT)
                    .auto_shrink(false)
            };
            list("choices").show(&mut columns[0], |ui| choose(ui, &import.offer, &mut choices));
            list("preview").show(&mut columns[1], |ui| self.preview(ui, import, cx));
        });
        ui.spacing_mut().item_spacing.x = spacing;
        cx.commands.extend((choices != import.choices).then_some(Command::Choose(choices)));

        let is_ready = import.preview.is_ok() && !cx.workbench.is_handling_files();
        let is_linked = cx.bench.maze().source().is_some_and(|source| source.path == import.path)
            && import
                .preview
                .as_ref()
                .is_ok_and(|opened| matches!(opened.content, Content::Maze(_)));
        button_row(ui, |ui| {
            ui.add_enabled_ui(is_ready, |ui| {
                cx.commands
                    .extend(primary_button(ui, cx, "Import").clicked().then_some(Command::Confirm));
                if is_linked {
                    text_button(
                        ui,
                        cx,
                        Command::ReloadWalls(Some(import.choices.clone())),
                        "Keeps the open maze's exits, spawners and settings.",
                    );
                }
            });
            cx.commands.extend(ui.button("Cancel").clicked().then_some(Command::Cancel));
        });
    }

    fn preview(&mut self, ui: &mut Ui, import: &Import, cx: &PanelContext) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 230.0), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, cx.palette.canvas);
        let opened = match &import.preview {
            Ok(opened) => Same(Arc::clone(opened)),
            Err(cause) => {
                ui.label(cause);
                return;
            }
        };
        self.thumbnail.take_if(|(made_from, _)| *made_from != opened);
        let (_, thumbnail) = self.thumbnail.get_or_insert_with(|| match &opened.0.content {
            Content::Maze(maze) => (opened.clone(), Thumbnail::of_maze(ui.ctx(), maze, cx.palette)),
            Content::World(world) => {
                (opened.clone(), Thumbnail::of_world(ui.ctx(), world, cx.palette))
            }
        });
        thumbnail.paint(ui.painter(), rect.shrink(6.0));
        opened.summary.iter().for_each(|summary| import_summary::table(ui, summary));
    }
}

fn choose(ui: &mut Ui, offer: &Offer, choices: &mut Choices) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if offer.levels.len() > 1 {
        let list = ComboBox::from_id_salt("level")
            .width(200.0)
            .truncate()
            .selected_text(choices.level.as_deref().unwrap_or(WHOLE_WORLD));
        row(ui, "Level", |ui| {
            let list = list.show_ui(ui, |ui| {
                ui.selectable_value(&mut choices.level, None, WHOLE_WORLD);
                offer.levels.iter().for_each(|name| {
                    _ = ui.selectable_value(&mut choices.level, Some(name.clone()), name)
                });
            });
            list.response
                .accessible_name("Level")
                .on_hover_text("One level as a maze, or all as a world.");
        });
    }
    section(ui, "Walls");
    if offer.walls.is_empty() {
        hint(ui, "This format leaves nothing to choose.");
    }
    for candidate in &offer.walls {
        let mut is_chosen = choices.walls.contains(&candidate.source);
        ui.horizontal(|ui| {
            if ui
                .checkbox(&mut is_chosen, describe::shortened(candidate.source.name(), 32))
                .on_hover_text(candidate.source.to_string())
                .changed()
            {
                choices.walls.retain(|chosen| *chosen != candidate.source);
                choices.walls.extend(is_chosen.then(|| candidate.source.clone()));
            }
            hint(ui, candidate.kind);
        });
    }
    if !offer.objects.is_empty() {
        section(ui, "Objects");
    }
    for (index, object) in offer.objects.iter().enumerate() {
        let mut role = object.role;
        let name = |role: Role| describe::capitalised(role.name());
        row(ui, format!("{} × {}", object.count, describe::shortened(&object.name, 24)), |ui| {
            let list = ComboBox::from_id_salt(index).selected_text(name(role)).show_ui(ui, |ui| {
                Role::ALL
                    .iter()
                    .for_each(|&option| _ = ui.selectable_value(&mut role, option, name(option)))
            });
            list.response
                .accessible_name(format!("Role of {}", object.name))
                .on_hover_text("What these become.");
        });
        choices.roles.extend((role != object.role).then(|| (object.name.clone(), role)));
    }
}
