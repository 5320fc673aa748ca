"""Points are complex numbers, in metres. A polygon is a convex list of them."""

Point = complex
Polygon = list[Point]


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def bar(middle: Point, facing: Point, depth: float, width: float) -> Polygon:
    """A box that lies across the direction `facing`."""
    return [middle + corner * facing / abs(facing) for corner in box(-depth / 2, -width / 2, depth / 2, width / 2)]


def centre(points: list[Point]) -> Point:
    return sum(points) / len(points)


def edges(polygon: Polygon) -> list[tuple[Point, Point]]:
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def contains(polygon: Polygon, point: Point) -> bool:
    return len({((point - start) / (end - start)).imag > 0 for start, end in edges(polygon)}) == 1


def nearest_on_segment(start: Point, end: Point, point: Point) -> Point:
    return start + (end - start) * min(1, max(0, ((point - start) / (end - start)).real))


def nearest_on_outline(polygon: Polygon, point: Point) -> Point:
    return min((nearest_on_segment(*edge, point) for edge in edges(polygon)), key=lambda near: abs(near - point))


def clearance(polygon: Polygon, point: Point) -> float:
    return 0 if contains(polygon, point) else abs(nearest_on_outline(polygon, point) - point)


def length(path: list[Point]) -> float:
    return sum(abs(end - start) for start, end in zip(path, path[1:]))


def depth_in(polygon: Polygon, point: Point) -> float:
    return abs(nearest_on_outline(polygon, point) - point) if contains(polygon, point) else 0
