//! The thresholds for judging trips. Lengths are in body widths and times in seconds, so that no
//! finding depends on a game's units or its frame rate.

pub(super) struct Thresholds {
    /// A body counts as no narrower than what it walks in this time, since a point needs room too.
    pub least_body_seconds: f64,
    /// With no stopping distance, one that stops this near its goal has arrived.
    pub arrival: f64,
    /// A goal is on an agent's own floor within this share of its height, and this much more for each
    /// length in plan, as on a stair.
    pub same_floor: f64,
    pub stair_slope: f64,
    /// A goal that is more than this many times an agent's height above the mesh is on a floor that the mesh lacks.
    pub goal_lift: f64,
    /// A fall is deeper than this, and steeper than this slope.
    pub fall: f64,
    pub fall_slope: f64,
    /// A link takes an agent that comes this near its end.
    pub link_reach: f64,
    /// A crowd of n at one goal parks up to this far further out for each root of n.
    pub crowd_spread: f64,
    /// A goal that changes at least this often, by steps that could be walked, is one that moves.
    pub goal_update_seconds: f64,
    /// Anyone can walk this far in a second.
    pub walking_pace: f64,
    /// A game may have no goal for this long while it asks for a new path.
    pub repath_seconds: f64,
    /// One that stays within this range gets nowhere, however it is shoved about.
    pub stall_range: f64,
    /// One that searches for a way past something stays within this range.
    pub restless_range: f64,
    /// A shorter stall is a pause.
    pub stall_seconds: f64,
    /// Below this share of its speed, an agent stands.
    pub standing: f64,
    /// Avoidance keeps agents up to this far behind the one that they wait for.
    pub following: f64,
    /// The cosine of the widest angle off its heading at which something is in an agent's way.
    pub ahead: f64,
    /// Only a collision takes this share of an agent's velocity within `jolt_seconds`.
    pub jolt: f64,
    pub jolt_seconds: f64,
    /// One that presses on a collider creeps or shakes by more than this in a second.
    pub tremor: f64,
    /// A body that hits something turns by an angle of at most this cosine, and slides at most this far.
    pub sharp_turn: f64,
    pub longest_slide: f64,
    /// The cosine of the widest angle at which a wall can be what turned it.
    pub facing: f64,
    /// A collider may be this many times as large as the radius that a game states, or as a guessed one.
    pub collider: [f64; 2],
    /// Agents that hold each other up for less than this, and then make progress, are only crowding.
    pub lasting_seconds: f64,
    /// Any crowd has a hitch now and then. A lone stop, or a lone turn back, that costs less than this may be chance.
    pub hitch_seconds: [f64; 2],
    /// It takes this many trips without one to show that it is rare.
    pub hitch_trips: usize,
    /// What does no harm in this many places is a habit of the game. So is the same, up to this many times as far.
    pub habit_places: usize,
    pub habit_margin: f64,
    /// An agent can work or fight from as far away as it walks in this time.
    pub range_seconds: f64,
    /// Steps along the axes make a way up to 1.41 times as long, so this much is a long route...
    pub long_route: f64,
    /// ...and so is this much, if a wall lies between the two ways.
    pub long_way_round: f64,
    /// A detour that adds less is not worth a finding.
    pub least_detour: f64,
    /// A wider passage is open floor.
    pub widest_door: f64,
    /// A wait that ends at a door no wider than this is charged to the door.
    pub narrow_door: f64,
    /// Below this share of its speed an agent is held up. It stays so until it has gone `queue_gap` freely.
    pub queueing_pace: f64,
    pub queue_gap: f64,
    /// A shorter hold-up is only jostling.
    pub least_wait_seconds: f64,
    /// One that goes this far back along its own track has turned back.
    pub turn_back: f64,
    /// A turn whose two legs are further apart than this is only a bend.
    pub widest_turn: f64,
    /// After a new order, momentum can carry an agent the old way for this long.
    pub turning_seconds: f64,
    /// One that goes this many times as fast as it walks is thrown, or dashes.
    pub burst: f64,
    /// A jump is longer than this, and than this many times the steps before and after it.
    pub jump: f64,
    pub jump_steps: f64,
    /// A crowd at its goal has had time to settle after this long.
    pub settling_seconds: f64,
    /// One that still moves at the first of these shares of its speed may not have, and at the second has not.
    pub milling: [f64; 2],
    /// In a queue everyone still gets there, so a fault ranks as if it cost this many times as much...
    pub fault_weight: f64,
    /// ...and this long besides.
    pub fault_seconds: f64,
    /// A pile of this many is a crowd, whose cause the jam finder knows better.
    pub press: usize,
    /// Faults of one cause that are this near each other are one finding.
    pub one_place: f64,
}

pub(super) const THRESHOLDS: Thresholds = Thresholds {
    least_body_seconds: 0.12,
    arrival: 3.0,
    same_floor: 0.8,
    stair_slope: 0.5,
    goal_lift: 1.25,
    fall: 1.5,
    fall_slope: 1.3,
    link_reach: 3.0,
    crowd_spread: 1.5,
    goal_update_seconds: 1.1,
    walking_pace: 3.0,
    repath_seconds: 0.4,
    stall_range: 1.5,
    restless_range: 5.0,
    stall_seconds: 2.0,
    standing: 0.2,
    following: 2.5,
    ahead: 0.4,
    jolt: 0.45,
    jolt_seconds: 0.066,
    tremor: 0.02,
    sharp_turn: 0.7,
    longest_slide: 3.0,
    facing: 0.9,
    collider: [2.2, 4.0],
    lasting_seconds: 8.0,
    hitch_seconds: [3.0, 2.0],
    hitch_trips: 10,
    habit_places: 3,
    habit_margin: 1.5,
    range_seconds: 10.0,
    long_route: 1.5,
    long_way_round: 1.3,
    least_detour: 6.0,
    widest_door: 8.0,
    narrow_door: 4.0,
    queueing_pace: 0.6,
    queue_gap: 5.0,
    least_wait_seconds: 0.5,
    turn_back: 1.25,
    widest_turn: 6.0,
    turning_seconds: 1.2,
    burst: 2.0,
    jump: 2.5,
    jump_steps: 3.0,
    settling_seconds: 6.0,
    milling: [0.01, 0.04],
    fault_weight: 3.0,
    fault_seconds: 30.0,
    press: 15,
    one_place: 4.0,
};
