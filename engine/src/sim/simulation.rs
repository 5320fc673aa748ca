use crate::geometry::StateHash;
use crate::maze::Tick;

/// Something deterministic that advances in ticks and can be put back to an earlier one.
///
/// Its whole input is the document that it was made from, timed edits included. Clones share
/// their static data.
pub trait Simulation: Clone {
    /// Everything that changes from tick to tick and affects later ones.
    type Snapshot;

    /// The tick that the state is at.
    fn tick(&self) -> Tick;

    /// Advances one tick.
    fn step(&mut self);

    /// Copies the state.
    fn snapshot(&self) -> Self::Snapshot;

    /// Returns to a state taken from this simulation, a clone of it, or one of a maze that
    /// [shares](crate::maze::Maze::ticks_shared_with) that tick. Any other may panic.
    fn restore(&mut self, snapshot: &Self::Snapshot);

    /// The memory that a snapshot holds.
    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize;

    /// The memory held by static data, which counts against a timeline's budget.
    fn static_bytes(&self) -> usize;

    /// The state's fingerprint.
    fn hash(&self) -> StateHash;
}
