"""Runs in which nothing is wrong."""

from geometry import Point, clearance
from level import ROOMS, Room
from scene import Scene


def rally_point(scene: Scene, room: Room) -> Point:
    """The most open spot of a room, which then gets no other visitors."""
    point = max(scene.free[room], key=lambda spot: min(clearance(wall, spot) for wall in scene.level.walls))
    scene.free[room] = []
    return point


def walkers(scene: Scene, has_states: bool) -> None:
    scene.add_walkers(scene.random.randint(6, 16), ROOMS, longest_rest=0.5)


def idlers(scene: Scene, has_states: bool) -> None:
    scene.add_walkers(scene.random.randint(5, 10), ROOMS, longest_rest=20)
    for _ in range(scene.random.randint(2, 5)):
        scene.unit(*ROOMS)


def patrols(scene: Scene, has_states: bool) -> None:
    scene.add_patrols(scene.random.randint(5, 10), ROOMS)


def fights(scene: Scene, has_states: bool) -> None:
    for _ in range(3):
        scene.add_fight(has_states)


def gatherings(scene: Scene, has_states: bool) -> None:
    start, end = scene.random.sample(ROOMS, 2)
    scene.add_squad(scene.random.randint(6, 16), start, rally_point(scene, end))


def mixed(scene: Scene, has_states: bool) -> None:
    start, end, *others = scene.random.sample(ROOMS, len(ROOMS))
    scene.add_squad(scene.random.randint(4, 8), start, rally_point(scene, end))
    scene.add_patrols(2, others)
    scene.add_walkers(4, ROOMS, longest_rest=8)
    scene.add_fight(has_states)


GAMES = [walkers, idlers, patrols, fights, gatherings, mixed]
