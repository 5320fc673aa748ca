"""What the units of a healthy game do."""

from itertools import cycle
from random import Random

from game import Script, State, Unit
from geometry import Point, length


def wait(unit: Unit, seconds: float) -> Script:
    until = unit.game.time + seconds
    while unit.game.time < until:
        yield


def finish(unit: Unit) -> Script:
    while not unit.is_at(unit.goal):
        yield
    unit.arrive()


def walk(unit: Unit, goal: Point, delay: float = 0, state: State = State.MOVE) -> Script:
    yield from wait(unit, delay)
    unit.set_off(goal, state)
    yield
    yield from finish(unit)


def walk_out(unit: Unit, goal: Point, delay: float) -> Script:
    yield from walk(unit, goal, delay)
    yield
    unit.leave()


def wander(unit: Unit, random: Random, spots: list[Point], longest_rest: float) -> Script:
    for spot in cycle(spots):
        unit.state = random.choice([State.IDLE, State.IDLE, State.WORK])
        yield from wait(unit, random.uniform(0, longest_rest))
        yield from walk(unit, spot)


def patrol(unit: Unit, posts: list[Point], pause: float) -> Script:
    for post in cycle(posts):
        yield from walk(unit, post, state=State.PATROL)
        unit.state = State.LOOK
        yield from wait(unit, pause)


def hunt(unit: Unit, prey: Unit, attack_range: float, aims: bool) -> Script:
    """Chases until the prey is in range by the path, and attacks. If it `aims`, its goal stays on the prey."""
    while True:
        unit.goal, unit.state = prey.position, State.CHASE
        unit.steer(prey.position)
        if length(unit.new_path) > attack_range:
            yield from wait(unit, 0.25)
            continue
        unit.halt(State.ATTACK)
        swing_ends = unit.game.time + 1
        while unit.game.time < swing_ends or abs(prey.position - unit.position) < 1.2 * attack_range:
            unit.goal = prey.position if aims else None
            yield


def gather(unit: Unit, goal: Point, squad: list[Unit], delay: float) -> Script:
    """Settles at the goal, or against a member who has settled. Far from the goal, it first tries to get past."""
    yield from wait(unit, delay)
    unit.set_off(goal)
    huddle, patience = 1.5 * unit.radius * len(squad) ** 0.5, 1.5
    while not unit.is_at(goal):
        settled = (other for other in squad if other.trips and other.trips[-1].end)
        if any(abs(other.position - unit.position) < 2.8 * unit.radius for other in settled):
            patience -= 1 / unit.game.fps
            if patience <= 0 or abs(unit.position - goal) < huddle:
                break
        yield
    unit.arrive()
