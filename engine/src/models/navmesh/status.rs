/// Where a path is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathStatus {
    /// It waits for its turn to be searched for.
    Calculating,
    /// It is being followed.
    Active,
    /// Its goal has been reached.
    Completed,
    /// It no longer holds, and is searched for again from the next tick on.
    Invalidated,
    /// Its two ends are not connected.
    NoPath,
    /// One of its ends is off the mesh.
    Failed,
}

impl PathStatus {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Calculating,
        Self::Active,
        Self::Completed,
        Self::Invalidated,
        Self::NoPath,
        Self::Failed,
    ];

    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Calculating => "calculating",
            Self::Active => "active",
            Self::Completed => "completed",
            Self::Invalidated => "invalidated",
            Self::NoPath => "no_path",
            Self::Failed => "failed",
        }
    }

    /// Whether one may follow the other. A path that has ended, well or not, makes way for a new one.
    pub const fn can_become(self, next: Self) -> bool {
        match self {
            Self::Calculating => matches!(next, Self::Active | Self::NoPath | Self::Failed),
            Self::Active => matches!(next, Self::Completed | Self::Invalidated),
            _ => matches!(next, Self::Calculating),
        }
    }
}

/// Why a query gives no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathFailure {
    #[error("the start is off the mesh: outside, in a wall, or nearer to one than the radius")]
    StartOffMesh,
    #[error("the goal is off the mesh: outside, in a wall, or nearer to one than the radius")]
    GoalOffMesh,
    #[error("no way wide enough for the radius leads to the goal")]
    NoPath,
}

impl PathFailure {
    /// The status that it leaves a path in.
    pub const fn status(self) -> PathStatus {
        if matches!(self, Self::NoPath) { PathStatus::NoPath } else { PathStatus::Failed }
    }

    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StartOffMesh => "start_off_mesh",
            Self::GoalOffMesh => "goal_off_mesh",
            Self::NoPath => "not_connected",
        }
    }
}

/// Why an agent needs another path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalidation {
    /// A wall or an obstacle has changed.
    MeshChanged,
    /// It has been given a target, or released from one.
    TargetChanged,
    /// Others have pushed it out of sight of its next waypoint.
    Displaced,
    /// A crowd has formed or cleared, and another way is now quicker.
    CrowdChanged,
}

impl Invalidation {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::MeshChanged => "mesh_changed",
            Self::TargetChanged => "target_changed",
            Self::Displaced => "displaced",
            Self::CrowdChanged => "crowd_changed",
        }
    }
}
