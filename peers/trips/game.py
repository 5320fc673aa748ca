"""A small game that runs on either engine: it gives the orders, and the engine moves the units."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from engines import Engine, Link
from geometry import Point, Polygon, length

# A unit's behaviour. It is resumed once a frame.
Script = Iterator[None]


class State(Enum):
    IDLE = auto()
    MOVE = auto()
    PATROL = auto()
    LOOK = auto()
    CHASE = auto()
    ATTACK = auto()
    WORK = auto()


@dataclass(frozen=True)
class Sample:
    frame: int
    position: Point
    goal: Point | None
    state: State
    path: list[Point] | None


@dataclass
class Trip:
    start: float
    # How long the engine's own path takes at full speed.
    planned: float
    end: float | None = None


@dataclass
class Stage:
    """The three accounts of a level. They agree unless a fault parts them."""

    outline: Polygon
    sent: list[Polygon]
    baked: list[Polygon]
    solid: list[Polygon]
    is_hollow: bool = False


@dataclass(eq=False)
class Unit:
    game: "Game"
    number: int
    position: Point
    radius: float
    speed: float
    script: Script = field(default_factory=lambda: iter(()))
    goal: Point | None = None
    state: State = State.IDLE
    is_present: bool = True
    new_path: list[Point] | None = None
    trips: list[Trip] = field(default_factory=list)
    track: list[Sample] = field(default_factory=list)

    def steer(self, target: Point) -> None:
        self.new_path = self.game.link.ask("go", self.number, target)

    def set_off(self, goal: Point, state: State = State.MOVE) -> None:
        self.goal, self.state = goal, state
        self.steer(goal)
        self.trips.append(Trip(self.game.time, length(self.new_path) / self.speed))

    def halt(self, state: State = State.IDLE) -> None:
        self.game.link.tell("stop", self.number)
        self.state = state

    def arrive(self) -> None:
        self.trips[-1].end = self.game.time
        self.halt()
        if not self.game.keeps_goals:
            self.goal = None

    def leave(self) -> None:
        self.game.link.tell("remove", self.number)
        self.is_present = False

    def is_at(self, point: Point) -> bool:
        return abs(self.position - point) <= self.game.reach * self.radius


@dataclass
class Game:
    link: Link
    radius: float
    speed: float
    fps: int
    seconds: float
    avoids: bool
    # The stopping distance, in radii.
    reach: float
    # Whether a goal stays set after it is reached.
    keeps_goals: bool
    units: list[Unit] = field(default_factory=list)
    time: float = 0

    def add(self, position: Point, size: float = 1, pace: float = 1) -> Unit:
        self.units.append(Unit(self, len(self.units), position, self.radius * size, self.speed * pace))
        return self.units[-1]

    def play(self, stage: Stage) -> None:
        # A game that records few frames still steers at least 30 times a second.
        steps = math.ceil(30 / self.fps)
        self.load(stage, self.fps * steps)
        for frame in range(round(self.seconds * self.fps)):
            self.time = frame / self.fps
            for unit in self.units:
                next(unit.script, None)
                if unit.is_present:
                    unit.track.append(Sample(frame, unit.position, unit.goal, unit.state, unit.new_path))
                unit.new_path = None
            for unit, position in zip(self.units, self.link.ask("step", steps)):
                unit.position = position

    def load(self, stage: Stage, rate: int) -> None:
        is_godot = self.link.engine is Engine.GODOT
        self.link.tell("floor", *stage.outline)
        for polygon in stage.baked:
            self.link.tell("bake", *polygon)
        for polygon in stage.solid:
            # DetourCrowd's agents cannot leave the mesh, so it needs only the colliders that the mesh lacks.
            if is_godot or polygon not in stage.baked:
                self.link.tell("hollow" if is_godot and stage.is_hollow else "solid", *polygon)
        # Godot's bodies catch on corners unless the mesh leaves them a margin.
        self.link.tell("build", self.radius * (1.25 if is_godot else 1), rate, int(self.avoids))
        # Godot takes a few steps to put a new mesh on its map, and to change its rate.
        self.link.ask("step", 12)
        for unit in self.units:
            self.link.tell("add", unit.position, unit.radius, unit.speed)
