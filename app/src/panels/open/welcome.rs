//! Where to start: a level of one's own, a recent file, or a sample.

use egui::text::LayoutJob;
use egui::{
    Button, Color32, FocusDirection, Id, Key, Rect, ScrollArea, Sense, TextStyle, Ui, WidgetInfo,
    vec2,
};
use jamscope_assets::{SAMPLES, Sample, WORLDS};

use super::thumbnail::Thumbnail;
use crate::command::{Command, PathPurpose};
use crate::describe;
use crate::panels::PanelContext;
use crate::panels::widgets::{hint, primary_button, section, text_button, two_lines};
use crate::theme::{self, Theme, strong};
use crate::workbench::OpenedDocument;

const SIDE_WIDTH: f32 = 210.0;
const CARD: egui::Vec2 = vec2(178.0, 166.0);
const PICTURE_HEIGHT: f32 = 74.0;

#[derive(Default)]
pub struct Welcome {
    gallery: Option<(Theme, Vec<(Sample, Thumbnail)>)>,
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let room = ui.ctx().content_rect().size() - vec2(SIDE_WIDTH + 110.0, 130.0);
        let across = ((room.x / (CARD.x + 8.0)) as usize).clamp(2, 5);
        ui.set_width(SIDE_WIDTH + 24.0 + across as f32 * (CARD.x + 8.0));
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(SIDE_WIDTH);
                start(ui, cx);
            });
            ui.add_space(12.0);
            ui.vertical(|ui| {
                section(ui, "Samples");
                ScrollArea::vertical()
                    .min_scrolled_height(room.y)
                    .max_height(room.y)
                    .show(ui, |ui| self.gallery(ui, across, cx));
            });
        });
    }

    fn gallery(&mut self, ui: &mut Ui, across: usize, cx: &mut PanelContext) {
        let theme = cx.subject.look.theme;
        let thumbnail = |&sample: &Sample| match OpenedDocument::sample(sample) {
            OpenedDocument::Maze(document) => {
                (sample, Thumbnail::of_maze(ui.ctx(), document.contents(), cx.palette))
            }
            OpenedDocument::World(document) => {
                (sample, Thumbnail::of_world(ui.ctx(), document.contents(), cx.palette))
            }
        };
        self.gallery.take_if(|(made_for, _)| *made_for != theme);
        let (_, cards) = self.gallery.get_or_insert_with(|| {
            let (varied, small) = SAMPLES.split_at(SAMPLES.len() / 2);
            (theme, varied.iter().chain(WORLDS).chain(small).map(thumbnail).collect())
        });
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        let mut ids = Vec::new();
        for row in cards.chunks(across) {
            ui.horizontal(|ui| {
                ids.extend(row.iter().map(|(sample, thumbnail)| card(ui, *sample, thumbnail, cx)))
            });
        }
        follow_arrow_keys(ui, &ids, across);
    }
}

/// An arrow key moves the focus among the cards, or else brings it to the first.
fn follow_arrow_keys(ui: &Ui, cards: &[Id], across: usize) {
    let across = across as isize;
    let steps = [
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowUp, -across),
        (Key::ArrowDown, across),
    ];
    let Some((_, step)) =
        steps.into_iter().find(|&(key, _)| ui.input(|input| input.key_pressed(key)))
    else {
        return;
    };
    ui.memory_mut(|memory| {
        let next = match cards.iter().position(|&card| memory.has_focus(card)) {
            Some(index) => {
                index.checked_add_signed(step).map_or(index, |next| next.min(cards.len() - 1))
            }
            None if memory.focused().is_none() => 0,
            None => return,
        };
        memory.move_focus(FocusDirection::None);
        memory.request_focus(cards[next]);
    });
    ui.ctx().request_repaint();
}

fn start(ui: &mut Ui, cx: &mut PanelContext) {
    ui.label(strong("Jamscope").size(24.0));
    ui.weak("See where a crowd jams, learn why, and fix it.");
    ui.horizontal(|ui| {
        cx.commands
            .extend(primary_button(ui, cx, "Open a level…").clicked().then_some(Command::Open));
        text_button(ui, cx, Command::NewMaze, "An empty room, or a generated level.");
    });
    hint(
        ui,
        format!(
            "Or {} a file here: a Tiled, LDtk or Godot level, a navmesh, a recording, or a bug report.",
            cx.workbench.file_gesture()
        ),
    );
    section(ui, "Recent");
    let recent = cx.workbench.preferences().recent();
    if recent.is_empty() {
        hint(ui, "The files that you open will be listed here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for path in recent.iter().take(7) {
        let [name, folder] = [Some(&**path), path.parent()].map(|path| {
            path.and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy()
        });
        let text =
            two_lines(ui, &describe::shortened(&name, 26), &describe::shortened(&folder, 28));
        let button = ui
            .add(Button::new(text).frame_when_inactive(false).min_size(vec2(SIDE_WIDTH, 0.0)))
            .accessible_name(format!("Open {name}"));
        cx.commands.extend(
            button
                .on_hover_text(path.display().to_string())
                .clicked()
                .then(|| Command::UsePath(PathPurpose::Open, path.clone())),
        );
    }
}

fn card(ui: &mut Ui, sample: Sample, thumbnail: &Thumbnail, cx: &mut PanelContext) -> Id {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, sample.title));
    let (painter, inner) = (ui.painter(), rect.shrink(8.0));
    let visuals = ui.style().interact(&response);
    painter.rect(rect, 6.0, visuals.weak_bg_fill, visuals.bg_stroke, egui::StrokeKind::Inside);
    let picture = Rect::from_min_size(inner.min, vec2(inner.width(), PICTURE_HEIGHT));
    painter.rect_filled(picture, 3.0, cx.palette.canvas);
    thumbnail.paint(painter, picture.shrink(3.0));

    let mut text = LayoutJob::simple(
        format!("{}\n", sample.title),
        theme::semibold(13.0),
        cx.palette.text,
        inner.width(),
    );
    text.append(
        sample.lesson,
        0.0,
        egui::TextFormat::simple(TextStyle::Small.resolve(ui.style()), cx.palette.weak_text),
    );
    text.wrap.max_rows = 5;
    painter.galley(
        picture.left_bottom() + vec2(0.0, 5.0),
        painter.layout_job(text),
        Color32::PLACEHOLDER,
    );
    if response.has_focus() {
        painter.rect_stroke(rect, 6.0, (1.5, cx.palette.accent), egui::StrokeKind::Inside);
        let was_focused = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or(ui.layer_id().id, Id::NULL), response.id)
        });
        if was_focused != response.id {
            response.scroll_to_me(None);
        }
    }
    cx.commands.extend(response.clicked().then_some(Command::OpenSample(sample)));
    response.id
}
