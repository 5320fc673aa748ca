//! Adding, changing and removing a maze's features, and what timed edits have made of them by a tick.

use std::borrow::Cow;
use std::sync::Arc;

use super::{
    Barricade, Change, Feature, FeatureKind, GroupId, Link, Maze, MazeError, MovingTarget, Number,
    Tick, Tile, Zone,
};
use crate::geometry::{Cell, Rect};

/// Of each kind. Checkpoints and links have a field each.
const MOST_AREAS: usize = 10_000;
const MOST_STOPS: usize = 1_000;
/// The cells that zones, or barricades, may cover between them.
const MOST_COVERED: i64 = 300_000_000;

impl Maze {
    /// The zones, in the order that they were added.
    pub fn zones(&self) -> &[Zone] {
        &self.level.zones
    }

    /// The links, likewise.
    pub fn links(&self) -> &[Link] {
        &self.level.links
    }

    pub fn barricades(&self) -> &[Barricade] {
        &self.level.barricades
    }

    /// The moving targets, at most one a group.
    pub fn moving_targets(&self) -> &[MovingTarget] {
        &self.scenario.moving_targets
    }

    /// Those that are there from the start, large ones first.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let of_groups = self.groups_with_ids().flat_map(|(id, group)| {
            let checkpoints =
                group.checkpoints.iter().map(move |&cell| Feature::Checkpoint(id, cell));
            group.exits().map(move |cell| Feature::Exit(id, cell)).chain(checkpoints)
        });
        (self.level.zones.iter().copied().map(Feature::Zone))
            .chain(self.level.barricades.iter().copied().map(Feature::Barricade))
            .chain(self.scenario.towers.iter().copied().map(Feature::Tower))
            .chain(of_groups)
            .chain(self.level.links.iter().copied().map(Feature::Link))
            .chain(self.scenario.moving_targets.iter().cloned().map(Feature::Target))
    }

    /// Whether it has a feature of a kind at any time.
    pub fn ever_has(&self, kind: FeatureKind) -> bool {
        self.count_of(kind) > 0 || self.added_features().any(|feature| feature.kind() == kind)
    }

    fn count_of(&self, kind: FeatureKind) -> usize {
        match kind {
            FeatureKind::Exit => self.scenario.groups.iter().map(|group| group.exits.len()).sum(),
            FeatureKind::Checkpoint => {
                self.scenario.groups.iter().map(|group| group.checkpoints.len()).sum()
            }
            FeatureKind::Tower => self.scenario.towers.len(),
            FeatureKind::Zone => self.level.zones.len(),
            FeatureKind::Link => self.level.links.len(),
            FeatureKind::Barricade => self.level.barricades.len(),
            FeatureKind::Target => self.scenario.moving_targets.len(),
        }
    }

    /// Those that timed edits add.
    pub fn added_features(&self) -> impl Iterator<Item = &Feature> {
        self.level
            .edits
            .iter()
            .filter_map(|edit| if let Change::Add(new) = &edit.change { Some(new) } else { None })
    }

    /// Adds a feature from the start. A tower's cells become walls.
    pub fn add_feature(&mut self, feature: Feature) -> Result<(), MazeError> {
        self.check_feature(&feature, |cell| self.check_floor(cell))?;
        match feature {
            Feature::Tower(tower) => {
                self.set_towers([&self.scenario.towers[..], &[tower]].concat())?
            }
            other => self.put(other),
        }
        Ok(())
    }

    /// Removes a feature that is there from the start, and says whether it was. A tower leaves floor.
    pub fn remove_feature(&mut self, feature: &Feature) -> bool {
        let was_there = self.take(feature);
        if let Some(Feature::Tower(tower)) = was_there.then_some(feature) {
            self.paint(tower.area().cells(), Tile::Floor);
        }
        was_there
    }

    /// Puts another in the place of one, whether that is there from the start or added by a timed edit.
    pub fn replace_feature(&mut self, old: &Feature, new: Feature) -> Result<(), MazeError> {
        let mut changed = self.clone();
        let old = match old.clone() {
            Feature::Target(target) => Feature::Target(MovingTarget { start_ms: 0, ..target }),
            other => other,
        };
        let added = Change::Add(old.clone());
        if let Some(index) = changed.level.edits.iter().rposition(|edit| edit.change == added) {
            let mut edit = changed.level.edits.remove(index);
            edit.change = Change::Add(new);
            changed.add_edit(edit)?;
        } else if let (Feature::Checkpoint(group, from), Feature::Checkpoint(_, to)) = (&old, &new)
        {
            changed.check_floor(*to)?;
            let checkpoints = changed
                .scenario
                .groups
                .iter_mut()
                .skip(group.index())
                .take(1)
                .flat_map(|own| &mut own.checkpoints);
            checkpoints.filter(|cell| *cell == from).for_each(|cell| *cell = *to);
        } else if changed.remove_feature(&old) {
            changed.add_feature(new)?;
        }
        *self = changed;
        Ok(())
    }

    /// `check_floor` refuses a cell that no agent could stand on.
    pub fn check_feature(
        &self,
        feature: &Feature,
        check_floor: impl Fn(Cell) -> Result<(), MazeError>,
    ) -> Result<(), MazeError> {
        feature.group().map(|group| self.group(group)).transpose()?;
        let (most, has_area) = match feature {
            Feature::Exit(..) => (usize::MAX, false),
            Feature::Checkpoint(..) => (MOST_STOPS, false),
            Feature::Tower(tower) => tower.check().map(|()| (usize::MAX, true))?,
            Feature::Zone(zone) => zone.check().map(|()| (MOST_AREAS, true))?,
            Feature::Link(link) => link.check().map(|()| (MOST_STOPS, false))?,
            Feature::Barricade(barricade) => barricade.check().map(|()| (MOST_AREAS, true))?,
            Feature::Target(target) => target.check().map(|()| (usize::MAX, false))?,
        };
        for Rect { min, max } in feature.areas() {
            let last = Cell::new(max.x.saturating_sub(1), max.y.saturating_sub(1));
            self.check_inside(min).and(self.check_inside(last))?;
            if last.x < min.x || last.y < min.y {
                return Err(MazeError::bad_value(
                    "size",
                    "one cell or more",
                    format!("{min} to {last}"),
                ));
            }
            (!has_area).then(|| check_floor(min)).transpose()?;
        }
        let areas = self
            .level
            .zones
            .iter()
            .map(Zone::area)
            .chain(self.level.barricades.iter().map(|it| it.area));
        let covered =
            || areas.map(|area| i64::from(area.width()) * i64::from(area.height())).sum::<i64>();
        if most < usize::MAX && self.count_of(feature.kind()) >= most {
            Err(MazeError::TooMany { what: "of these", limit: most })
        } else if most == MOST_AREAS && covered() > MOST_COVERED {
            Err(MazeError::TooMany {
                what: "cells under zones and barricades",
                limit: MOST_COVERED as usize,
            })
        } else {
            Ok(())
        }
    }

    fn put(&mut self, feature: Feature) {
        match feature {
            Feature::Exit(group, cell) => {
                _ = self.scenario.groups[group.index()].exits.insert(cell)
            }
            Feature::Checkpoint(group, cell) => {
                self.scenario.groups[group.index()].checkpoints.push(cell)
            }
            Feature::Tower(tower) => {
                self.set_tiles(tower.area(), Tile::Wall);
                self.scenario.towers.retain(|other| !other.area().overlaps(tower.area()));
                self.scenario.towers.push(tower);
            }
            Feature::Zone(zone) => self.level.zones.push(zone),
            Feature::Link(link) => self.level.links.push(link),
            Feature::Barricade(barricade) => self.level.barricades.push(barricade),
            Feature::Target(target) => {
                self.scenario.moving_targets.retain(|other| other.group != target.group);
                self.scenario.moving_targets.push(MovingTarget { start_ms: 0, ..target });
            }
        }
    }

    fn set_tiles(&mut self, area: Rect, tile: Tile) {
        let tiles = Arc::make_mut(&mut self.level.tiles);
        area.cells().for_each(|cell| tiles.set(cell, tile));
    }

    fn take(&mut self, feature: &Feature) -> bool {
        fn take_last<T: PartialEq>(list: &mut Vec<T>, item: &T) -> bool {
            list.iter().rposition(|other| other == item).map(|index| list.remove(index)).is_some()
        }
        match feature {
            Feature::Exit(group, cell) => self.remove_exit(*group, *cell),
            Feature::Checkpoint(group, cell) => self
                .scenario
                .groups
                .get_mut(group.index())
                .is_some_and(|own| take_last(&mut own.checkpoints, cell)),
            Feature::Tower(tower) => take_last(&mut self.scenario.towers, tower),
            Feature::Zone(zone) => take_last(&mut self.level.zones, zone),
            Feature::Link(link) => take_last(&mut self.level.links, link),
            Feature::Barricade(barricade) => take_last(&mut self.level.barricades, barricade),
            Feature::Target(target) => take_last(&mut self.scenario.moving_targets, target),
        }
    }

    /// Those that [`Change::Remove`] takes: all of the kind that are anchored on the cell, or else that cover it.
    pub(super) fn features_named(&self, kind: FeatureKind, cell: Cell) -> Vec<Feature> {
        let covers = |feature: &Feature| feature.areas().iter().any(|area| area.contains(cell));
        let mut found: Vec<_> =
            self.features().filter(|own| own.kind() == kind && covers(own)).collect();
        if found.iter().any(|feature| feature.anchor() == cell) {
            found.retain(|feature| feature.anchor() == cell);
        }
        found
    }

    pub(super) fn has_timed_features(&self) -> bool {
        self.level
            .edits
            .iter()
            .any(|edit| matches!(edit.change, Change::Add(_) | Change::Remove(..)))
    }

    /// The maze with its features as they are at a tick. If any is timed, the edits of walls and features
    /// up to then are built in, and the later ones are gone.
    pub fn as_at(&self, tick: Tick) -> Cow<'_, Self> {
        if !self.has_timed_features() {
            return Cow::Borrowed(self);
        }
        let mut maze = self.clone();
        maze.level
            .edits
            .retain(|edit| edit.change.obstacle().is_some() || edit.change.agent().is_some());
        for edit in self.level.edits.iter().take_while(|edit| edit.tick <= tick) {
            match &edit.change {
                Change::Add(feature) => {
                    maze.put(feature.clone());
                    if let Some(target) = maze
                        .scenario
                        .moving_targets
                        .last_mut()
                        .filter(|_| feature.kind() == FeatureKind::Target)
                    {
                        target.start_ms = self.ms_at(edit.tick);
                    }
                }
                &Change::Remove(kind, cell) => {
                    for feature in maze.features_named(kind, cell) {
                        maze.take(&feature);
                        if let Feature::Tower(tower) = feature {
                            maze.set_tiles(tower.area(), Tile::Floor);
                        }
                    }
                }
                other => other
                    .tile()
                    .into_iter()
                    .for_each(|(cell, tile)| maze.set_tiles(Rect::new(cell, 1, 1), tile)),
            }
        }
        maze.take_broken_towers();
        Cow::Owned(maze)
    }

    /// The tick on which a run ends as planned: with its recording, or after its duration.
    pub fn last_tick(&self) -> Option<Tick> {
        let duration = self.settings().get(Number::DurationMs);
        let ticks = (duration / self.settings().exact_tick_ms()).ceil() as Tick;
        self.last_recorded_tick().or((duration > 0.0).then_some(ticks))
    }

    /// How far a run goes that is given no limit of its own.
    pub fn tick_limit(&self) -> Tick {
        self.last_tick().unwrap_or(10_000)
    }

    /// The simulated time at a tick.
    pub fn ms_at(&self, tick: Tick) -> u64 {
        u64::from(tick) * u64::from(self.settings().tick_ms())
    }

    /// Passes each feature but the exits and towers through `change`, timed ones of all kinds too, and
    /// drops those for which that gives none.
    pub(super) fn map_features(&mut self, change: impl Fn(&Self, Feature) -> Option<Feature>) {
        let is_listed =
            |feature: &Feature| !matches!(feature, Feature::Exit(..) | Feature::Tower(_));
        let kept: Vec<_> =
            self.features().filter(is_listed).filter_map(|own| change(self, own)).collect();
        (self.level.zones, self.level.links, self.level.barricades, self.scenario.moving_targets) =
            Default::default();
        self.scenario.groups.iter_mut().for_each(|group| group.checkpoints.clear());
        let mut edits = std::mem::take(&mut self.level.edits);
        edits.retain_mut(|edit| match &mut edit.change {
            Change::Add(feature) => {
                change(self, feature.clone()).map(|new| *feature = new).is_some()
            }
            _ => true,
        });
        self.level.edits = edits;
        kept.into_iter().for_each(|feature| self.put(feature));
    }

    /// Cuts zones and barricades to the maze, and drops whatever else has lost its floor.
    pub(super) fn drop_features_without_floor(&mut self) {
        let timed: Vec<_> = self.added_features().cloned().collect();
        self.map_features(|maze, feature| {
            let whole = Rect::of(maze.size());
            let cut = |area: Rect| area.overlaps(whole).then(|| area.cut_to(whole));
            let has_floor =
                |area: &Rect| area.fits_in(maze.size()) && maze.level.tiles.is_floor(area.min);
            match feature {
                Feature::Barricade(barricade) => {
                    Some(Feature::Barricade(Barricade { area: cut(barricade.area)?, ..barricade }))
                }
                Feature::Zone(zone) => {
                    let area = cut(zone.area())?;
                    Some(Feature::Zone(Zone { at: area.min, size: area.size()?, ..zone }))
                }
                _ if timed.contains(&feature) => {
                    feature.areas().iter().all(|area| area.fits_in(maze.size())).then_some(feature)
                }
                _ => feature.areas().iter().all(has_floor).then_some(feature),
            }
        });
    }

    /// Whether any group can be hurt.
    pub fn has_health(&self) -> bool {
        self.scenario.groups.iter().any(|group| group.health.is_some())
    }

    /// Gives a group health, or with `None` makes it safe from harm.
    pub fn set_group_health(&mut self, id: GroupId, health: Option<f64>) -> Result<(), MazeError> {
        self.group_mut(id)?.health =
            health.map(|health| super::Group::HEALTH.check(health)).transpose()?;
        Ok(())
    }

    pub fn set_group_attack(&mut self, id: GroupId, attack: f64) -> Result<(), MazeError> {
        self.group_mut(id)?.attack = super::Group::ATTACK.check(attack)?;
        Ok(())
    }

    /// Says whether a group goes from its last checkpoint to its first again, and never leaves.
    pub fn set_group_loops(&mut self, id: GroupId, loops: bool) -> Result<(), MazeError> {
        self.group_mut(id).map(|group| group.loops = loops)
    }
}
