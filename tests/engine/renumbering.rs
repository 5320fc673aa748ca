//! What names an agent stays with that agent.

use jamscope_engine::diagnosis::Breakpoint;
use jamscope_engine::generate::scatter;
use jamscope_engine::geometry::{Cell, Size};
use jamscope_engine::maze::{Change, Edit, GroupId, Maze, Occupant, Spawner, Target, Tile, Wave};
use jamscope_engine::run::Run;
use jamscope_engine::sim::{AgentId, Simulation};
use jamscope_formats::Format;

const AGENT: Occupant = Occupant::Agent(GroupId::FIRST);

/// It names the starter at (4, 2), and the third agent of the spawner at (0, 4).
fn maze() -> Maze {
    let mut maze =
        Format::Text.parse(".c......F\n........E\n..b.b...E\n........E\nS.......E").unwrap();
    for id in [2, 5] {
        maze.add_edit(Edit::new(0, Change::Target(id, Target::new([id.into(), 0.5], None))))
            .unwrap();
        maze.annotations_mut().add_breakpoint(Breakpoint::Waited(Some(AgentId(id)), id)).unwrap();
    }
    maze
}

/// The tick and cell at which a run first has each agent that the edits name.
fn entrances(maze: &Maze) -> Vec<(u32, Cell)> {
    let named = maze.edits().iter().map(|edit| AgentId(edit.change.agent().unwrap()));
    let watched = maze.annotations().breakpoints().iter().map(|breakpoint| match breakpoint {
        Breakpoint::Waited(id, _) => id.unwrap(),
        _ => unreachable!(),
    });
    assert!(named.clone().eq(watched));
    let entrance = |id| {
        let mut run = Run::new(maze.clone()).unwrap();
        while run.frame().agent(id).is_none() && run.tick() < 100 {
            run.step();
        }
        (run.tick(), run.frame().agent(id).unwrap().cell())
    };
    named.map(entrance).collect()
}

#[test]
fn edits_and_breakpoints_follow_their_agents_through_every_change() {
    let [starter, spawned] = [(0, Cell::new(4, 2)), (8, Cell::new(0, 4))];
    let second_spawner = |maze: &mut Maze| {
        maze.add_spawner(Spawner::new(Cell::new(0, 3), vec![Wave::default()])).unwrap()
    };
    type Case<'a> = (fn(&mut Maze), &'a [(u32, Cell)]);
    let cases: [Case; 12] = [
        (|_| (), &[starter, spawned]),
        (|maze| maze.add_agent(Cell::new(3, 0), AGENT).unwrap(), &[starter, spawned]),
        (|maze| maze.add_agent(Cell::new(6, 3), AGENT).unwrap(), &[starter, spawned]),
        (|maze| scatter(maze, GroupId::FIRST, 3).unwrap(), &[starter, spawned]),
        (|maze| maze.paint([Cell::new(2, 2)], Tile::Wall), &[starter, spawned]),
        (|maze| maze.remove_group(GroupId(1)).unwrap(), &[starter, spawned]),
        (second_spawner, &[starter, spawned]),
        (
            |maze| maze.replace_agent(Cell::new(4, 2), Cell::new(0, 0), AGENT).unwrap(),
            &[(0, Cell::new(0, 0)), spawned],
        ),
        (
            |maze| {
                maze.replace_spawner(
                    Cell::new(0, 4),
                    Spawner::new(Cell::new(0, 3), vec![Wave::default()]),
                )
                .unwrap()
            },
            &[starter, (8, Cell::new(0, 3))],
        ),
        (|maze| _ = maze.remove_agent(Cell::new(4, 2)), &[spawned]),
        (Maze::clear_agents, &[spawned]),
        (|maze| maze.resize(Size::new(9, 4).unwrap()).unwrap(), &[starter]),
    ];
    for (index, (change, expected)) in cases.into_iter().enumerate() {
        let mut maze = maze();
        change(&mut maze);
        assert_eq!(entrances(&maze), expected, "case {index}");
    }
}
