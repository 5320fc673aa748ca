//! What to change in a game, for each cause of a finding.

use jamscope_engine::diagnosis::{Cause, Evidence, Habit, Jam, JamKind, Stop};

use super::{Terms, engines};

pub fn advice(jam: &Jam, terms: &Terms) -> String {
    if let Evidence::Habit { habit, .. } = jam.evidence {
        return match habit {
            Habit::StopsShort => "Send each agent's state or stopping distance, so that Jamscope can tell a fault from an arrival.",
            Habit::Pauses => "Send each agent's state, so that Jamscope can tell a fault from a wait.",
            Habit::Drops => "Send the navmesh and each agent's goal, so that Jamscope can tell a fall from a shortcut.",
        }
        .into();
    }
    let mut advice = for_any_engine(jam, terms).to_owned();
    if let Some(engine) = terms.engine()
        && let Some(settings) = engines::settings(jam, terms, engine)
    {
        advice += &format!(" In {}, look at {settings}.", engine.name());
    }
    if let Some(state) = terms.unknown_state(jam).filter(|_| jam.kind == JamKind::Stuck) {
        advice += &format!(
            " If it may stand in the state `{state}`, say so in the inspector or with --resting."
        );
    }
    advice
}

fn for_any_engine(jam: &Jam, terms: &Terms) -> &'static str {
    use Cause::*;
    use JamKind::*;
    let stop = if let Evidence::Halt { stop, .. } = jam.evidence { Some(stop) } else { None };
    match (jam.kind, jam.cause) {
        _ if jam.is_at_new_wall() => {
            "Update the navmesh or grid when this wall appears, and give new paths to the agents that are on their way."
        }
        _ if matches!(jam.evidence, Evidence::Flicker { .. }) => {
            "Leave a margin between the distance at which it changes its mind and the one at which it changes back, or make it wait before it does."
        }
        _ if jam.has_tunnelled() => {
            "Its step is longer than the wall is thick. Test the whole step for collisions, and not only its end."
        }
        (Fall, Floor) => {
            "The navmesh has floor here. Check that the floor has a collider, on a layer that the agent collides with."
        }
        (Oscillation, Link) => {
            "Do not find a new path for an agent while it is on a link, since that sends it back to the start."
        }
        (Fall, SpawnedInside) => "Move the spawn point to just above the floor.",
        (Unreachable, Link) => "Make the link lead both ways, or turn it round.",
        (_, Break) if terms.is_between_storeys(jam) => {
            "Add a stair, a ramp or a link between the floors. If there is one, check that the navmesh covers it."
        }
        (Fall | Stuck, Link) => {
            "A link only joins the path. Check the code that makes the agent jump, climb or ride along it, and that it gets no new path meanwhile."
        }
        (_, NeverStarted) if matches!(jam.evidence, Evidence::Rise { .. }) => {
            "From that height, it may never come near enough to its first waypoint. Put its origin at its feet, or raise its path."
        }
        (_, NeverStarted) => {
            "Check that it gets a path, that it starts on the navmesh, and that nothing has stopped it or set its speed to 0."
        }
        (_, StoppedShort) if stop == Some(Stop::Braked) => {
            "Check whether its path ends here, and whether its stopping distance is too large."
        }
        (_, StoppedShort) if stop == Some(Stop::Faded) => {
            "Check whether avoidance holds it back, because of agents or obstacles further off."
        }
        (_, StoppedShort) if stop == Some(Stop::Halted) => {
            "Check whether its path ends here. If it goes on, look for a collider that the level lacks."
        }
        (_, StoppedShort) => {
            "Its path is probably partial. Look for a cut in the navmesh between here and the goal."
        }
        (_, WrongFloor) => {
            "Measure the distance to the goal with its height, and look for the goal's floor at the goal's own height."
        }
        (Fall, _) => {
            "Keep avoidance and pushes from taking agents off the navmesh here, or add a railing. If the drop is meant, add a link for it."
        }
        (_, Break) if matches!(jam.evidence, Evidence::Rise { .. }) => {
            "Lower the step, bake with a larger climb height, or add a link."
        }
        (_, UnseenCollider) if terms.is_at_stair(jam) => {
            "The navmesh climbs here, but the agent's body does not. Put a ramp over any steps, let the body climb steeper slopes, or bake with a smaller climb height and slope."
        }
        (_, UnseenCollider) if terms.is_on_mesh() => {
            "Look for a collider here that the navmesh lacks, or for a ceiling that is lower than the agent. Remove it, or bake again."
        }
        (_, UnseenCollider) => {
            "Look for a collider here that the navmesh lacks. Remove it, or bake it in."
        }
        (Stuck, Corner { .. }) => {
            "Bake the navmesh for a larger radius, or give the agent a smaller or rounder collider."
        }
        (Stuck, Wall { .. }) => {
            "Check that the navmesh keeps its collider off this wall, and that it gets a new path if it is pushed off its old one."
        }
        (Stuck, Gap { .. }) => {
            "Widen the gap, or bake the navmesh for the collider's real size so that paths avoid it."
        }
        (Stuck, _) => {
            "Check whether it has lost its path. With the level's walls, Jamscope can say more."
        }
        (Unreachable, Gap { .. }) => "Widen the gap, or make the agent smaller.",
        (_, GoalInWall) => "Move the goal to the nearest floor before asking for a path.",
        (_, Break) if terms.is_on_mesh() => {
            "Join the two parts of the navmesh, or add a link. Parts that are baked one by one each keep an agent's radius from their edges."
        }
        (_, Break) => {
            "Open a way through, or check that agents start and are sent on the same side."
        }
        (Unreachable, _) => "Open a way through, or do not send agents there.",
        (_, MissedWay) => {
            "Check that the navmesh covers the short way, and that no cost or layer rules it out."
        }
        (_, TurnedBack) => {
            "Count a waypoint as reached once it is passed, and start a new path from where the agent is now."
        }
        (_, SpawnedInside) => "Move the spawn point to the nearest floor.",
        (_, WalkedThrough) => "Bake this wall into the navmesh, and check its collision layer.",
        (_, WalledIn) => "Move agents out of the way before the wall appears.",
        (WallBreach, _) => "Test against the walls after pushing agents, and not only before.",
        (Teleport, _) => {
            "Look for code that sets its position, such as a snap to the navmesh or to a waypoint."
        }
        (_, SharedGoal) => {
            "Give each its own spot, or let one stop when it touches another that has arrived."
        }
        (Queue, Barricade) => "To change how long it holds, change its health or their attack.",
        (_, Barricade) => "Let planners see the barricade, or leave a way round it.",
        (Blocked, _) | (Queue | LongRoute, Agent(_)) => {
            "Ask idle agents to step aside, or let paths go round them."
        }
        (Deadlock, _) | (_, Crossing) => {
            "Make room for two to pass, or add a rule for who backs off."
        }
        (Oscillation, _) => {
            "Check whether it overshoots a waypoint, flips between two routes, or heads straight for a goal behind a wall."
        }
        (Orbit, _) => {
            "Its turning circle is wider than its arrival radius. Slow it near the point, or accept the point sooner."
        }
        (Overlap, _) => {
            "Check that separation is on, and that it separates agents on the very same point."
        }
        (SlowLeader, _) => "Make room to overtake, or let avoidance steer as well as brake.",
        (_, Door { .. } | Exit { .. }) => "Widen it, or send some of the crowd another way.",
        (_, Corner { .. }) => {
            "Let paths spread out, so that they do not all take one line round the corner."
        }
        (_, Spawner) => "Spawn more slowly, or over a larger area.",
        (_, Link) => "Raise the link's capacity, or add another.",
        (_, Checkpoint) => "Give the checkpoint more room, or let agents pass it from further off.",
        (_, Zone) => "Widen the slow ground, or give it a cost so that some go round.",
        (Queue | LongRoute, _) => "Make more room here, or send some of the crowd another way.",
    }
}
