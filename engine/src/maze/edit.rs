use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use super::feature_text::{self, Fields};
use super::obstacle::MAX_COORDINATE;
use super::{Feature, FeatureKind, GroupId, MazeError, Tick, Tile, Wave};
use crate::geometry::Cell;

/// A place that one agent heads for instead of its group's exits, and stays at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The place, in cells.
    pub at: [f64; 2],
    /// The way to face there: radians from +x towards +y, from 0 to below 2π.
    pub heading: Option<f64>,
}

impl Target {
    /// A place, and perhaps a way to face there.
    pub const fn new(at: [f64; 2], heading: Option<f64>) -> Self {
        Self { at, heading }
    }
}

/// Something that happens to the maze during a run. Obstacles go by their ids, and agents too.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// The cell becomes a wall. An agent on it moves to the nearest free place.
    Wall(Cell),
    /// The cell becomes floor.
    Floor(Cell),
    /// The obstacle is there. If this comes before any `Vanish` of it, it is absent until then.
    Appear(String),
    /// The obstacle is gone.
    Vanish(String),
    /// The obstacle lies this far from where it is drawn.
    Move(String, [f64; 2]),
    /// The agent has a target of its own. Only the navmesh model respects this.
    Target(u32, Target),
    /// The agent heads for its group's exits again.
    Release(u32),
    /// The spawner whose top-left cell this is leaves at least so many milliseconds between the agents
    /// of a wave. It is for tick 0 only, and changes the spawner instead of being kept as an edit.
    Slow(Cell, u32),
    /// The feature is there.
    Add(Feature),
    /// The features of this kind on the cell are gone.
    Remove(FeatureKind, Cell),
    /// So many agents of a group come on the cell, one a second. It is kept as a spawner's wave.
    Send(GroupId, Cell, u32),
    /// The spawner on the cell sends no more. It shortens that one's waves instead of being kept.
    Stop(Cell),
    /// The agent is taken out of the maze.
    Withdraw(u32),
}

impl Change {
    /// The cell that changes, and what it becomes.
    pub fn tile(&self) -> Option<(Cell, Tile)> {
        match *self {
            Self::Wall(cell) => Some((cell, Tile::Wall)),
            Self::Floor(cell) => Some((cell, Tile::Floor)),
            _ => None,
        }
    }

    /// The id of the obstacle that changes.
    pub fn obstacle(&self) -> Option<&str> {
        match self {
            Self::Appear(id) | Self::Vanish(id) | Self::Move(id, _) => Some(id),
            _ => None,
        }
    }

    /// The id of the agent that it is about.
    pub fn agent(&self) -> Option<u32> {
        match *self {
            Self::Target(agent, _) | Self::Release(agent) | Self::Withdraw(agent) => Some(agent),
            _ => None,
        }
    }

    pub(super) fn check_numbers(&self) -> Result<(), MazeError> {
        let (name, point, heading) = match *self {
            Self::Move(_, offset) => ("move", offset, None),
            Self::Target(_, target) => ("target", target.at, target.heading),
            _ => return Ok(()),
        };
        if let Some(value) =
            point.iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*value))
        {
            return Err(MazeError::bad_value(name, "within a million cells of the origin", value));
        }
        match heading.filter(|heading| !(0.0..TAU).contains(heading)) {
            Some(heading) => {
                Err(MazeError::bad_value("heading", "radians from 0 to below 2π", heading))
            }
            None => Ok(()),
        }
    }
}

/// A change that is in force from one tick's state on. As text: `20:wall:12,7`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The first tick whose state shows the change.
    pub tick: Tick,
    /// What happens.
    pub change: Change,
}

impl Edit {
    /// A change at a tick.
    pub const fn new(tick: Tick, change: Change) -> Self {
        Self { tick, change }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.tick)?;
        match &self.change {
            Change::Wall(Cell { x, y }) => write!(f, "wall:{x},{y}"),
            Change::Floor(Cell { x, y }) => write!(f, "floor:{x},{y}"),
            Change::Appear(id) => write!(f, "appear:{id}"),
            Change::Vanish(id) => write!(f, "vanish:{id}"),
            Change::Move(id, [dx, dy]) => write!(f, "move:{id},{dx},{dy}"),
            Change::Target(agent, Target { at: [x, y], heading }) => {
                write!(f, "target:{agent},{x},{y}")?;
                heading.map_or(Ok(()), |heading| write!(f, ",{heading}"))
            }
            Change::Release(agent) => write!(f, "release:{agent}"),
            Change::Slow(Cell { x, y }, ms) => write!(f, "slow:{x},{y},{ms}"),
            Change::Add(feature) => write!(f, "{feature}"),
            Change::Remove(kind, Cell { x, y }) => write!(f, "remove:{},{x},{y}", kind.name()),
            Change::Send(group, Cell { x, y }, count) => {
                write!(f, "spawner:{x},{y},group={},count={count}", group.0)
            }
            Change::Stop(Cell { x, y }) => write!(f, "remove:spawner,{x},{y}"),
            Change::Withdraw(agent) => write!(f, "remove:agent,{agent}"),
        }
    }
}

const FORMS: &str = "TICK:wall:X,Y or TICK:floor:X,Y, or after TICK: one of appear:ID, vanish:ID, \
                     move:ID,DX,DY, target:AGENT,X,Y[,HEADING], release:AGENT, slow:X,Y,MS, \
                     exit:X,Y, agent:X,Y, spawner:X,Y, checkpoint:X,Y, tower:X,Y[,W,H], zone:X,Y,W,H, \
                     barricade:X,Y[,W,H], link:X,Y,X,Y or moving_target:X,Y,… with any NAME=VALUE \
                     after it, remove:KIND,X,Y and remove:agent,ID";

impl FromStr for Edit {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let parse = || {
            let (tick, rest) = text.split_once(':')?;
            Some(Self::new(tick.parse().ok()?, parse_change(rest)?))
        };
        parse().ok_or_else(|| MazeError::bad_value("edit", FORMS, text))
    }
}

fn parse_change(text: &str) -> Option<Change> {
    let (kind, rest) = text.split_once(':')?;
    let parts: Vec<_> = rest.split(',').collect();
    let number = |text: &str| text.trim().parse::<f64>().ok();
    Some(match (kind, &parts[..]) {
        ("wall", _) => Change::Wall(rest.parse().ok()?),
        ("floor", _) => Change::Floor(rest.parse().ok()?),
        ("appear", _) => Change::Appear(rest.into()),
        ("vanish", _) => Change::Vanish(rest.into()),
        ("move", [id @ .., dx, dy]) if !id.is_empty() => {
            Change::Move(id.join(","), [number(dx)?, number(dy)?])
        }
        ("target", [agent, x, y, heading @ ..]) if heading.len() <= 1 => {
            let heading = heading.first().map_or(Some(None), |text| number(text).map(Some))?;
            Change::Target(agent.parse().ok()?, Target::new([number(x)?, number(y)?], heading))
        }
        ("release", [agent]) => Change::Release(agent.parse().ok()?),
        ("slow", [x, y, ms]) => {
            Change::Slow(format!("{x},{y}").parse().ok()?, ms.trim().parse().ok()?)
        }
        ("remove", ["agent", agent]) => Change::Withdraw(agent.trim().parse().ok()?),
        ("remove", [kind, x, y]) => {
            let cell = format!("{x},{y}").parse().ok()?;
            match FeatureKind::ALL.iter().find(|known| known.name() == *kind) {
                Some(&kind) => Change::Remove(kind, cell),
                None => (*kind == "spawner").then_some(Change::Stop(cell))?,
            }
        }
        ("agent" | "spawner", _) => {
            let mut fields = Fields::parse(rest)?;
            let ([at], usual) = (fields.cells[..].try_into().ok()?, Wave::default().count);
            let change = Change::Send(
                fields.group()?,
                at,
                fields.take("count", if kind == "agent" { 1 } else { usual })?,
            );
            fields.finish(change)?
        }
        _ => Change::Add(feature_text::parse(kind, rest)?),
    })
}
