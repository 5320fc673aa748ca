//! Objects and entities that are towers, zones, checkpoints, links, barricades or targets.

use std::collections::BTreeMap;
use std::str::FromStr;

use jamscope_engine::geometry::{Cell, Rect, Size};
use jamscope_engine::maze::Barricade;
use jamscope_engine::maze::{Feature, GroupId, Link, MovingTarget, Role, Tower, Zone};

use super::level::LevelObject;

/// An object's own values as text, by their names in lower case and without `_`. Points are `X,Y;X,Y`.
pub(super) type Values = BTreeMap<String, String>;

pub(super) fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', ' '], "")
}

impl LevelObject {
    fn value<T: FromStr>(&self, name: &str, default: T) -> Result<T, String> {
        let Some(text) = self.values.get(&plain(name)) else { return Ok(default) };
        let whole = text.strip_suffix(".0").unwrap_or(text).to_lowercase();
        whole.parse().map_err(|_| format!("its `{name}` cannot be `{text:.40}`"))
    }

    /// The points of a line, or else its middle and those of a value.
    fn points(&self, name: &str, size: Size) -> Vec<Cell> {
        let named = self.values.get(name).into_iter().flat_map(|text| text.split(';'));
        let corners = self
            .shape
            .corners
            .iter()
            .map(|corner| Cell::containing(corner.map(|value| value as f32).into()));
        match self.shape.area(size).filter(|_| self.shape.has_area()) {
            None if self.shape.corners.len() > 1 => corners.collect(),
            _ => [self.shape.middle()].into_iter().chain(named.flat_map(str::parse)).collect(),
        }
    }

    /// What it is in one of those roles, and its place in the order of checkpoints.
    pub(super) fn feature(&self, role: Role, size: Size) -> Result<Option<(Feature, i64)>, String> {
        let area = || {
            let cells = self.shape.occupied(size).into_iter().map(|cell| Rect::new(cell, 1, 1));
            let area = cells.reduce(Rect::union).ok_or("it lies outside the level")?;
            Ok::<_, String>(Zone::new(area.min, area.size().unwrap_or(Size::ONE)))
        };
        let feature = match role {
            Role::Exit | Role::Spawner | Role::Ignored | Role::Wall => return Ok(None),
            Role::Checkpoint => Feature::Checkpoint(GroupId::FIRST, self.shape.middle()),
            Role::Barricade => Feature::Barricade(Barricade {
                area: area()?.area(),
                health: Some(self.value("health", 0.0)?).filter(|&health| health != 0.0),
            }),
            Role::Zone => Feature::Zone(Zone {
                speed: self.value("speed", 1.0)?,
                cost: self.value("cost", 1.0)?,
                damage: self.value("damage", 0.0)?,
                ..area()?
            }),
            Role::Tower => {
                let plain = Tower::new(area()?.at, self.value("range", Tower::RANGE.default)?);
                Feature::Tower(Tower {
                    size: area()?.size,
                    damage: self.value("damage", plain.damage)?,
                    interval_ms: self.value("interval_ms", plain.interval_ms)?,
                    aim: self.value("aim", plain.aim)?,
                    ..plain
                })
            }
            Role::Link => {
                let [from, .., to] = self.points("to", size)[..] else {
                    return Err("a link must be a line, or have a point called `to`".into());
                };
                Feature::Link(Link {
                    two_way: self.value("two_way", false)?,
                    capacity: Some(self.value("capacity", 0)?).filter(|&most| most > 0),
                    ..Link::new(from, to, self.value("ms", Link::MS.default as u32)?)
                })
            }
            Role::Target => {
                let mut target = MovingTarget::new(GroupId::FIRST, self.points("path", size));
                target.speed = self.value("speed", target.speed)?;
                Feature::Target(target)
            }
        };
        Ok(Some((feature, self.value("order", 0)?)))
    }
}
