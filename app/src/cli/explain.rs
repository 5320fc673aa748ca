use glam::Vec2;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::Tick;
use jamscope_engine::models::grid::{Candidate, DetourNode, GridExplanation, Rule};
use jamscope_engine::models::horde::{HordeExplanation, Stage};
use jamscope_engine::models::navmesh::NavmeshExplanation;
use jamscope_engine::models::routing::{ExitRoute, Gap};
use jamscope_engine::recording::Details;
use jamscope_engine::run::Explanation;
use jamscope_engine::sim::{AgentId, AgentView, CurrentGoal, GoalKind, Simulation, Status};
use serde_json::{Value, json};

use super::Failure;
use super::maze_args::{MazeArgs, absent_agent};
use super::report::{CommandReport, columns, tidy};
use crate::describe;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// Explain the move from this tick to the next
    #[arg(long, value_name = "N")]
    tick: Tick,
    /// The agent's id
    #[arg(long, value_name = "ID")]
    agent: u32,
    #[command(flatten)]
    maze: MazeArgs,
}

pub fn execute(args: &ExplainArgs) -> Result<CommandReport, Failure> {
    let mut run = args.maze.start()?;
    let (agent, end) = (AgentId(args.agent), run.maze().last_recorded_tick().unwrap_or(Tick::MAX));
    while run.tick() < args.tick {
        if run.frame().tally.is_cleared() || run.tick() >= end {
            if run.frame().deaths().iter().any(|death| death.agent == agent) {
                return Err(absent_agent(agent, &run));
            }
            let why = format!("the run is over at tick {}", run.tick());
            return Err(Failure::AbsentAgent { agent, tick: args.tick, why });
        }
        run.step();
    }
    if let Some((seen, recorded)) = run.frame().agent(agent).zip(run.maze().recording()) {
        let report = CommandReport::default().fact("tick", args.tick).fact("agent", args.agent);
        return Ok(recorded_report(report, seen, &recorded.details(agent, args.tick)));
    }
    let seen = run.frame().agent(agent).ok_or_else(|| absent_agent(agent, &run))?;
    let (explanation, current_goal) = (run.explain(agent), run.current_goal(agent));
    let why = describe::reasons(seen, explanation.as_ref(), current_goal.as_ref());
    let report = (CommandReport::default().fact("tick", args.tick).fact("agent", args.agent))
        .field("why", why.as_str())
        .field("errand", json!(current_goal.as_ref().map(errand_json)))
        .paragraph(why);
    let Some(explanation) = explanation else { return Ok(observed_report(report, seen)) };
    Ok(match &explanation {
        Explanation::Grid(decision) => grid_report(report, decision),
        Explanation::Horde(motion) => with_routes(horde_report(report, motion), &explanation),
        Explanation::Navmesh(navigation) => {
            with_routes(navmesh_report(report, navigation), &explanation)
        }
    })
}

fn with_routes(report: CommandReport, explanation: &Explanation) -> CommandReport {
    let route = |route: &ExitRoute| {
        json!({
            "length": tidy(route.length),
            "seconds": route.seconds.map(tidy),
            "crowded_at": route.crowded_at.map(pair),
            "points": route.points.iter().map(|point| point.to_array().map(tidy)).collect::<Vec<_>>(),
        })
    };
    let gap = |gap: &Gap| json!({"x": gap.cell.x, "y": gap.cell.y, "width": tidy(gap.width)});
    let choice = explanation.choice();
    report
        .field("route", json!(choice.map(|choice| route(&choice.chosen))))
        .field(
            "rejected_route",
            json!(choice.and_then(|choice| choice.rejected.as_ref()).map(route)),
        )
        .field("gap", json!(explanation.gap().map(gap)))
}

fn errand_json(current_goal: &CurrentGoal) -> Value {
    let (heading, at, number) = match current_goal.heading {
        GoalKind::Checkpoint(number, at) => ("checkpoint", Some(at), Some(number)),
        GoalKind::Target(at) => ("target", Some(at), None),
        _ => ("exit", None, None),
    };
    json!({
        "heading": heading, "at": at.map(pair), "checkpoint": number,
        "link": current_goal.link.map(|link| [link.from, link.to].map(pair)),
        "cost": current_goal.cost.map(tidy), "cost_of_shortest": current_goal.cost_of_shortest.map(tidy),
        "ground_speed": tidy(current_goal.ground_speed), "health": current_goal.health.map(|[left, _]| tidy(left)),
        "squeezes_past": current_goal.squeezes_past.map(|other| other.0),
    })
}

/// Of an agent that decides nothing: it is recorded, or on a link.
fn observed_report(report: CommandReport, agent: &AgentView) -> CommandReport {
    report
        .fact("x", agent.position[0])
        .fact("y", agent.position[1])
        .fact("rule", rule(agent.status))
        .fact("progress", agent.progress)
        .fact("blocker", agent.blocker.map(|blocker| blocker.0))
        .field("candidates", json!([]))
        .field("detour_tree", json!([]))
}

fn recorded_report(report: CommandReport, agent: &AgentView, details: &Details) -> CommandReport {
    observed_report(report, agent)
        .fact("group", details.group.as_deref())
        .fact("radius", tidy(agent.radius))
        .fact("goal", json!(details.goal))
        .fact("state", details.state.as_deref())
}

fn grid_report(report: CommandReport, explanation: &GridExplanation) -> CommandReport {
    report
        .row("cell", explanation.cell)
        .field("x", explanation.cell.x)
        .field("y", explanation.cell.y)
        .fact("distance", explanation.distance)
        .fact("congestion", explanation.congestion)
        .fact("stalled_for", explanation.stalled_for)
        .fact("rule", explanation.rule.name())
        .fact("blocker", explanation.blocker.map(|blocker| blocker.0))
        .field("candidates", explanation.candidates.iter().map(candidate_json).collect::<Value>())
        .field("detour_tree", explanation.detour_tree.iter().map(node_json).collect::<Value>())
        .field("path", explanation.path.iter().copied().map(pair).collect::<Value>())
        .paragraph(candidate_table(explanation))
}

/// The grid's name for what a disc does.
fn rule(status: Status) -> &'static str {
    let rule = match status {
        Status::Parked => return "at_target",
        Status::Oscillating => return "oscillate",
        Status::Circling => return "circle",
        Status::OnLink => return "link",
        Status::Stalled => Rule::Stall,
        Status::Detouring => Rule::SideStep,
        Status::Unreachable => Rule::Unreachable,
        Status::Frozen => Rule::Frozen,
        Status::Leaving => Rule::Exit,
        _ => Rule::Progress,
    };
    rule.name()
}

fn navmesh_report(report: CommandReport, explanation: &NavmeshExplanation) -> CommandReport {
    let own = explanation.path.as_ref();
    let path = own.and_then(|own| own.path.as_deref()).filter(|_| explanation.remaining.is_some());
    let (target, paths) = (own.and_then(|own| own.target), || path.into_iter());
    report
        .fact("x", tidy(explanation.position[0]))
        .fact("y", tidy(explanation.position[1]))
        .fact("rule", rule(explanation.status))
        .fact("progress", tidy(explanation.progress))
        .fact("distance", explanation.remaining.map(tidy))
        .fact("blocker", explanation.passes.or(explanation.leader).map(|blocker| blocker.0))
        .fact("polygon", explanation.polygon.map(|polygon| polygon.0))
        .fact("path_status", own.map(|own| own.status.name()))
        .fact("reason", explanation.failure.map(|failure| failure.name()))
        .fact("invalidation", explanation.invalidation.map(|why| why.name()))
        .fact("requests", explanation.requests)
        .fact("found_at", explanation.found_at)
        .fact("target", json!(target.map(|target| target.at)))
        .fact("heading", target.and_then(|target| target.heading))
        .fact("next_waypoint", path.and(own).map(|own| own.next))
        .field("waypoints", json!(paths().flat_map(|path| path.waypoints()).collect::<Vec<_>>()))
        .field("raw_path", json!(paths().flat_map(|path| path.raw()).collect::<Vec<_>>()))
        .field(
            "corridor",
            paths().flat_map(|path| path.corridor()).map(|polygon| polygon.0).collect::<Value>(),
        )
        .field("searched", explanation.searched.iter().map(|polygon| polygon.0).collect::<Value>())
        .field("candidates", json!([]))
        .field("detour_tree", json!([]))
        .paragraph(
            paths()
                .flat_map(|path| path.waypoints())
                .map(describe::point)
                .collect::<Vec<_>>()
                .join("\n"),
        )
}

fn horde_report(report: CommandReport, explanation: &HordeExplanation) -> CommandReport {
    let stages = || explanation.stages.iter().copied();
    let stage_json = |(stage, Vec2 { x: dx, y: dy }): (Stage, Vec2)| json!({ "stage": stage.name(), "dx": tidy(dx), "dy": tidy(dy) });
    let stage_row = |(stage, Vec2 { x: dx, y: dy }): (Stage, Vec2)| {
        [describe::stage(stage), describe::signed(dx), describe::signed(dy)]
    };
    let table: Vec<_> = [["stage", "dx", "dy"].map(String::from)]
        .into_iter()
        .chain(stages().map(stage_row))
        .collect();
    report
        .fact("x", tidy(explanation.position[0]))
        .fact("y", tidy(explanation.position[1]))
        .fact("rule", rule(explanation.status))
        .fact("progress", tidy(explanation.progress))
        .fact("distance", explanation.cost.map(tidy))
        .fact("wall_distance", tidy(explanation.wall_distance))
        .fact("pressure", tidy(explanation.pressure))
        .fact("blocker", explanation.passes.or(explanation.leader).map(|blocker| blocker.0))
        .fact("squeeze", tidy(explanation.squeeze))
        .fact("substeps", explanation.substeps)
        .field("stages", stages().map(stage_json).collect::<Value>())
        .field("candidates", json!([]))
        .field("detour_tree", json!([]))
        .paragraph(columns(&table))
}

fn pair(cell: Cell) -> Value {
    json!([cell.x, cell.y])
}

fn candidate_json(candidate: &Candidate) -> Value {
    json!({
        "direction": candidate.direction.name(),
        "x": candidate.cell.x,
        "y": candidate.cell.y,
        "distance": candidate.distance,
        "congestion": candidate.congestion,
        "order": candidate.direction as u8,
        "verdict": candidate.verdict.name(),
        "holder": candidate.verdict.holder().map(|holder| holder.0),
        "chosen": candidate.chosen,
    })
}

fn node_json(node: &DetourNode) -> Value {
    json!({ "x": node.cell.x, "y": node.cell.y, "depth": node.depth, "parent": node.parent.map(pair) })
}

fn candidate_table(explanation: &GridExplanation) -> String {
    if explanation.candidates.is_empty() {
        return String::new();
    }
    let header = ["side", "cell", "distance", "congestion", "order", "verdict"].map(String::from);
    let rows = explanation.candidates.iter().map(|candidate| {
        let holder = candidate.verdict.holder().map_or(String::new(), |id| format!(" {id}"));
        [
            candidate.direction.name().to_owned(),
            candidate.cell.to_string(),
            describe::or_dash(candidate.distance),
            candidate.congestion.to_string(),
            (candidate.direction as u8).to_string(),
            format!("{}{holder}", describe::verdict(candidate, explanation)),
        ]
    });
    columns(&std::iter::once(header).chain(rows).collect::<Vec<_>>())
}
