//! Features as they are written in an edit: `tower:4,7,range=5`.

use std::fmt;
use std::str::FromStr;

use super::{Aim, Barricade, Feature, GroupId, Link, MovingTarget, Tower, Zone};
use crate::geometry::{Cell, Rect, Size};

/// Whole numbers in pairs, and then values by name.
pub(super) struct Fields<'a> {
    pub cells: Vec<Cell>,
    named: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let parts = || text.split(',').map(str::trim);
        let numbers = parts().filter(|part| !part.contains('=')).map(|part| part.parse().ok());
        let numbers: Vec<i32> = numbers.collect::<Option<_>>()?;
        let (pairs, []) = numbers.as_chunks() else { return None };
        let cells = pairs.iter().map(|&[x, y]| Cell::new(x, y)).collect();
        Some(Self { cells, named: parts().filter_map(|part| part.split_once('=')).collect() })
    }

    /// `None` if it is there and cannot be read.
    pub fn take<T: FromStr>(&mut self, name: &str, default: T) -> Option<T> {
        self.take_optional(name).map(|value| value.unwrap_or(default))
    }

    fn take_optional<T: FromStr>(&mut self, name: &str) -> Option<Option<T>> {
        let found = self.named.extract_if(.., |field| field.0 == name).last();
        found.map(|field| field.1.parse()).transpose().ok()
    }

    pub fn group(&mut self) -> Option<GroupId> {
        self.take("group", 0).map(GroupId)
    }

    /// A cell, and perhaps a width and a height.
    fn area(&self) -> Option<(Cell, Size)> {
        match self.cells[..] {
            [at] => Some((at, Size::ONE)),
            [at, size] => Some((at, Rect::new(Cell::new(0, 0), size.x, size.y).size()?)),
            _ => None,
        }
    }

    /// Gives a value only if every name has been taken.
    pub fn finish<T>(self, value: T) -> Option<T> {
        self.named.is_empty().then_some(value)
    }
}

pub(super) fn parse(kind: &str, text: &str) -> Option<Feature> {
    let mut fields = Fields::parse(text)?;
    let feature = match (kind, &fields.cells.clone()[..]) {
        ("exit", &[at]) => Feature::Exit(fields.group()?, at),
        ("checkpoint", &[at]) => Feature::Checkpoint(fields.group()?, at),
        ("tower", _) => {
            let (at, size) = fields.area()?;
            let plain = Tower::new(at, Tower::RANGE.default);
            Feature::Tower(Tower {
                size,
                range: fields.take("range", plain.range)?,
                damage: fields.take("damage", plain.damage)?,
                interval_ms: fields.take("interval_ms", plain.interval_ms)?,
                aim: fields.take::<Aim>("aim", plain.aim)?,
                ..plain
            })
        }
        ("zone", _) => {
            let plain = fields.area().map(|(at, size)| Zone::new(at, size))?;
            Feature::Zone(Zone {
                speed: fields.take("speed", plain.speed)?,
                cost: fields.take("cost", plain.cost)?,
                damage: fields.take("damage", plain.damage)?,
                ..plain
            })
        }
        ("link", &[from, to]) => Feature::Link(Link {
            two_way: fields.take("two_way", false)?,
            capacity: Some(fields.take("capacity", 0)?).filter(|&most| most > 0),
            ..Link::new(from, to, fields.take("ms", Link::MS.default as u32)?)
        }),
        ("barricade", _) => {
            let area = fields.area().map(|(at, size)| Zone::new(at, size).area())?;
            Feature::Barricade(Barricade { area, health: fields.take_optional("health")? })
        }
        ("moving_target", path) => Feature::Target(MovingTarget {
            speed: fields.take("speed", MovingTarget::SPEED.default)?,
            ..MovingTarget::new(fields.group()?, path.into())
        }),
        _ => return None,
    };
    fields.finish(feature)
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_size = matches!(self, Self::Tower(_) | Self::Zone(_) | Self::Barricade(_));
        let place = |area: Rect| match area.min {
            Cell { x, y } if has_size => format!("{x},{y},{},{}", area.width(), area.height()),
            Cell { x, y } => format!("{x},{y}"),
        };
        write!(
            f,
            "{}:{}",
            self.kind().name(),
            Vec::from_iter(self.areas().into_iter().map(place)).join(",")
        )?;
        match self {
            Self::Exit(group, _) | Self::Checkpoint(group, _) => write!(f, ",group={}", group.0),
            Self::Tower(Tower { range, damage, interval_ms, aim, .. }) => {
                write!(
                    f,
                    ",range={range},damage={damage},interval_ms={interval_ms},aim={}",
                    aim.name()
                )
            }
            Self::Zone(Zone { speed, cost, damage, .. }) => {
                write!(f, ",speed={speed},cost={cost},damage={damage}")
            }
            Self::Link(Link { ms, two_way, capacity, .. }) => {
                write!(f, ",ms={ms},two_way={two_way},capacity={}", capacity.unwrap_or(0))
            }
            Self::Barricade(Barricade { health, .. }) => {
                health.iter().try_for_each(|health| write!(f, ",health={health}"))
            }
            Self::Target(target) => write!(f, ",group={},speed={}", target.group.0, target.speed),
        }
    }
}
