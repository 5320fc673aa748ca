//! The entries for zones, links, barricades and moving targets, and for adding any feature at a tick.

use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{self, Barricade, Feature, GroupId, Link, MovingTarget, Zone};
use serde::{Deserialize, Serialize};

use super::PathStep::Field;
use super::schema::NumberText;
use super::towers::TowerEntry;
use super::{CellEntry, FileFault, mirror, within};

mirror!(maze::FeatureKind { Exit, Checkpoint, Tower, Zone, Link, Barricade, Target });

#[derive(Serialize, Deserialize)]
#[serde(rename = "Zone", deny_unknown_fields)]
pub struct ZoneEntry {
    at: CellEntry,
    size: Option<(u64, u64)>,
    speed: Option<NumberText>,
    cost: Option<NumberText>,
    damage: Option<NumberText>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
pub struct LinkEntry {
    from: CellEntry,
    to: CellEntry,
    ms: Option<NumberText>,
    #[serde(default)]
    two_way: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    capacity: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Barricade", deny_unknown_fields)]
pub struct BarricadeEntry {
    at: CellEntry,
    size: Option<(u64, u64)>,
    /// Since version 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<NumberText>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Target", deny_unknown_fields)]
pub struct TargetEntry {
    #[serde(default)]
    group: u16,
    path: Vec<CellEntry>,
    speed: Option<NumberText>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum FeatureEntry {
    Exit {
        at: CellEntry,
        #[serde(default)]
        group: u16,
    },
    Checkpoint {
        at: CellEntry,
        #[serde(default)]
        group: u16,
    },
    Tower(TowerEntry),
    Zone(ZoneEntry),
    Link(LinkEntry),
    Barricade(BarricadeEntry),
    Target(TargetEntry),
}

fn cell((x, y): CellEntry) -> Cell {
    Cell::new(x, y)
}

fn zone(at: CellEntry, size: Option<(u64, u64)>) -> Result<Zone, FileFault> {
    let (width, height) = size.unwrap_or((1, 1));
    Ok(Zone::new(cell(at), within(&[Field("size")], Size::new(width, height))?))
}

impl FeatureEntry {
    pub fn read(self) -> Result<Feature, FileFault> {
        let or =
            |figure: Option<NumberText>, default: f64| figure.map_or(default, |figure| figure.0);
        Ok(match self {
            Self::Exit { at, group } => Feature::Exit(GroupId(group), cell(at)),
            Self::Checkpoint { at, group } => Feature::Checkpoint(GroupId(group), cell(at)),
            Self::Tower(entry) => Feature::Tower(entry.read()?),
            Self::Zone(ZoneEntry { at, size, speed, cost, damage }) => {
                let plain = zone(at, size)?;
                Feature::Zone(Zone {
                    speed: or(speed, plain.speed),
                    cost: or(cost, plain.cost),
                    damage: or(damage, plain.damage),
                    ..plain
                })
            }
            Self::Link(LinkEntry { from, to, ms, two_way, capacity }) => {
                let ms = within(&[Field("ms")], Link::MS.check(or(ms, Link::MS.default)))?;
                Feature::Link(Link {
                    two_way,
                    capacity,
                    ..Link::new(cell(from), cell(to), ms as u32)
                })
            }
            Self::Barricade(BarricadeEntry { at, size, health }) => Feature::Barricade(Barricade {
                area: zone(at, size)?.area(),
                health: health.map(|it| it.0),
            }),
            Self::Target(TargetEntry { group, path, speed }) => {
                let mut target =
                    MovingTarget::new(GroupId(group), path.into_iter().map(cell).collect());
                target.speed = or(speed, target.speed);
                Feature::Target(target)
            }
        })
    }
}

impl From<&Feature> for FeatureEntry {
    fn from(feature: &Feature) -> Self {
        let entry = |cell: Cell| (cell.x, cell.y);
        let at = entry(feature.anchor());
        let size = feature.areas().first().map(|area| (area.width() as u64, area.height() as u64));
        let figure = |value: f64| Some(NumberText(value));
        match feature {
            Feature::Exit(group, _) => Self::Exit { at, group: group.0 },
            Feature::Checkpoint(group, _) => Self::Checkpoint { at, group: group.0 },
            Feature::Tower(tower) => Self::Tower(tower.into()),
            Feature::Zone(zone) => Self::Zone(ZoneEntry {
                at,
                size,
                speed: figure(zone.speed),
                cost: figure(zone.cost),
                damage: figure(zone.damage),
            }),
            &Feature::Link(Link { to, ms, two_way, capacity, .. }) => Self::Link(LinkEntry {
                from: at,
                to: entry(to),
                ms: figure(ms.into()),
                two_way,
                capacity,
            }),
            Feature::Barricade(barricade) => Self::Barricade(BarricadeEntry {
                at,
                size,
                health: barricade.health.map(NumberText),
            }),
            Feature::Target(target) => Self::Target(TargetEntry {
                group: target.group.0,
                path: target.path.iter().copied().map(entry).collect(),
                speed: figure(target.speed),
            }),
        }
    }
}
