"""What every case is built from: a level, a game, and ordinary traffic."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import level
from behaviours import gather, hunt, patrol, wander
from engines import Link
from game import Game, Stage, Unit
from geometry import Point, Polygon
from level import ROOMS, Room


@dataclass
class Plant:
    """A fault that has been set up. `places` is asked after the run, and is given the control's plant."""

    victims: list[Unit]
    places: Callable[["Plant"], list[Point]]


class Scene:
    """Two scenes of one seed are the same until a fault is planted in one of them."""

    def __init__(self, link: Link, seed: str, vault_door: float | None = None):
        """The width of the vault's door is in body widths."""
        self.seed = seed
        self.random = random = Random(seed)
        self.game = Game(
            link,
            radius=random.uniform(0.28, 0.4),
            speed=random.uniform(2, 3.6),
            fps=random.choice([10, 15, 20, 24, 30, 30, 50, 60]),
            seconds=random.uniform(26, 36),
            avoids=random.random() < 0.85,
            reach=random.uniform(1, 2),
            keeps_goals=random.random() < 0.5,
        )
        self.width = 2 * self.game.radius
        self.level = level.generate(self.stream("level"), vault_door and vault_door * self.width)
        walls = self.level.walls
        self.stage = Stage(self.level.outline, list(walls), list(walls), list(walls))
        # No spot is given out twice, so nobody is sent to where another unit rests.
        self.free = {room: self.level.spots(self.stream(room), room, 1.6 * self.width) for room in ROOMS}

    def stream(self, purpose) -> Random:
        return Random(f"{self.seed} {purpose}")

    def spot(self, *rooms: Room) -> Point:
        return self.free[self.random.choice([room for room in rooms if self.free[room]])].pop()

    def unit(self, *rooms: Room, size: float = 1) -> Unit:
        return self.game.add(self.spot(*rooms), size, self.random.uniform(0.9, 1.1))

    def build(self, polygon: Polygon) -> None:
        for account in self.stage.sent, self.stage.baked, self.stage.solid:
            account.append(polygon)

    def add_walkers(self, count: int, rooms: list[Room], longest_rest: float = 2) -> list[Unit]:
        walkers = [self.unit(*rooms) for _ in range(count)]
        for unit in walkers:
            spots = [self.spot(*rooms) for _ in range(3)] + [unit.position]
            unit.script = wander(unit, self.stream(unit.number), spots, longest_rest)
        return walkers

    def add_patrols(self, count: int, rooms: list[Room]) -> None:
        for _ in range(count):
            roomy = [room for room in rooms if len(self.free[room]) >= 4]
            beat = self.random.choices(roomy, k=2)
            unit = self.unit(*beat)
            posts = [self.spot(*beat) for _ in range(self.random.randint(1, 3))] + [unit.position]
            unit.script = patrol(unit, posts, self.random.choice([0, 1, 3]))

    def add_fight(self, has_states: bool) -> None:
        (prey,) = self.add_walkers(1, ROOMS, longest_rest=12)
        prey.speed *= 0.6
        for _ in range(self.random.randint(1, 3)):
            unit, is_ranged = self.unit(*ROOMS), self.random.random() < 0.4
            attack_range = self.width * (self.random.uniform(5, 8) if is_ranged else 2)
            # Without a state, nothing could tell an archer who keeps a goal from one who stops short of it.
            unit.script = hunt(unit, prey, attack_range, aims=has_states or not is_ranged)

    def add_squad(self, count: int, start: Room, goal: Point) -> list[Unit]:
        squad = [self.unit(start) for _ in range(min(count, len(self.free[start])))]
        for unit in squad:
            unit.script = gather(unit, goal, squad, delay=1)
        return squad
