//! The figures of a tower, a zone, a link or another feature that has been picked.

use egui::Ui;
use jamscope_engine::geometry::{Rect, Size};
use jamscope_engine::maze::{
    Aim, Barricade, Feature, GroupId, Link, MovingTarget, NumberSpec, Tower, Zone,
};

use super::setup;
use crate::describe;
use crate::edit::MazeChange;
use crate::panels::PanelContext;
use crate::panels::widgets::{self, hint, row, row_of_fields, segmented, switch, whole_number};

const AIMS: [(Aim, &str, &str); 2] = [
    (Aim::Nearest, "Nearest", "The agent nearest to the tower."),
    (Aim::First, "First", "The agent with the least way left to its exit."),
];

pub fn show(ui: &mut Ui, old: &Feature, cx: &mut PanelContext) {
    let mut new = old.clone();
    match &mut new {
        Feature::Tower(own) => tower(ui, own, cx),
        Feature::Zone(zone) => {
            number(ui, Zone::SPEED, &mut zone.speed);
            number(ui, Zone::COST, &mut zone.cost);
            number(ui, Zone::DAMAGE, &mut zone.damage);
            zone.size = size(ui, zone.size);
            offer_health(ui, zone.damage > 0.0, cx);
        }
        Feature::Link(own) => link(ui, own),
        Feature::Barricade(own) => barricade(ui, own, cx),
        Feature::Target(target) => {
            let cells = describe::count(target.path.len() as u64, "cell");
            hint(
                ui,
                format!(
                    "{} follows it. Its path goes by {cells}. Dragged after tick 0, it moves from then on.",
                    group_name(target.group, cx)
                ),
            );
            number(ui, MovingTarget::SPEED, &mut target.speed);
            if target.path.len() > 1
                && ui.button("Shorten its path").on_hover_text("Drops its last cell.").clicked()
            {
                target.path.pop();
            }
        }
        &mut Feature::Checkpoint(id, cell) => {
            let now = cx.subject.now();
            let all = now.group(id).map_or(&[][..], |group| group.checkpoints());
            let number = all.iter().position(|&own| own == cell).map(|index| index + 1);
            hint(
                ui,
                format!(
                    "Number {} of {} for {}.",
                    describe::or_dash(number),
                    all.len(),
                    group_name(id, cx)
                ),
            );
            setup::loops(ui, id, cx);
        }
        other => hint(
            ui,
            other.group().map_or(String::new(), |id| {
                format!("For {}. Drag it with the move tool.", group_name(id, cx))
            }),
        ),
    }
    if new != *old {
        cx.emit(MazeChange::SetFeature(old.clone(), new));
    }
}

fn group_name(id: GroupId, cx: &PanelContext) -> String {
    cx.bench.maze().group(id).map_or(String::new(), |group| describe::short(group.name()))
}

fn number(ui: &mut Ui, spec: NumberSpec, value: &mut f64) {
    *value = widgets::number(ui, &spec, *value).unwrap_or(*value);
}

fn size(ui: &mut Ui, old: Size) -> Size {
    let [mut width, mut height] = [old.width(), old.height()];
    row_of_fields(ui, "Size", |ui| {
        for (side, name) in [(&mut width, "Width"), (&mut height, "Height")] {
            ui.add(whole_number(side).range(1..=u32::MAX).speed(0.05))
                .accessible_name(name)
                .on_hover_text(format!("{name}, in cells."));
        }
    });
    Size::new(width.into(), height.into()).unwrap_or(old)
}

fn tower(ui: &mut Ui, tower: &mut Tower, cx: &mut PanelContext) {
    let records = cx.subject.moment.iter().flat_map(|moment| moment.frame.towers());
    if let Some(record) = records.into_iter().find(|record| record.at == tower.at) {
        ui.label(format!(
            "It has dealt {} and killed {} so far.",
            describe::decimal(record.dealt),
            describe::thousands(record.kills)
        ));
    }
    offer_health(ui, true, cx);
    number(ui, Tower::RANGE, &mut tower.range);
    number(ui, Tower::DAMAGE, &mut tower.damage);
    tower.interval_ms = widgets::number(ui, &Tower::INTERVAL, tower.interval_ms.into())
        .map_or(tower.interval_ms, |ms| ms as u32);
    tower.aim = row(ui, "Shoots", |ui| segmented(ui, tower.aim, &AIMS)).unwrap_or(tower.aim);
    tower.size = size(ui, tower.size);
}

fn barricade(ui: &mut Ui, barricade: &mut Barricade, cx: &mut PanelContext) {
    hint(ui, "It stops agents, but their paths lead through it.");
    let mut can_fall = barricade.health.is_some();
    if switch(ui, "Can be broken", &mut can_fall, "Agents that it holds up attack it.") {
        barricade.health = can_fall.then_some(Barricade::HEALTH.default);
        if can_fall && !cx.bench.maze().has_attackers() {
            cx.emit(MazeChange::SetAttack(cx.subject.look.group, 1.0));
        }
    }
    if let Some(health) = &mut barricade.health {
        number(ui, Barricade::HEALTH, health);
        hint(
            ui,
            format!(
                "Each agent of {} takes this much from it:",
                group_name(cx.subject.look.group, cx)
            ),
        );
        setup::attack(ui, cx.subject.look.group, cx);
    }
    if let Some(size) = barricade.area.size().map(|old| size(ui, old)) {
        barricade.area = Rect::new(barricade.area.min, size.width() as i32, size.height() as i32);
    }
}

fn offer_health(ui: &mut Ui, can_hurt: bool, cx: &mut PanelContext) {
    if can_hurt && !cx.bench.maze().has_health() {
        hint(ui, "Nobody can be hurt until a group has health.");
        setup::health(ui, cx.subject.look.group, cx);
    }
}

fn link(ui: &mut Ui, link: &mut Link) {
    hint(ui, format!("It leads to {}. An agent takes it where that is the cheapest way.", link.to));
    link.ms = widgets::number(ui, &Link::MS, link.ms.into()).map_or(link.ms, |ms| ms as u32);
    switch(ui, "Both ways", &mut link.two_way, "It leads back too.");
    link.capacity = widgets::limit(
        ui,
        "At most",
        link.capacity,
        "How many can be on it at once in one direction.",
    );
}
