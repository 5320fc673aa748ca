"""Writes a run as a game would: in its own units, with its own names, and with only some of the columns."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from game import Game, Stage, State
from geometry import Point

# In the order of `State`.
VOCABULARIES = [
    ["idle", "move", "patrol", "look", "chase", "attack", "work"],
    ["Idle", "Walking", "Patrolling", "LookAround", "Chasing", "Attacking", "Working"],
    ["UNIT.IDLE", "UNIT.WALKING", "UNIT.PATROL", "UNIT.WAITING", "COMBAT.APPROACH", "COMBAT.ATTACK", "UNIT.GATHERING"],
    ["state_wait", "state_goto", "state_patrol", "state_guard", "state_pursue", "state_shoot", "state_build"],
    ["rest", "run", "walk", "wait", "follow", "fight", "harvest"],
]
UNITS_PER_METRE = [1, 1, 16, 32, 64, 100]


class Detail(Enum):
    STATES = auto()
    GOALS = auto()
    POSITIONS = auto()


@dataclass(frozen=True)
class Style:
    detail: Detail
    scale: float
    offset: Point
    has_radius: bool
    has_paths: bool
    vocabulary: list[str]
    seed: float

    @staticmethod
    def choose(random: Random, detail: Detail) -> "Style":
        is_rich = detail is not Detail.POSITIONS
        return Style(
            detail,
            scale=random.choice(UNITS_PER_METRE),
            offset=complex(random.uniform(-150, 150), random.uniform(-150, 150)),
            has_radius=is_rich and random.random() < 0.8,
            has_paths=is_rich and random.random() < 0.4,
            vocabulary=random.choice(VOCABULARIES),
            seed=random.random(),
        )

    def place(self, point: Point) -> Point:
        return (point + self.offset) * self.scale

    def cells(self, *points: Point) -> str:
        return ",".join(f"{point.real:.3f},{point.imag:.3f}" for point in map(self.place, points))


def write(game: Game, stage: Stage, style: Style) -> str:
    has_goals, has_states = style.detail is not Detail.POSITIONS, style.detail is Detail.STATES
    names = dict(zip(State, style.vocabulary))
    # The victims are made first, which their ids and their order must not give away.
    ids = Random(style.seed).sample(range(1, 500), len(game.units))
    frames = [[] for _ in range(max(len(unit.track) for unit in game.units))]
    for number, unit in sorted(zip(ids, game.units)):
        for sample in unit.track:
            row = f"{sample.frame},{number},{style.cells(sample.position)}"
            if style.has_radius:
                row += f",{unit.radius * style.scale:.3f}"
            if has_goals:
                row += ",," if sample.goal is None else f",{style.cells(sample.goal)}"
            if has_states:
                row += f",{names[sample.state]}"
            frames[sample.frame].append(row)
            if style.has_paths and sample.path:
                frames[sample.frame].append(f"#@path,{number},{style.cells(*sample.path)}")

    lines = ["tick,id,x,y" + ",radius" * style.has_radius + ",goal_x,goal_y" * has_goals + ",state" * has_states]
    lines += [f"# fps: {game.fps}", f"#@cell,{2 * game.radius * style.scale:.3f}"]
    lines += [f"#@wall,{style.cells(*wall)}" for wall in stage.sent]
    return "\n".join(lines + [row for frame in frames for row in frame]) + "\n"
