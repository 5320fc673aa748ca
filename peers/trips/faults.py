"""The planted faults. Each sets up its victims, and plants the fault unless the scene is the control."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from behaviours import finish, wait, walk, walk_out
from engines import Engine
from game import Script, State, Trip, Unit
from geometry import Point, Polygon, bar, centre, clearance, contains, depth_in
from healthy import rally_point
from judge import WEDGED_SECONDS
from level import ANNEX, HALL, RING, ROOMS, VAULT, Room
from scene import Plant, Scene

OUTSIDE = [room for room in ROOMS if room != VAULT]
# In body widths.
WIDE_DOOR = 7
# Only a way round that is this many times as long is a fault.
MUCH_LONGER = 1.75


class Proof(Enum):
    # Without the fault, the victims' trips are shorter or more of them arrive.
    DELAY = auto()
    # It costs no time, so the engine's positions must show it.
    POSITIONS = auto()


@dataclass(frozen=True)
class Fault:
    set_up: Callable[[Scene, bool], Plant]
    kind: str
    # Any of these is right. With none, the kind has no causes.
    causes: tuple[str, ...]
    proof: Proof = Proof.DELAY
    engines: tuple[Engine, ...] = tuple(Engine)
    # Whether the fault only delays or misplaces its victims.
    all_arrive: bool = False
    # Whether the cause cannot be told without the column `radius`.
    needs_radius: bool = False
    # The width of the vault's door in body widths, with the fault and without it.
    doors: tuple[float | None, float | None] = (None, None)


def add_traffic(scene: Scene, rooms: list[Room] = OUTSIDE) -> None:
    scene.add_walkers(scene.random.randint(3, 6), rooms, longest_rest=4)
    scene.add_patrols(scene.random.randint(1, 2), rooms)


def send(scene: Scene, start: Room, goals: list[Point], size: float = 1) -> list[Unit]:
    victims = [scene.unit(start, size=size) for _ in goals]
    for unit, goal in zip(victims, goals):
        unit.script = walk(unit, goal, scene.random.uniform(0.5, 4))
    return victims


def deep_in_vault(scene: Scene, most: int) -> list[Point]:
    door = scene.level.doors[HALL, VAULT]
    by_depth = sorted(scene.free[VAULT], key=lambda spot: (spot / door.facing).real)
    return scene.random.sample(by_depth[-len(by_depth) // 4 :], scene.random.randint(1, most))


def where_they_end(victims: list[Unit]) -> Plant:
    return Plant(victims, lambda control: [unit.position for unit in victims if unit.trips[-1].end is None])


def where_it_is_held(unit: Unit, colliders: list[Polygon]) -> Plant:
    """It must end against a collider. Any other place where one has held it as long as a wedged unit is as true."""

    def touches(at: Point) -> bool:
        return any(clearance(collider, at) < 1.2 * unit.radius for collider in colliders)

    def places(control: Plant) -> list[Point]:
        if not touches(unit.position) or unit.trips[-1].end is not None:
            return []
        moving = [sample.position for sample in unit.track if sample.state is State.MOVE]
        pairs = list(zip(moving, moving[WEDGED_SECONDS * unit.game.fps :]))[:: unit.game.fps]
        return [unit.position] + [at for at, later in pairs if abs(later - at) < unit.radius and touches(at)]

    return Plant([unit], places)


def where_they_breach(victims: list[Unit], wall: Polygon) -> Plant:
    """Only a centre that gets a whole radius into the wall counts. The first position is not the engine's."""

    def places(control: Plant) -> list[Point]:
        found = []
        for unit in victims:
            inside = [sample.position for sample in unit.track[1:] if contains(wall, sample.position)]
            if any(depth_in(wall, point) >= unit.radius for point in inside):
                found += inside
        return found

    return Plant(victims, places)


def never_started(scene: Scene, is_planted: bool) -> Plant:
    """The game sets the goal, and the request never reaches the engine."""

    def lose_order(unit: Unit, goal: Point) -> Script:
        yield from wait(unit, 2)
        unit.goal, unit.state = goal, State.MOVE
        unit.trips.append(Trip(unit.game.time, 0))

    goal = scene.spot(VAULT)
    (unit,) = send(scene, scene.random.choice(OUTSIDE), [goal])
    if is_planted:
        unit.script = lose_order(unit, goal)
    add_traffic(scene)
    return Plant([unit], lambda control: [unit.track[0].position, unit.position])


def stopped_short(scene: Scene, is_planted: bool) -> Plant:
    """A strip across the vault is missing from the navmesh, so the path is partial."""
    corners, facing = scene.level.rooms[VAULT], scene.level.doors[HALL, VAULT].facing
    if is_planted:
        scene.stage.baked.append(bar(centre(corners) - 1.5 * facing, facing, 0.5, abs(corners[3] - corners[0]) + 0.5))
    victims = send(scene, scene.random.choice([HALL, (0, 0)]), deep_in_vault(scene, 2))
    add_traffic(scene)
    return where_they_end(victims)


def unseen_collider(scene: Scene, is_planted: bool) -> Plant:
    """A collider that is in neither the navmesh nor the sent level stands in the vault, or in its door."""
    door, (goal,) = scene.level.doors[HALL, VAULT], deep_in_vault(scene, 1)
    mouth = door.axis()[-1]
    collider = scene.random.choice([door.slab(0.5), *2 * [bar((mouth + goal) / 2, goal - mouth, 0.6, 3.5)]])
    if is_planted:
        scene.stage.solid.append(collider)
    victims = send(scene, scene.random.choice([HALL, (0, 0)]), [goal])
    add_traffic(scene)
    return where_it_is_held(*victims, [collider])


def oversized(scene: Scene, is_planted: bool) -> Plant:
    """One body is far wider than the navmesh was baked for."""
    size = scene.random.uniform(2.3, 2.9)
    victims = send(scene, scene.random.choice([(0, 1), (1, 1), ANNEX]), [scene.spot(VAULT)], size if is_planted else 1)
    add_traffic(scene)
    return where_it_is_held(*victims, scene.level.walls)


def unreachable(scene: Scene, is_planted: bool) -> Plant:
    """The vault's door is shut by a slab that is thinner than any wall."""
    door = scene.level.doors[HALL, VAULT]
    if is_planted:
        scene.build(door.slab(0.4))
    goals = [scene.spot(VAULT) for _ in range(scene.random.randint(1, 3))]
    victims = send(scene, scene.random.choice(OUTSIDE), goals)
    add_traffic(scene)
    return Plant(victims, lambda control: [door.middle])


def missed_way(scene: Scene, is_planted: bool) -> Plant:
    """The navmesh lacks a door of the ring, so the victims go round by the other three."""
    start, end = rooms = scene.random.choice(RING)
    door = scene.level.doors[rooms]
    if is_planted:
        scene.stage.baked.append(door.slab(door.depth))
    victims = send(scene, start, [scene.spot(end) for _ in range(scene.random.randint(1, 3))])
    add_traffic(scene, [room for room in ROOMS if room not in rooms])

    def parting(unit: Unit, twin: Unit) -> list[Point]:
        short_way = [sample.position for sample in twin.track]
        taken = (sample.position for sample in unit.track)
        return list(islice((at for at in taken if all(abs(at - point) > scene.width for point in short_way)), 1))

    def places(control: Plant) -> list[Point]:
        pairs = list(zip(victims, control.victims))
        if all(unit.trips[0].planned < MUCH_LONGER * twin.trips[0].planned for unit, twin in pairs):
            return []
        return door.axis() + [point for pair in pairs for point in parting(*pair)]

    return Plant(victims, places)


def turned_back(scene: Scene, is_planted: bool) -> Plant:
    """A path arrives late, and the unit goes back to where it was when it asked."""
    unit, goal, places = scene.unit((0, 0), (0, 1)), scene.spot(VAULT, ANNEX), []
    lag = scene.random.uniform(1.5, 2.5)

    def go_back() -> Script:
        unit.set_off(goal)
        yield from wait(unit, 1.5)
        passed = unit.position
        yield from wait(unit, lag)
        if is_planted:
            places.extend([unit.position, passed])
            unit.steer(passed)
            while not unit.is_at(passed):
                yield
            unit.steer(goal)
        yield from finish(unit)

    unit.script = go_back()
    add_traffic(scene)
    return Plant([unit], lambda control: places)


def spawned_inside(scene: Scene, is_planted: bool) -> Plant:
    """A unit spawns in a wall or a crate. Godot would eject it from a solid one, so the colliders are edges."""
    victims = send(scene, VAULT, [scene.spot(HALL)])
    scene.stage.is_hollow = True
    if scene.game.link.engine is Engine.GODOT:
        wall = max(scene.level.walls, key=lambda wall: depth_in(wall, centre(wall)) + scene.random.uniform(0, 0.4))
    else:
        # DetourCrowd moves a new agent onto the mesh, so it starts in a wall only if the mesh lacks that wall.
        wall = bar(centre(scene.level.rooms[VAULT]), victims[0].position, 2, 2.5)
        scene.stage.sent.append(wall)
    if is_planted:
        victims[0].position = centre(wall)
    add_traffic(scene)
    return where_they_breach(victims, wall)


def walked_through(scene: Scene, is_planted: bool) -> Plant:
    """The wall between the two dead ends is drawn, but has no collider and so was not baked."""
    wall = scene.level.partition
    if is_planted:
        scene.stage.baked.remove(wall)
        scene.stage.solid.remove(wall)
    victims = send(scene, VAULT, [scene.spot(ANNEX) for _ in range(scene.random.randint(1, 2))])
    add_traffic(scene, [room for room in OUTSIDE if room != ANNEX])
    return where_they_breach(victims, wall)


def teleport(scene: Scene, is_planted: bool) -> Plant:
    """The game warps a unit in the middle of its trip."""
    unit, goal, landing = scene.unit((0, 0), (0, 1)), scene.spot(VAULT), scene.spot(*OUTSIDE)
    delay = scene.random.uniform(1.5, 4)

    def warp() -> Script:
        unit.set_off(goal)
        yield from wait(unit, delay)
        if is_planted:
            unit.game.link.tell("put", unit.number, landing)
            yield
            unit.steer(goal)
        yield from finish(unit)

    def places(control: Plant) -> list[Point]:
        steps = zip(unit.track, unit.track[1:])
        return [a.position for a, b in steps if abs(b.position - a.position) > 5 * scene.width]

    unit.script = warp()
    add_traffic(scene)
    return Plant([unit], places)


def shared_goal(scene: Scene, is_planted: bool) -> Plant:
    """A squad is sent to one point with no rule for settling, so each pushes on whenever it is not there."""

    def push_on(unit: Unit) -> Script:
        yield from walk(unit, goal, delay=1)
        while True:
            yield
            if not unit.is_at(goal):
                yield from walk(unit, goal)

    goal = rally_point(scene, VAULT)
    squad = scene.add_squad(scene.random.randint(8, 16), HALL, goal)
    if is_planted:
        for unit in squad:
            unit.script = push_on(unit)
    add_traffic(scene, [room for room in OUTSIDE if room != HALL])
    return Plant(squad, lambda control: [goal])


def idle_in_door(scene: Scene, is_planted: bool) -> Plant:
    """A large unit that cannot be pushed idles in the vault's door. In the control it idles elsewhere."""
    door, elsewhere = scene.level.doors[HALL, VAULT], scene.spot(ANNEX)
    scene.game.add(door.middle if is_planted else elsewhere, size=1.5, pace=0)
    victims = send(scene, HALL, [scene.spot(VAULT) for _ in range(scene.random.randint(3, 6))])
    add_traffic(scene, [room for room in OUTSIDE if room != ANNEX])
    return Plant(victims, lambda control: [door.middle])


def narrow_door(scene: Scene, is_planted: bool) -> Plant:
    """A crowd leaves through the vault's door, which takes one at a time."""
    # The spots depend on the door's width, and both runs need the same ones.
    wide = Scene(scene.game.link, scene.seed, WIDE_DOOR)
    starts = wide.level.spots(scene.stream("crowd"), HALL, 1.2 * scene.width)[: scene.random.randint(24, 32)]
    scene.free = wide.free
    victims = [scene.game.add(start) for start in starts]
    for unit in victims:
        unit.script = walk_out(unit, *deep_in_vault(scene, 1), delay=1)
    add_traffic(scene, [(0, 0), (0, 1), ANNEX])
    return Plant(victims, lambda control: scene.level.doors[HALL, VAULT].axis())


FAULTS = {
    "never_started": Fault(never_started, "stuck", ("never_started",)),
    "stopped_short": Fault(stopped_short, "stuck", ("stopped_short",)),
    "unseen_collider": Fault(unseen_collider, "stuck", ("unseen_collider",)),
    "oversized": Fault(oversized, "stuck", ("corner", "wall", "gap"), engines=(Engine.GODOT,), needs_radius=True),
    "unreachable": Fault(unreachable, "unreachable", ()),
    "missed_way": Fault(missed_way, "long_route", ("missed_way",), all_arrive=True),
    "turned_back": Fault(turned_back, "long_route", ("turned_back",), all_arrive=True),
    "spawned_inside": Fault(spawned_inside, "wall_breach", ("spawned_inside",), Proof.POSITIONS),
    "walked_through": Fault(walked_through, "wall_breach", ("walked_through",), Proof.POSITIONS, all_arrive=True),
    "teleport": Fault(teleport, "teleport", (), Proof.POSITIONS),
    "shared_goal": Fault(shared_goal, "blocked", ("shared_goal",)),
    "idle_in_door": Fault(idle_in_door, "blocked", ("agent",), doors=(2, 2)),
    "narrow_door": Fault(narrow_door, "queue", ("door",), all_arrive=True, doors=(1.6, WIDE_DOOR)),
}
