//! The settings of a game's own engine that bear on a finding.

use jamscope_engine::diagnosis::{Cause, Evidence, Jam, JamKind, Stop};
use jamscope_engine::recording::GameEngine;

use super::Terms;

/// What to look at in Godot, Unity, Unreal and Detour, in that order.
type EngineSettings = [&'static str; 4];

const BAKED_RADIUS: EngineSettings = [
    "the navigation mesh's `agent_radius`, and the agent's `path_postprocessing` and `path_desired_distance`",
    "the agent type's Radius in the Navigation window, and the NavMeshAgent's `radius`",
    "the RecastNavMesh's `AgentRadius`, and the capsule's radius",
    "`rcConfig::walkableRadius`",
];
const ARRIVAL: EngineSettings = [
    "the agent's `target_desired_distance`, and what `is_target_reachable()` says",
    "`stoppingDistance`, and whether `pathStatus` is `PathPartial`",
    "the move's `AcceptanceRadius` and `bAllowPartialPath`",
    "whether the path comes back with `DT_PARTIAL_RESULT`",
];
const START: EngineSettings = [
    "the agent's `navigation_layers`, whether `target_position` is set before the map's first physics frame, and in 3D whether its origin is further from the mesh than `path_desired_distance`",
    "`isOnNavMesh`, `isStopped` and `areaMask`",
    "the result of `MoveTo`, and whether the pawn has an AI controller",
    "what `requestMoveTarget` returns, and the query's half extents",
];
const WAYPOINTS: EngineSettings = [
    "the agent's `path_desired_distance`, which must be longer than one step, its `path_postprocessing`, and `path_height_offset` in 3D",
    "`angularSpeed`, `acceleration`, `autoBraking` and `stoppingDistance`",
    "the move's `AcceptanceRadius`, and the movement's `RotationRate`",
    "`maxAcceleration`, and `DT_CROWD_ANTICIPATE_TURNS`",
];
const AVOIDANCE: EngineSettings = [
    "the agent's `avoidance_enabled`, `radius` and `avoidance_priority`",
    "`obstacleAvoidanceType`, `avoidancePriority` and `radius`",
    "`bUseRVOAvoidance`, or the Detour Crowd AI controller",
    "`DT_CROWD_SEPARATION`, `separationWeight` and `obstacleAvoidanceType`",
];
const BAKED_SHAPES: EngineSettings = [
    "which collision layers the navigation mesh is baked from, and its source geometry mode",
    "the NavMeshSurface's Include Layers and Use Geometry, and a NavMeshObstacle's `carving`",
    "the collider's Can Ever Affect Navigation",
    "which triangles are rasterised",
];
const CLIMB: EngineSettings = [
    "the navigation mesh's `agent_max_climb` and `cell_height`, or add a `NavigationLink3D`",
    "the agent type's Step Height, or add a NavMeshLink",
    "`AgentMaxStepHeight`, or add a Nav Link Proxy",
    "`rcConfig::walkableClimb`, or add an off-mesh connection",
];
const BODY_CLIMB: EngineSettings = [
    "the body's `floor_max_angle`, and the navigation mesh's `agent_max_slope` and `agent_max_climb`",
    "the CharacterController's `slopeLimit` and `stepOffset`, and the agent type's Max Slope and Step Height",
    "the movement's Walkable Floor Angle and Max Step Height, and `AgentMaxSlope` and `AgentMaxStepHeight`",
    "`rcConfig::walkableSlopeAngle` and `walkableClimb`",
];
const SEAMS: EngineSettings = [
    "the navigation mesh's `border_size`, and the map's edge connection margin",
    "whether one NavMeshSurface bakes both parts",
    "whether a Nav Mesh Bounds Volume covers the gap",
    "`rcConfig::borderSize`",
];
const REPATH: EngineSettings = [
    "whether you rebake or call `set_point_solid()`, and then set `target_position` or ask for the path again",
    "the NavMeshObstacle's `carving`, and the agent's `autoRepath`",
    "the RecastNavMesh's Runtime Generation",
    "`dtTileCache` obstacles, and whether `requestMoveTarget` is called again",
];
const LINKS: EngineSettings = [
    "what your code does on the agent's `link_reached` signal",
    "`autoTraverseOffMeshLink`, and whether `CompleteOffMeshLink()` is called",
    "the Nav Link Proxy's Receive Smart Link Reached event",
    "what your code does in the state `DT_CROWDAGENT_STATE_OFFMESH`",
];
const ORIGIN: EngineSettings = [
    "the agent's `path_height_offset` and `path_desired_distance`",
    "the NavMeshAgent's `baseOffset`",
    "the capsule's half height, and the Default Query Extent",
    "the query's half extents",
];
const COSTS: EngineSettings = [
    "each region's `navigation_layers`, `travel_cost` and `enter_cost`",
    "`areaMask` and the areas' costs",
    "the Nav Areas' costs and the query filter",
    "the `dtQueryFilter`'s flags and area costs",
];

pub(super) fn settings(jam: &Jam, terms: &Terms, engine: GameEngine) -> Option<&'static str> {
    let settings = match (jam.kind, jam.cause) {
        _ if jam.has_tunnelled() || matches!(jam.evidence, Evidence::Flicker { .. }) => {
            return None;
        }
        (_, Cause::SpawnedInside | Cause::Floor) => return None,
        (_, Cause::Break) if terms.is_between_storeys(jam) => return None,
        _ if jam.is_at_new_wall() => REPATH,
        (JamKind::Fall | JamKind::Stuck | JamKind::Oscillation, Cause::Link) => LINKS,
        (_, Cause::NeverStarted) if matches!(jam.evidence, Evidence::Rise { .. }) => ORIGIN,
        (_, Cause::Break) if matches!(jam.evidence, Evidence::Rise { .. }) => CLIMB,
        (_, Cause::Break) if terms.is_on_mesh() => SEAMS,
        (JamKind::Stuck, Cause::Corner { .. } | Cause::Wall { .. }) | (_, Cause::Gap { .. }) => {
            BAKED_RADIUS
        }
        _ if matches!(jam.evidence, Evidence::Halt { stop: Stop::Faded, .. }) => AVOIDANCE,
        (_, Cause::StoppedShort | Cause::WrongFloor | Cause::SharedGoal) => ARRIVAL,
        (_, Cause::NeverStarted) => START,
        (_, Cause::UnseenCollider) if terms.is_at_stair(jam) => BODY_CLIMB,
        (_, Cause::UnseenCollider | Cause::WalkedThrough) => BAKED_SHAPES,
        (_, Cause::MissedWay) => COSTS,
        (JamKind::Orbit | JamKind::Oscillation, _) | (_, Cause::TurnedBack) => WAYPOINTS,
        (JamKind::Overlap | JamKind::Deadlock | JamKind::Blocked | JamKind::Fall, _) => AVOIDANCE,
        _ => return None,
    };
    Some(settings[engine as usize])
}
