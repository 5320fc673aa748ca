//! A frame in little over a byte an agent.
//!
//! Positions are whole numbers of a quantum. A key sketch holds each agent's in full, and the others a byte:
//! three bits for the step along each axis, and two for the status. What does not fit is listed after those.

use crate::maze::{GroupId, Maze, Model};
use crate::models::grid::DRAWN_RADIUS;
use crate::sim::{AgentId, AgentView, Status};

/// A step is from minus this many quanta to as many.
const LONGEST_STEP: i32 = 3;
/// So many steps add up within a byte.
pub(super) const LONGEST_CHAIN: u32 = 32;
/// A status's code is its place here. The first three fit in a step's byte, and the code after the last
/// is for an agent that is not there.
const STATUSES: [Status; 8] = [
    Status::Moving,
    Status::Stalled,
    Status::Detouring,
    Status::Unreachable,
    Status::Frozen,
    Status::Leaving,
    Status::Parked,
    Status::OnLink,
];
const RARE: u8 = 3;
const ABSENT: u8 = STATUSES.len() as u8;
const STANDING: u8 = (LONGEST_STEP << 3 | LONGEST_STEP) as u8;
const MARK_BYTES: usize = 11;

#[derive(Clone, Copy)]
struct SketchedAgent {
    at: [i32; 2],
    group: u16,
    /// The status that the agent has whenever its byte says [`RARE`].
    rare: u8,
}

impl SketchedAgent {
    const NOBODY: Self = Self { at: [0; 2], group: 0, rare: ABSENT };

    #[inline]
    fn write(self, out: &mut Vec<u8>) {
        let ([a, b, c, d], [e, f, g, h], [i, j]) =
            (self.at[0].to_le_bytes(), self.at[1].to_le_bytes(), self.group.to_le_bytes());
        out.extend([a, b, c, d, e, f, g, h, i, j, self.rare]);
    }

    #[inline]
    fn read(&[a, b, c, d, e, f, g, h, i, j, rare]: &[u8; MARK_BYTES]) -> Self {
        Self {
            at: [[a, b, c, d], [e, f, g, h]].map(i32::from_le_bytes),
            group: u16::from_le_bytes([i, j]),
            rare,
        }
    }
}

/// In cells. The grid's positions are exact in it.
pub(super) fn quantum(maze: &Maze) -> f32 {
    if maze.settings().model == Model::Grid {
        0.5
    } else {
        (maze.usual_step() / 2.0).clamp(1.0 / 64.0, 0.25)
    }
}

/// Knows where the reader takes each agent to be.
pub(super) struct Encoder {
    per_cell: f32,
    marks: Vec<SketchedAgent>,
    exceptions: Vec<u8>,
}

impl Encoder {
    pub fn new(maze: &Maze) -> Self {
        Self {
            per_cell: quantum(maze).recip(),
            marks: vec![SketchedAgent::NOBODY; maze.total_agents()],
            exceptions: Vec::new(),
        }
    }

    /// A byte for each id, and then each one's mark in a key, or else the exceptions.
    pub fn encode(&mut self, agents: &[AgentView], is_key: bool, out: &mut Vec<u8>) {
        out.clear();
        self.exceptions.clear();
        let mut agents = agents.iter().peekable();
        for (id, known) in (0u32..).zip(&mut self.marks) {
            let (mut now, mut status) = (*known, ABSENT);
            if let Some(agent) = agents.next_if(|agent| agent.id.0 == id) {
                // The margin's positions are below 0, where a cast would round the other way.
                now.at = agent
                    .position
                    .to_array()
                    .map(|value| (value * self.per_cell + 4096.5) as i32 - 4096);
                status = STATUSES.iter().position(|&own| own == agent.status).unwrap_or(0) as u8;
                now.group = agent.group.0;
            }
            now.rare = if status >= RARE { status } else { known.rare };
            let step = [0, 1].map(|axis| now.at[axis].wrapping_sub(known.at[axis]));
            let [x, y] = step.map(|step| step.wrapping_add(LONGEST_STEP) as u32);
            let is_usual = x.max(y) <= 2 * LONGEST_STEP as u32
                && (now.group, now.rare) == (known.group, known.rare);
            out.push(
                status.min(RARE) << 6
                    | if is_usual && !is_key { (y << 3 | x) as u8 } else { STANDING },
            );
            if is_key {
                now.write(&mut self.exceptions);
            } else if !is_usual {
                self.exceptions.extend(id.to_le_bytes());
                SketchedAgent { at: step, ..now }.write(&mut self.exceptions);
            }
            *known = now;
        }
        out.extend(&self.exceptions);
    }
}

/// Adds up a key sketch and those after it. It keeps its buffers from one chain to the next.
#[derive(Default)]
pub(super) struct Decoder {
    marks: Vec<SketchedAgent>,
    steps: [Vec<u8>; 2],
    latest: Vec<u8>,
    length: i32,
}

impl Decoder {
    pub fn start(&mut self, key: &[u8], count: usize) {
        self.marks.clear();
        self.marks.extend(key[count..].as_chunks().0.iter().map(SketchedAgent::read));
        for steps in &mut self.steps {
            steps.clear();
            steps.resize(count, 0);
        }
        key[..count].clone_into(&mut self.latest);
        self.length = 0;
    }

    pub fn add(&mut self, sketch: &[u8]) {
        let (bytes, exceptions) = sketch.split_at(self.marks.len());
        let [xs, ys] = &mut self.steps;
        for (((x, y), latest), &byte) in xs.iter_mut().zip(ys).zip(&mut self.latest).zip(bytes) {
            (*x, *y, *latest) = (x.wrapping_add(byte & 7), y.wrapping_add(byte >> 3 & 7), byte);
        }
        for &[a, b, c, d, ref mark @ ..] in exceptions.as_chunks::<{ 4 + MARK_BYTES }>().0 {
            let (known, new) = (
                &mut self.marks[u32::from_le_bytes([a, b, c, d]) as usize],
                SketchedAgent::read(mark),
            );
            *known = SketchedAgent {
                at: [0, 1].map(|axis| known.at[axis].wrapping_add(new.at[axis])),
                ..new
            };
        }
        self.length += 1;
    }

    pub fn agents(&self, maze: &Maze, agents: &mut Vec<AgentView>) {
        let (quantum, is_grid) = (quantum(maze), maze.settings().model == Model::Grid);
        let radius = |group| if is_grid { DRAWN_RADIUS } else { maze.radius_of(group) as f32 };
        let (radii, [xs, ys]) = (Vec::from_iter(maze.groups().iter().map(radius)), &self.steps);
        agents.clear();
        agents.reserve(self.marks.len());
        for ((((id, mark), &byte), &x), &y) in
            (0..).zip(&self.marks).zip(&self.latest).zip(xs).zip(ys)
        {
            let Some(&status) =
                STATUSES.get(usize::from(if byte >> 6 == RARE { mark.rare } else { byte >> 6 }))
            else {
                continue;
            };
            let position = [(mark.at[0], x), (mark.at[1], y)].map(|(at, steps)| {
                (at + i32::from(steps) - LONGEST_STEP * self.length) as f32 * quantum
            });
            let (radius, progress) = (
                radii.get(usize::from(mark.group)).copied().unwrap_or(0.0),
                f32::from(status == Status::Moving),
            );
            agents.push(AgentView {
                id: AgentId(id),
                group: GroupId(mark.group),
                position: position.into(),
                next: position.into(),
                radius,
                status,
                progress,
                blocker: None,
            });
        }
    }
}
