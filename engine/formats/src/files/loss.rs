use std::fmt;

use jamscope_engine::maze::{Feature, Group, Maze, Number};

/// Something that saving would not keep in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Name,
    Exits,
    ExitRow,
    Agents,
    Spawners,
    Groups,
    Obstacles,
    Edits,
    Gauges,
    Markings,
    Settings,
    Links,
    Recording,
    Comments,
    Breakpoints,
    /// The muted findings.
    Mutes,
    Pinned,
    Mesh,
    Towers,
    Rules,
}

impl Loss {
    pub(crate) const ALL: [Self; 19] = [
        Self::Name,
        Self::Exits,
        Self::ExitRow,
        Self::Agents,
        Self::Spawners,
        Self::Groups,
        Self::Obstacles,
        Self::Edits,
        Self::Gauges,
        Self::Markings,
        Self::Settings,
        Self::Links,
        Self::Recording,
        Self::Breakpoints,
        Self::Mutes,
        Self::Pinned,
        Self::Mesh,
        Self::Towers,
        Self::Rules,
    ];

    fn applies(self, maze: &Maze, kept: &Maze) -> bool {
        let (before, after) = (maze.settings(), kept.settings());
        match self {
            Self::Name => maze.name() != kept.name(),
            Self::Exits => !exits(maze).eq(exits(kept)),
            Self::ExitRow => {
                before.exit_row != after.exit_row && maze.tiles().bottom_openings().next().is_some()
            }
            Self::Agents => !maze.agents().eq(kept.agents()),
            Self::Spawners => !maze.spawners().eq(kept.spawners()),
            Self::Groups => maze.groups_with_ids().any(|(id, group)| {
                let plain = Group::numbered(id);
                (group.name(), group.speed(), group.own_radius())
                    != (plain.name(), plain.speed(), None)
            }),
            Self::Obstacles => maze.obstacles() != kept.obstacles(),
            Self::Markings => {
                maze.has_locks() != kept.has_locks() || !maze.region_names().eq(kept.region_names())
            }
            Self::Links => maze.source().is_some() || maze.underlay().is_some(),
            Self::Recording => maze.recording().is_some(),
            Self::Mutes => !maze.annotations().mutes().is_empty(),
            Self::Breakpoints => !maze.annotations().breakpoints().is_empty(),
            Self::Pinned => maze.annotations().pinned().is_some(),
            Self::Mesh => maze.placed_mesh().is_some(),
            Self::Towers => !maze.towers().is_empty() || maze.is_from_maze_defence(),
            Self::Rules => {
                maze.has_health()
                    || maze.has_attackers()
                    || maze
                        .features()
                        .any(|own| !matches!(own, Feature::Exit(..) | Feature::Tower(_)))
            }
            Self::Comments => false,
            Self::Gauges => maze.annotations().gauges() != kept.annotations().gauges(),
            Self::Edits => maze.edits() != kept.edits(),
            Self::Settings => {
                (before.model, before.planner, before.seed)
                    != (after.model, after.planner, after.seed)
                    || maze.spawn_margin() != kept.spawn_margin()
                    || Number::ALL.iter().any(|&number| before.get(number) != after.get(number))
            }
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gauges => "measuring lines and boxes",
            Self::Markings => "locks and the names of regions",
            Self::Links => "the links to its source and its underlay",
            Self::Recording => "the recording",
            Self::Mutes => "muted findings",
            Self::Breakpoints => "breakpoints",
            Self::Pinned => "the pinned run",
            Self::Towers => "towers, other than as walls",
            Self::Rules => "zones, checkpoints, links, barricades, targets and health",
            Self::Mesh => "the polygons of its navigation mesh",
            Self::Name => "the maze's name",
            Self::Exits => "some or all exits",
            Self::ExitRow => "whether the exit row is on",
            Self::Agents => "some or all agents",
            Self::Spawners => "some or all spawners and waves",
            Self::Groups => "group names, speeds and radii",
            Self::Obstacles => "polygon obstacles",
            Self::Edits => "timed edits",
            Self::Settings => "settings",
            Self::Comments => "the comments that are in the file now",
        })
    }
}

fn exits(maze: &Maze) -> impl Iterator<Item = impl PartialEq + use<>> {
    let groups = maze.groups().iter().enumerate();
    groups.flat_map(|(index, group)| group.exits().map(move |cell| (index, cell)))
}

/// The ways in which `kept` falls short of `maze`.
pub(crate) fn between(maze: &Maze, kept: &Maze) -> Vec<Loss> {
    Loss::ALL.into_iter().filter(|loss| loss.applies(maze, kept)).collect()
}
