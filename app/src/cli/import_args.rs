//! The flags for levels from other editors, and what is said of them.

use jamscope_engine::{
    formats::{Offer, Summary},
    maze::{Choices, Role, WallSource},
};
use serde_json::{Value, json};

use super::{maze_args::assignment, report::columns};

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Levels from other editors", next_display_order = 200)]
pub struct ImportArgs {
    /// What the walls are: a layer, property:NAME in Tiled, or value:NAME in LDtk (repeatable)
    #[arg(long, value_name = "NAME")]
    wall_layer: Vec<WallSource>,
    /// What objects or entities of a type become: exit, spawner or ignored (repeatable)
    #[arg(long, value_name = "TYPE=ROLE", value_parser = role)]
    object: Vec<(String, Role)>,
}

fn role(text: &str) -> Result<(String, Role), String> {
    let (name, role) = assignment(text).map_err(|_| "expected TYPE=ROLE, as in Door=exit")?;
    role.parse().map(|role| (name, role)).map_err(|cause| format!("{cause}"))
}

impl ImportArgs {
    pub fn choices(&self, level: Option<String>) -> Choices {
        let mut choices = Choices::default();
        choices.level = level;
        choices.walls.clone_from(&self.wall_layer);
        choices.roles.extend(self.object.iter().cloned());
        choices
    }
}

pub fn candidate_list(offer: &Offer) -> String {
    let rows = offer.walls.iter().map(|candidate| {
        [format!("  --wall-layer \"{}\"", candidate.source), candidate.kind.into()]
    });
    format!("Choose one or more of:\n{}", columns(&rows.collect::<Vec<_>>()))
}

pub fn summary_json(summary: &Summary) -> Value {
    let offer = &summary.offer;
    let objects = offer.objects.iter().map(
        |object| json!({"type": object.name, "role": object.role.name(), "count": object.count}),
    );
    json!({
        "format": summary.format.name(),
        "walls": summary.walls.iter().map(ToString::to_string).collect::<Value>(),
        "candidates": offer.walls.iter().map(|candidate| candidate.source.to_string()).collect::<Value>(),
        "levels": offer.levels,
        "objects": objects.collect::<Value>(),
        "ignored": summary.ignored.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "cut_off_count": summary.cut_off_count,
        "cut_off": summary.cut_off.iter().map(|piece| json!({"x": piece.at.x, "y": piece.at.y, "cells": piece.cells})).collect::<Value>(),
        "notes": summary.notes,
    })
}
