//! Seeks to any tick of a run, exactly, without replaying from the start.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::maze::Tick;
use crate::sim::Simulation;

const FIRST_SPACING: Tick = 8;

/// Evenly spaced snapshots of one run, within a memory budget.
///
/// When the budget fills, every second keyframe is dropped and the spacing doubles. One thread
/// can record while others seek.
pub struct Timeline<S: Simulation> {
    budget_bytes: usize,
    keyframes: Mutex<Keyframes<S::Snapshot>>,
}

struct Keyframes<T> {
    /// Snapshot `i` is of tick `i * spacing`.
    snapshots: Vec<Arc<T>>,
    spacing: Tick,
    bytes: usize,
}

impl<S: Simulation> Timeline<S> {
    /// An empty timeline. The keyframe of tick 0 is kept even if it alone is over budget.
    pub fn new(budget_bytes: usize) -> Self {
        let keyframes = Keyframes { snapshots: Vec::new(), spacing: FIRST_SPACING, bytes: 0 };
        Self { budget_bytes, keyframes: Mutex::new(keyframes) }
    }

    /// Keeps the simulation's state if a keyframe is due. Call it at tick 0 and after every step.
    pub fn record(&self, simulation: &S) {
        let mut keyframes = self.lock();
        let due = keyframes.snapshots.len() as u64 * u64::from(keyframes.spacing);
        if u64::from(simulation.tick()) != due {
            return;
        }
        let allowance = self.budget_bytes.saturating_sub(simulation.static_bytes());
        // With no room for a second, a copy would be made only to be dropped.
        if keyframes.snapshots.len() == 1 && keyframes.bytes > allowance {
            keyframes.spacing = keyframes.spacing.saturating_mul(2);
            return;
        }
        let snapshot = simulation.snapshot();
        keyframes.bytes += S::snapshot_bytes(&snapshot);
        keyframes.snapshots.push(Arc::new(snapshot));

        while keyframes.bytes > allowance && keyframes.snapshots.len() > 1 {
            keyframes.snapshots = keyframes.snapshots.iter().step_by(2).cloned().collect();
            keyframes.spacing = keyframes.spacing.saturating_mul(2);
            keyframes.bytes = keyframes.snapshots.iter().map(|kept| S::snapshot_bytes(kept)).sum();
        }
    }

    /// Brings a simulation of this run to a tick, in exactly the state that a straight run has
    /// there.
    pub fn seek(&self, simulation: &mut S, tick: Tick) {
        self.approach(simulation, tick);
        while simulation.tick() < tick {
            simulation.step();
        }
    }

    /// A timeline that shares the keyframes of the first `ticks` ticks, for a run that differs only
    /// from there on.
    pub fn branch(&self, ticks: Tick) -> Self {
        if ticks == 0 {
            return Self::new(self.budget_bytes);
        }
        let Keyframes { snapshots, spacing, .. } = &*self.lock();
        let snapshots: Vec<_> =
            snapshots.iter().take(ticks.div_ceil(*spacing) as usize).cloned().collect();
        let bytes = snapshots.iter().map(|kept| S::snapshot_bytes(kept)).sum();
        Self {
            budget_bytes: self.budget_bytes,
            keyframes: Mutex::new(Keyframes { snapshots, spacing: *spacing, bytes }),
        }
    }

    /// Brings a simulation to the last keyframe, if there is one.
    pub fn resume(&self, simulation: &mut S) {
        self.approach(simulation, Tick::MAX);
    }

    /// Restores the last keyframe at or before `tick`, unless stepping on is the shorter way.
    pub(crate) fn approach(&self, simulation: &mut S, tick: Tick) {
        let Some((start, snapshot)) = self.keyframe_before(tick) else { return };
        if !(start..=tick).contains(&simulation.tick()) {
            simulation.restore(&snapshot);
        }
    }

    /// Ticks from one keyframe to the next, which bounds the cost of a seek.
    pub fn spacing(&self) -> Tick {
        self.lock().spacing
    }

    /// The memory that the keyframes hold.
    pub fn bytes(&self) -> usize {
        self.lock().bytes
    }

    pub(crate) fn keyframe_before(&self, tick: Tick) -> Option<(Tick, Arc<S::Snapshot>)> {
        let keyframes = self.lock();
        let last = keyframes.snapshots.len().checked_sub(1)?;
        let index = last.min((tick / keyframes.spacing) as usize);
        Some((index as Tick * keyframes.spacing, Arc::clone(&keyframes.snapshots[index])))
    }

    fn lock(&self) -> MutexGuard<'_, Keyframes<S::Snapshot>> {
        self.keyframes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
