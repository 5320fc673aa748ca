"""Turned houses of two or three storeys in DetourCrowd, each with one narrow stair or door."""

import cmath
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

from engines import CACHE, HERE, compiled

Place = tuple[float, float, float]
NAMES = ["stair", "door"]
WIDE = 4.4
# A narrow place counts if widening it saves each agent this many seconds, on average.
LEAST_DELAY = 2
MOST_ATTEMPTS = 10
# The corners of a box by their bits, a face at a time, so that each faces outwards.
FACES = [(2, 6, 7, 3), (0, 1, 5, 4), (0, 4, 6, 2), (1, 3, 7, 5), (0, 2, 3, 1), (4, 5, 7, 6)]


class House:
    """A crowd crosses every floor through a door, to a stair at the far end. Two houses of one seed differ
    only in the width of the narrow place."""

    def __init__(self, seed: str, name: str, is_narrow: bool):
        random = Random(seed)
        self.radius, self.speed = random.uniform(0.28, 0.4), random.uniform(1.5, 3.2)
        self.fps = random.choice([10, 15, 20, 30])
        self.storeys, self.rise = random.choice([2, 2, 3]), random.uniform(3, 4.2)
        self.length, self.depth = random.uniform(28, 34), random.uniform(15, 18)
        self.turn = cmath.rect(1, random.uniform(0, math.tau))
        self.origin = [random.uniform(-150, 150), random.uniform(-20, 20), random.uniform(-150, 150)]
        self.goes_up, self.has_steps = random.random() < 0.7, random.random() < 0.7
        # With one tile the mesh is also an OBJ file, since nothing has to be joined.
        self.tile = random.choice([48, 64, 128, 1000, 1000])
        self.has_goals = random.random() < 0.8
        narrow = (name, random.randrange(self.storeys - (name == "stair")))
        width = [WIDE, 2 * self.radius + random.uniform(0.35, 0.7)][is_narrow]
        self.triangles, self.place = [], None
        self.box(0, -0.2, 0, self.length, 0, self.depth)
        for storey in range(self.storeys):
            for kind, build in (("door", self.partition), ("stair", self.stair)):
                if kind == "door" or storey + 1 < self.storeys:
                    is_it = narrow == (kind, storey)
                    place = build(storey, random.uniform(5.5, self.depth - 5.5), width if is_it else WIDE)
                    self.place = place if is_it else self.place
        count = random.randint(24, 40)
        ends = [self.spots(random, 0, 0, count), self.spots(random, self.storeys - 1, self.storeys % 2, count)]
        self.trips = list(zip(*(ends if self.goes_up else ends[::-1])))
        self.speeds = [self.speed * random.uniform(0.9, 1.1) for _ in self.trips]

    def placed(self, x: float, y: float, z: float) -> Place:
        plan = complex(x, z) * self.turn
        return (plan.real + self.origin[0], y + self.origin[1], plan.imag + self.origin[2])

    def solid(self, corners: list[Place]) -> None:
        for a, b, c, d in FACES:
            self.triangles += [[self.placed(*corners[bits]) for bits in three] for three in ((a, b, c), (a, c, d))]

    def box(self, *ends: float) -> None:
        spans = [sorted(ends[axis::3]) for axis in range(3)]
        self.solid([tuple(spans[axis][bits >> axis & 1] for axis in range(3)) for bits in range(8)])

    def partition(self, storey: int, middle: float, width: float) -> Place:
        x, y = self.length / 2, storey * self.rise
        for side in (0, middle - width / 2), (middle + width / 2, self.depth):
            self.box(x - 0.15, y, side[0], x + 0.15, y + self.rise - 0.2, side[1])
        return self.placed(x, y, middle)

    def stair(self, storey: int, middle: float, width: float) -> Place:
        """It has the floor above, with a hole for itself. The place is the end that the crowd comes to."""
        y, top, run = storey * self.rise, (storey + 1) * self.rise, 1.6 * self.rise
        near, far = middle - width / 2, middle + width / 2
        foot, head = (self.length - 4 - run, self.length - 4) if storey % 2 == 0 else (4 + run, 4)
        steps = math.ceil(self.rise / 0.19)
        if self.has_steps:
            for step in range(steps):
                start, end = (foot + (head - foot) * (step + more) / steps for more in (0, 1))
                self.box(start, y, near, end, y + self.rise * (step + 1) / steps, far)
        else:
            ends = sorted([(foot, y), (head, top)])
            self.solid([(ends[bits & 1][0], ends[bits & 1][1] - 0.2 * (~bits >> 1 & 1), (near, far)[bits >> 2]) for bits in range(8)])
        for side in (near - 0.1, near), (far, far + 0.1):
            self.box(foot, y, side[0], head, top + 1, side[1])
        low, high = sorted([foot, head])
        for x0, z0, x1, z1 in (0, 0, low, self.depth), (high, 0, self.length, self.depth), (low, 0, high, near), (low, far, high, self.depth):
            self.box(x0, top - 0.2, z0, x1, top, z1)
        return self.placed(foot, y, middle) if self.goes_up else self.placed(head, top, middle)

    def spots(self, random: Random, storey: int, half: int, count: int) -> list[Place]:
        """They lie in the half of a floor that has no stair."""
        grid = [(1.5 + 1.7 * x, 1.5 + 1.7 * z) for x in range(6) for z in range(8)]
        return [self.placed(self.length - x if half else x, storey * self.rise, z) for x, z in random.sample(grid, count)]

    def orders(self, stem: Path) -> list[str]:
        lines = [f"triangle {words(*corners)}" for corners in self.triangles]
        return lines + [f"bake {self.radius} {self.tile} {stem}"]

    def run(self, stem: Path) -> list[list[Place]]:
        lines = self.orders(stem) + [f"agent {words(*trip)} {speed}" for trip, speed in zip(self.trips, self.speeds)]
        lines.append(f"run {self.fps} {round(self.fps * (50 + 45 * self.storeys / self.speed))}")
        frames = [list(map(float, line.split())) for line in tell(lines).splitlines()]
        return [list(zip(frame[::3], frame[1::3], frame[2::3])) for frame in frames]

    def arrivals(self, frames: list[list[Place]]) -> list[float]:
        def arrival(agent: int, goal: Place) -> float:
            return next((tick for tick, frame in enumerate(frames) if math.dist(frame[agent], goal) < 1), math.inf)

        return [arrival(agent, goal) / self.fps for agent, (_, goal) in enumerate(self.trips)]

    def recording(self, frames: list[list[Place]]) -> str:
        lines = ["tick,id,x,y,z" + ",goal_x,goal_y,goal_z" * self.has_goals, f"# fps: {self.fps}"]
        for tick, frame in enumerate(frames):
            for agent, (at, (_, goal)) in enumerate(zip(frame, self.trips)):
                lines.append(f"{tick},{agent}," + words(at, *[goal] * self.has_goals).replace(" ", ","))
        return "\n".join(lines) + "\n"


def words(*places: Place) -> str:
    return " ".join(f"{value:.3f}" for place in places for value in place)


def tell(lines: list[str]) -> str:
    program = compiled(HERE / "house.cpp")
    return subprocess.run([program], input="\n".join(lines), check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass
class Case:
    mesh: Path
    recording: Path
    place: Place
    evidence: str
    dropped: int


def make(name: str, seed: int) -> Case | None:
    """A run counts if everyone arrives with and without the narrow place, and it costs them time."""
    CACHE.mkdir(parents=True, exist_ok=True)
    stem = CACHE / f"house-{name}-{seed}"
    for attempt in range(MOST_ATTEMPTS):
        control, house = (House(f"{stem.name} {attempt}", name, is_narrow) for is_narrow in (False, True))
        without = control.arrivals(control.run(stem))
        frames = house.run(stem)
        times = house.arrivals(frames)
        delay = (sum(times) - sum(without)) / len(times)
        if LEAST_DELAY <= delay < math.inf:
            stem.with_suffix(".csv").write_text(house.recording(frames[: round((max(times) + 4) * house.fps)]))
            mesh = stem.with_suffix(".obj" if house.tile == 1000 else ".bin")
            evidence = f"Going {'up' if house.goes_up else 'down'}, {len(times)} agents lose {delay:.1f} s each."
            return Case(mesh, stem.with_suffix(".csv"), house.place, evidence, attempt)
    return None
