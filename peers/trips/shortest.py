"""The shortest way for a point among convex walls, as a check on the paths that the engines choose."""

import heapq
from itertools import combinations

from geometry import Point, Polygon, centre, contains, edges

# Corners are moved out by this many metres, so that a way along a wall does not touch it.
MARGIN = 0.05


def crosses(start: Point, end: Point, first: Point, second: Point) -> bool:
    def is_left(tail: Point, head: Point, point: Point) -> bool:
        return ((point - tail) * (head - tail).conjugate()).imag > 0

    parts_edge = is_left(start, end, first) != is_left(start, end, second)
    return parts_edge and is_left(first, second, start) != is_left(first, second, end)


class Ways:
    def __init__(self, outline: Polygon, walls: list[Polygon]):
        self.edges = [edge for wall in walls for edge in edges(wall)]
        moved = (at + (at - centre(wall)) * MARGIN / abs(at - centre(wall)) for wall in walls for at in wall)
        corners = [at for at in moved if contains(outline, at) and not any(contains(wall, at) for wall in walls)]
        self.neighbours = {corner: [] for corner in corners}
        for first, second in combinations(corners, 2):
            if self.sees(first, second):
                self.neighbours[first].append(second)
                self.neighbours[second].append(first)

    def sees(self, start: Point, end: Point) -> bool:
        return not any(crosses(start, end, *edge) for edge in self.edges)

    def length(self, start: Point, goal: Point) -> float:
        queue, done = [(0.0, start.real, start.imag)], set()
        while queue:
            so_far, x, y = heapq.heappop(queue)
            if (at := complex(x, y)) == goal:
                return so_far
            if at in done:
                continue
            done.add(at)
            onward = self.neighbours.get(at) or [corner for corner in self.neighbours if self.sees(at, corner)]
            for step in onward + [goal] * self.sees(at, goal):
                heapq.heappush(queue, (so_far + abs(step - at), step.real, step.imag))
        return float("inf")
