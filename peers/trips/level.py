"""Seeded levels of six rooms. Four form a ring, and the last column holds two dead ends."""

import cmath
from dataclasses import dataclass
from random import Random

from geometry import Point, Polygon, bar, box, centre, clearance

Room = tuple[int, int]
ROOMS = [(column, row) for column in range(3) for row in range(2)]
RING = [((0, 0), (1, 0)), ((0, 1), (1, 1)), ((0, 0), (0, 1)), ((1, 0), (1, 1))]
# Most faults are planted in the vault, which is entered from the hall. A wall parts it from the annex.
HALL, VAULT, ANNEX = (1, 0), (2, 0), (2, 1)
DOORS = RING + [(HALL, VAULT), ((1, 1), ANNEX)]


@dataclass(frozen=True)
class Door:
    middle: Point
    facing: Point
    depth: float
    width: float

    def axis(self) -> list[Point]:
        """Points from one mouth to the other, since a door in a thick wall is a corridor."""
        return [self.middle + self.facing * self.depth * step / 4 for step in range(-2, 3)]

    def slab(self, depth: float) -> Polygon:
        return bar(self.middle, self.facing, depth, self.width + 0.2)


@dataclass
class Level:
    outline: Polygon
    rooms: dict[Room, Polygon]
    doors: dict[tuple[Room, Room], Door]
    walls: list[Polygon]
    partition: Polygon

    def spots(self, random: Random, room: Room, spacing: float) -> list[Point]:
        """Places to stand that are apart from each other, from walls and from doorways."""
        origin, across, _, down = self.rooms[room]
        mouths = [point for door in self.doors.values() for point in door.axis()]
        spots = []
        for _ in range(300):
            spot = origin + (across - origin) * random.random() + (down - origin) * random.random()
            if (
                all(abs(spot - other) > spacing for other in spots)
                and all(abs(spot - mouth) > 2.2 for mouth in mouths)
                and all(clearance(wall, spot) > 0.9 for wall in self.walls)
            ):
                spots.append(spot)
        return spots


def spans(random: Random, count: int) -> tuple[list[tuple[float, float]], float]:
    """Where the rooms begin and end along one axis, and where the outer wall ends."""
    rooms, start = [], 1.0
    for _ in range(count):
        rooms.append((start, start + random.uniform(9, 12)))
        start = rooms[-1][1] + random.choice([random.uniform(0.8, 1.6), random.uniform(1.6, 4)])
    return rooms, rooms[-1][1] + 1


def furniture(random: Random, room: Polygon) -> Polygon:
    middle = centre(room) + complex(random.uniform(-1.2, 1.2), random.uniform(-1.2, 1.2))
    sides, size, turn = random.choice([4, 4, 6, 8]), random.uniform(0.6, 1.1), random.random()
    return [middle + cmath.rect(size, cmath.tau * (side + turn) / sides) for side in range(sides)]


def generate(random: Random, vault_door: float | None = None) -> Level:
    """The width of the vault's door changes nothing else, so that a control run can widen it."""
    (columns, right), (rows, bottom) = spans(random, 3), spans(random, 2)
    rooms = {(c, r): box(columns[c][0], rows[r][0], columns[c][1], rows[r][1]) for c, r in ROOMS}
    partition = box(columns[2][0], rows[0][1], columns[2][1], rows[1][0])
    walls = [box(0, 0, right, 1), box(0, bottom - 1, right, bottom), box(0, 1, 1, bottom - 1)]
    walls += [box(right - 1, 1, right, bottom - 1), partition]
    walls += [box(columns[c][1], rows[0][1], columns[c + 1][0], rows[1][0]) for c in range(2)]
    doors = {}
    for first, second in DOORS:
        (c, r), is_sideways = first, first[1] == second[1]
        near, far = (columns[c][1], columns[c + 1][0]) if is_sideways else (rows[0][1], rows[1][0])
        low, high = rows[r] if is_sideways else columns[c]
        at, width = random.uniform(low + 3, high - 3), random.uniform(2.2, 3.2)
        if second == VAULT and vault_door:
            width = vault_door
        for start, end in (low, at - width / 2), (at + width / 2, high):
            walls.append(box(near, start, far, end) if is_sideways else box(start, near, end, far))
        middle = complex((near + far) / 2, at) if is_sideways else complex(at, (near + far) / 2)
        doors[first, second] = Door(middle, 1 if is_sideways else 1j, far - near, width)
    walls += [furniture(random, rooms[room]) for room in ROOMS if room != VAULT and random.random() < 0.6]

    # The engines get the turned level, so that their voxels and polygons do not line up with its walls.
    turn, is_mirrored = cmath.rect(1, random.uniform(0, cmath.tau)), random.random() < 0.5

    def moved(point: Point) -> Point:
        return (point.conjugate() if is_mirrored else point) * turn

    def placed(polygon: Polygon) -> Polygon:
        return [moved(point) for point in polygon]

    return Level(
        placed(box(0, 0, right, bottom)),
        {room: placed(polygon) for room, polygon in rooms.items()},
        {key: Door(moved(door.middle), moved(door.facing), door.depth, door.width) for key, door in doors.items()},
        [placed(wall) for wall in walls],
        placed(partition),
    )
