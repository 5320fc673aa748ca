//! The parts of an LDtk file that matter here.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::import::features::{Values, plain};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkProject {
    pub default_grid_size: Option<u32>,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<LdtkWorld>,
    /// Only a level's own file has this at the top.
    pub px_wid: Option<u64>,
    #[serde(skip)]
    pub is_from_level_file: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<ValueDefinition>,
    pub int_grid_values_groups: Vec<GroupDefinition>,
}

#[derive(Deserialize)]
pub struct GroupDefinition {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ValueDefinition {
    pub group_uid: Option<i64>,
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkWorld {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<LdtkLevel>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkLevel {
    pub identifier: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u64,
    pub px_hei: u64,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<LdtkLayer>>,
    #[serde(default)]
    field_instances: Vec<LdtkField>,
    #[serde(rename = "__bgColor")]
    pub background_colour: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
}

/// The part of a level's background picture that is shown, and where.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    /// Its left, top, width and height.
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u64,
    #[serde(rename = "__cHei")]
    pub rows: u64,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    pub visible: Option<bool>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset: Option<String>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<LdtkTile>,
    #[serde(default)]
    pub grid_tiles: Vec<LdtkTile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkTile {
    /// Its place in the layer, and in the tileset.
    pub px: [f32; 2],
    pub src: [f32; 2],
    /// Bit 0 flips it across, and bit 1 down.
    pub f: u8,
    /// Its opacity.
    pub a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub kind: String,
    #[serde(default)]
    pub iid: String,
    pub px: [f64; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default)]
    field_instances: Vec<LdtkField>,
}

#[derive(Deserialize)]
struct LdtkField {
    #[serde(default, rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: Value,
}

impl LdtkLevel {
    pub fn layers(&self) -> &[LdtkLayer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    /// Its fields that hold a word, a number or a flag.
    pub fn properties(&self) -> BTreeMap<String, String> {
        let text = |value: &Value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
            _ => None,
        };
        let fields = self.field_instances.iter();
        fields.filter_map(|field| Some((field.name.clone(), text(&field.value)?))).collect()
    }

    pub fn int_grids(&self) -> impl Iterator<Item = &LdtkLayer> + Clone {
        self.layers().iter().filter(|layer| layer.kind == "IntGrid")
    }
}

impl Entity {
    /// Its fields that are set. Points are in the cells of its layer, of which one of ours is `scale`.
    pub(in crate::import) fn values(&self, scale: f64) -> Values {
        let point = |value: &Value| {
            let [x, y] =
                ["cx", "cy"].map(|axis| Some(((value.get(axis)?.as_f64()? + 0.5) * scale).floor()));
            Some(format!("{},{}", x?, y?))
        };
        let member = |value: &Value| {
            point(value).or_else(|| Some(value.get("entityIid").unwrap_or(value).as_str()?.into()))
        };
        let text = |value: &Value| match value {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            Value::Array(values) => {
                Some(Vec::from_iter(values.iter().filter_map(member)).join(";"))
            }
            Value::Object(_) => member(value),
            other => Some(other.to_string()),
        };
        self.field_instances
            .iter()
            .filter_map(|field| Some((plain(&field.name), text(&field.value)?)))
            .collect()
    }

    /// The ids of the entities that its fields refer to, other than as keys.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let is_about_an_item =
            |field: &LdtkField| ["requires", "lockedwith", "uses"].contains(&&*plain(&field.name));
        let values =
            self.field_instances.iter().filter(move |field| !is_about_an_item(field)).flat_map(
                |field| match &field.value {
                    Value::Array(values) => &values[..],
                    value => std::slice::from_ref(value),
                },
            );
        values.filter_map(|value| value.get("entityIid")?.as_str())
    }
}
