"""Decides from the engine's own positions and paths whether a run counts. Jamscope has no say in it."""

from collections.abc import Sequence

from game import Game, Stage, State, Unit
from geometry import length
from shortest import Ways

UNDER_ORDERS = {State.MOVE, State.PATROL, State.CHASE}
# A unit under orders that keeps within a body width for this long is wedged.
WEDGED_SECONDS = 3
# A trip is late if it takes this many times as long as the engine's path, and `WEDGED_SECONDS` more.
LATE_FACTOR = 1.5
# A trip strays if it is this many times as long as the shortest way, and this many body widths longer.
STRAY_FACTOR, STRAY_WIDTHS = 1.4, 8
# A fault must cost its victims this many seconds each, on average, unless it keeps some from arriving.
LEAST_DELAY = 2


def is_wedged(unit: Unit) -> bool:
    anchor = unit.track[0]
    for sample in unit.track:
        if sample.state not in UNDER_ORDERS or abs(sample.position - anchor.position) > 2 * unit.radius:
            anchor = sample
        elif sample.frame - anchor.frame > WEDGED_SECONDS * unit.game.fps:
            return True
    return False


def is_late(unit: Unit) -> bool:
    return any(
        (trip.end or unit.game.time) - trip.start > LATE_FACTOR * trip.planned + WEDGED_SECONDS for trip in unit.trips
    )


def strays(unit: Unit, ways: Ways) -> bool:
    """Both engines search from polygon to polygon, which now and then gives a really long route."""
    fps = unit.game.fps
    for trip in unit.trips:
        samples = unit.track[round(trip.start * fps) : round((trip.end or unit.game.time) * fps) + 1]
        walked, start, end = length([sample.position for sample in samples]), samples[0].position, samples[-1].position

        def exceeds(way: float) -> bool:
            return walked > max(STRAY_FACTOR * way, way + STRAY_WIDTHS * 2 * unit.radius)

        if exceeds(abs(end - start)) and exceeds(ways.length(start, end)):
            return True
    return False


def is_healthy(game: Game, stage: Stage, excused: Sequence[Unit] = ()) -> bool:
    ways = Ways(stage.outline, stage.sent)
    return not any(is_wedged(unit) or is_late(unit) or strays(unit, ways) for unit in game.units if unit not in excused)


def arrivals(units: list[Unit]) -> int:
    return sum(unit.trips[-1].end is not None for unit in units)


def mean_seconds(units: list[Unit]) -> float:
    """A trip that never ends is counted until the run does."""
    return sum((unit.trips[-1].end or unit.game.time) - unit.trips[0].start for unit in units) / len(units)


def costs_time(victims: list[Unit], twins: list[Unit]) -> bool:
    return arrivals(twins) > arrivals(victims) or mean_seconds(victims) - mean_seconds(twins) >= LEAST_DELAY
