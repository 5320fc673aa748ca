//! How to read a level from another editor, with a preview.

use std::sync::Arc;

use egui::{ComboBox, DragValue, ScrollArea, Sense, TextEdit, Ui, vec2};
use jamscope_engine::maze::{CellSize, Choices, Role, WallSource, WarpProperties};
use jamscope_formats::{Content, Offer, Opened, SourceFormat, WallCandidate};

use super::import_summary;
use crate::command::Command;
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::open::thumbnail::Thumbnail;
use crate::panels::widgets::{button_row, hint, primary_button, row, section, text_button};
use crate::render::Same;
use crate::workbench::Import;

const COLUMN: f32 = 330.0;
const GUTTER: f32 = 20.0;
const HEIGHT: f32 = 390.0;
const WHOLE_WORLD: &str = "All, as a world";

#[derive(Default)]
pub struct ImportDialog {
    /// The layers of the preview, from the bottom up.
    thumbnails: Option<(Same<Opened>, Vec<Thumbnail>)>,
}

impl ImportDialog {
    pub fn show(&mut self, ui: &mut Ui, import: &Import, cx: &mut PanelContext) {
        ui.set_width(2.0 * COLUMN + GUTTER);
        ui.heading(format!("Import {}", import.path.file_name().unwrap_or_default().display()));
        import.question.iter().for_each(|question| hint(ui, question));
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
            list("choices").show(&mut columns[0], |ui| {
                choose_level(ui, import, &mut choices.level);
                choose(ui, &import.offer, &mut choices);
                if has_warps(import) {
                    choose_warps(ui, &mut choices.warps);
                }
            });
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
        self.thumbnails.take_if(|(made_from, _)| *made_from != opened);
        let picture = opened.summary.as_ref().and_then(|summary| summary.picture.as_ref());
        let draw = |context| match (&opened.content, picture) {
            (Content::Maze(maze), Some(picture)) => {
                vec![
                    Thumbnail::of_picture(context, picture),
                    Thumbnail::of_walls(context, maze, cx.palette),
                ]
            }
            (Content::Maze(maze), None) => vec![Thumbnail::of_maze(context, maze, cx.palette)],
            (Content::World(world), _) => vec![Thumbnail::of_world(context, world, cx.palette)],
        };
        let (_, layers) = self.thumbnails.get_or_insert_with(|| (opened.clone(), draw(ui.ctx())));
        layers.iter().for_each(|layer| layer.paint(ui.painter(), rect.shrink(6.0)));
        if picture.is_some() {
            hint(ui, "The walls are magenta, over the level's own tiles.");
        }
        opened.summary.iter().for_each(|summary| import_summary::table(ui, summary));
    }
}

fn choose_level(ui: &mut Ui, import: &Import, level: &mut Option<String>) {
    let storey = import.preview.iter().find_map(|opened| match &opened.content {
        Content::Maze(maze) => Some(maze.placed_mesh()?.sheets().first().to_string()),
        Content::World(_) => None,
    });
    let (label, help) = match storey {
        Some(_) => ("Storey", "The one that is shown and run, from 0 at the bottom."),
        None => ("Level", "One level as a maze, or all as a world."),
    };
    if import.offer.levels.len() > 1 {
        let shown = level.as_deref().or(storey.as_deref()).unwrap_or(WHOLE_WORLD);
        let list = ComboBox::from_id_salt("level").width(200.0).truncate().selected_text(shown);
        row(ui, label, |ui| {
            let list = list.show_ui(ui, |ui| {
                if storey.is_none() {
                    ui.selectable_value(level, None, WHOLE_WORLD);
                }
                for name in &import.offer.levels {
                    ui.selectable_value(level, Some(name.clone()), name);
                }
            });
            list.response.accessible_name(label).on_hover_text(help);
        });
    }
}

fn choose(ui: &mut Ui, offer: &Offer, choices: &mut Choices) {
    ui.spacing_mut().item_spacing.y = 3.0;
    offer.cell_size.into_iter().for_each(|size| choose_cell_size(ui, size, &mut choices.cell_size));
    section(ui, "Walls");
    if offer.walls.is_empty() {
        hint(ui, "This format leaves nothing to choose.");
    }
    for candidate in &offer.walls {
        ui.horizontal(|ui| choose_wall(ui, candidate, &mut choices.walls));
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

fn choose_cell_size(ui: &mut Ui, in_force: CellSize, chosen: &mut Option<CellSize>) {
    let mut units = chosen.unwrap_or(in_force).units();
    let field = DragValue::new(&mut units)
        .speed(0.0)
        .custom_formatter(|units, _| units.to_string())
        .update_while_editing(false);
    let field = row(ui, "Cell size", |ui| ui.add(field))
        .accessible_name("Cell size")
        .on_hover_text("The side of a cell in the file's own units. Smaller cells follow its shapes more closely.");
    if field.changed() {
        *chosen = CellSize::new(units).ok();
    }
}

fn choose_wall(
    ui: &mut Ui,
    WallCandidate { source, kind, .. }: &WallCandidate,
    walls: &mut Vec<WallSource>,
) {
    let inverse =
        matches!(source, WallSource::Layer(_)).then(|| WallSource::Inverted(source.name().into()));
    let was_inverted = inverse.as_ref().is_some_and(|inverse| walls.contains(inverse));
    let (mut is_chosen, mut is_inverted) = (was_inverted || walls.contains(source), was_inverted);
    let name = match source {
        WallSource::Shapes(layer) => format!("Shapes in {layer}"),
        WallSource::Navigation(name) => format!("Outside {name}"),
        _ => source.name().into(),
    };
    let mut has_changed = ui
        .checkbox(&mut is_chosen, describe::shortened(&name, 26))
        .on_hover_text(source.to_string())
        .changed();
    hint(ui, *kind);
    if is_chosen && inverse.is_some() {
        has_changed |= ui
            .toggle_value(&mut is_inverted, "Invert")
            .accessible_name(format!("Invert {name}"))
            .on_hover_text("It is the floor, and the walls are what it leaves empty.")
            .changed();
    }
    if has_changed {
        walls.retain(|chosen| chosen != source && Some(chosen) != inverse.as_ref());
        walls.extend(is_chosen.then(|| inverse.filter(|_| is_inverted).unwrap_or(source.clone())));
    }
}

fn has_warps(import: &Import) -> bool {
    let summary = import.preview.as_ref().ok().and_then(|opened| opened.summary.as_ref());
    import.choices.level.is_none()
        && summary.is_some_and(|summary| {
            matches!(summary.format, SourceFormat::TiledWorld | SourceFormat::TiledFolder)
        })
}

fn choose_warps(ui: &mut Ui, warps: &mut WarpProperties) {
    section(ui, "Warp properties");
    for (label, name) in [("Map", &mut warps.map), ("Column", &mut warps.x), ("Row", &mut warps.y)]
    {
        row(ui, label, |ui| {
            ui.add(TextEdit::singleline(name).desired_width(140.0))
                .accessible_name(format!("{label} property"))
                .on_hover_text("The property by which an object says where it leads.");
        });
    }
}
