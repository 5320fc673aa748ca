//! The flags for levels from other editors, and what is said of them.

use std::path::Path;

use jamscope_engine::maze::{CellSize, Choices, Role, WallSource, WarpProperties};
use jamscope_formats::{Offer, Summary};
use serde_json::{Value, json};

use super::maze_args::assignment;
use super::report::columns;
use crate::terminal;

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Levels from other editors", next_display_order = 200)]
pub struct ImportArgs {
    /// What the walls are: a layer, not:LAYER, shapes:LAYER, navigation:NAME, property:NAME, class:NAME or value:NAME (repeatable)
    #[arg(long, value_name = "NAME")]
    wall_layer: Vec<WallSource>,
    /// What objects or entities of a type become: exit, spawner, wall, ignored, tower, zone, checkpoint, link, barricade or target (repeatable)
    #[arg(long, value_name = "TYPE=ROLE", value_parser = role)]
    object: Vec<(String, Role)>,
    /// The side of a cell in the file's own units, for a Godot scene or a game's mesh [default: a tile, or fitted]
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true)]
    cell_size: Option<CellSize>,
    /// The properties by which an object leads to another map [default: dest_map,dest_x,dest_y]
    #[arg(long, value_name = "MAP[,X,Y]", value_parser = warp_properties)]
    warp_properties: Option<WarpProperties>,
}

fn warp_properties(text: &str) -> Result<WarpProperties, &'static str> {
    let mut properties = WarpProperties::default();
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [map] => properties.map = map.into(),
        [map, x, y] => [properties.map, properties.x, properties.y] = [map, x, y].map(Into::into),
        _ => return Err("expected one name or three, as in target,target_x,target_y"),
    }
    Ok(properties)
}

fn role(text: &str) -> Result<(String, Role), String> {
    let (name, role) = assignment(text).map_err(|_| "expected TYPE=ROLE, as in Door=exit")?;
    role.parse().map(|role| (name, role)).map_err(|cause| format!("{cause}"))
}

impl ImportArgs {
    pub const FLAGS: &str = "--wall-layer, --object, --cell-size and --warp-properties";

    pub fn choices(&self, level: Option<String>) -> Choices {
        Choices {
            level,
            walls: self.wall_layer.clone(),
            roles: self.object.iter().cloned().collect(),
            cell_size: self.cell_size,
            warps: self.warp_properties.clone().unwrap_or_default(),
        }
    }
}

pub fn candidate_list(offer: &Offer) -> String {
    let rows = offer.walls.iter().map(|candidate| {
        [format!("  --wall-layer \"{}\"", candidate.source), candidate.kind.into()]
    });
    let likely: String =
        offer.likely.iter().map(|source| format!(" --wall-layer \"{source}\"")).collect();
    let advice = match likely.as_str() {
        "" => "With not: before a layer's name, the walls are what it leaves empty.".into(),
        flags => format!("The likeliest is{flags}."),
    };
    format!("Choose one or more of:\n{}\n{advice}", columns(&rows.collect::<Vec<_>>()).trim_end())
}

/// Says what may be wrong about an import, for a command that does not print its summary.
pub fn warn_of(summary: &Summary, file: &Path) {
    for warning in &summary.warnings {
        terminal::warn(format_args!("{}: {warning}", file.display()));
    }
}

pub fn summary_json(summary: &Summary) -> Value {
    let offer = &summary.offer;
    let objects = offer.objects.iter().map(
        |object| json!({"type": object.name, "role": object.role.name(), "count": object.count}),
    );
    json!({
        "format": summary.format.name(),
        "walls": summary.walls.iter().map(ToString::to_string).collect::<Value>(),
        "walls_reason": summary.walls_reason,
        "candidates": offer.walls.iter().map(|candidate| candidate.source.to_string()).collect::<Value>(),
        "levels": offer.levels,
        "objects": objects.collect::<Value>(),
        "ignored": summary.ignored.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "cut_off_count": summary.cut_off_count,
        "cut_off": summary.cut_off.iter().map(|piece| json!({"x": piece.at.x, "y": piece.at.y, "cells": piece.cells})).collect::<Value>(),
        "notes": summary.notes,
        "warnings": summary.warnings,
    })
}
