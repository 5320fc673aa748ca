use super::{Maze, Tick};

impl Maze {
    /// How many ticks, from 0, a run of this maze and one of the other are sure to share: all of them
    /// if only names, links and locks differ, and those before the first timed edit that differs.
    pub fn ticks_shared_with(&self, other: &Self) -> Tick {
        let mut alike = other.clone();
        alike.set_name(self.name());
        alike.redrawn = self.redrawn.clone();
        (alike.edits, alike.locks, alike.region_names) =
            (self.edits.clone(), self.locks.clone(), self.region_names.clone());
        (alike.source, alike.underlay) = (self.source.clone(), self.underlay.clone());
        // Whether an obstacle is there from the start depends on its later edits.
        if alike != *self || self.obstacles_at(0) != other.obstacles_at(0) {
            return 0;
        }
        let same = self.edits.iter().zip(&other.edits).take_while(|(a, b)| a == b).count();
        [self, other]
            .into_iter()
            .filter_map(|maze| maze.edits.get(same))
            .map(|edit| edit.tick)
            .min()
            .unwrap_or(Tick::MAX)
    }
}
