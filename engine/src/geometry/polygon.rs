//! Simple polygons, given as their corners in order.

use glam::DVec2;

use super::{Cell, Size};

fn edges(corners: &[[f64; 2]]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&from, &to)| (from.into(), to.into()))
}

pub fn signed_area(corners: &[[f64; 2]]) -> f64 {
    edges(corners).map(|(from, to)| from.perp_dot(to)).sum::<f64>() / 2.0
}

pub fn perimeter(corners: &[[f64; 2]]) -> f64 {
    edges(corners).map(|(from, to)| from.distance(to)).sum()
}

pub fn contains(corners: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    crossings(corners, y).filter(|&crossing| crossing <= x).count() % 2 == 1
}

/// The point of a segment that is nearest to another.
#[inline]
pub fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared();
    // A segment of no length gives NaN, which fails both tests.
    if share >= 1.0 {
        to
    } else if share > 0.0 {
        from + along * share
    } else {
        from
    }
}

/// Where the edges cross a level line.
fn crossings(corners: &[[f64; 2]], level: f64) -> impl Iterator<Item = f64> {
    edges(corners)
        .filter(move |(from, to)| (from.y <= level) != (to.y <= level))
        .map(move |(from, to)| from.x + (level - from.y) / (to.y - from.y) * (to.x - from.x))
}

/// Whether two edges that are not adjacent cross or touch.
pub fn crosses_itself(corners: &[[f64; 2]]) -> bool {
    let edges: Vec<_> = edges(corners).collect();
    (0..edges.len()).any(|first| {
        let end = edges.len() - usize::from(first == 0);
        (first + 2..end).any(|second| segments_meet(edges[first], edges[second]))
    })
}

fn segments_meet((a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)) -> bool {
    let straddles = |from: DVec2, to: DVec2, p: DVec2, q: DVec2| {
        (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) <= 0.0
    };
    let boxes_overlap = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    boxes_overlap && straddles(a, b, c, d) && straddles(c, d, a, b)
}

/// The cells of a grid whose centres lie inside the polygon.
pub fn covered_cells(corners: &[[f64; 2]], size: Size) -> impl Iterator<Item = Cell> {
    let first_centre_from = |at: f64, limit: u32| (at - 0.5).ceil().clamp(0.0, limit.into()) as i32;
    let heights = || corners.iter().map(|corner| corner[1]);
    let top = first_centre_from(heights().fold(f64::INFINITY, f64::min), size.height());
    let bottom = first_centre_from(heights().fold(f64::NEG_INFINITY, f64::max), size.height());
    (top..bottom).flat_map(move |y| {
        let mut crossings: Vec<i32> = crossings(corners, f64::from(y) + 0.5)
            .map(|x| first_centre_from(x, size.width()))
            .collect();
        crossings.sort_unstable();
        (0..crossings.len() / 2)
            .flat_map(move |span| crossings[2 * span]..crossings[2 * span + 1])
            .map(move |x| Cell::new(x, y))
    })
}

/// Where the polygon passes between the centres of two neighbouring cells of a grid and covers
/// neither, the cell that it passes through.
pub fn cells_between_centres(corners: &[[f64; 2]], size: Size) -> Vec<Cell> {
    let between = |corners: &[[f64; 2]], rows: u32| {
        let heights = || corners.iter().map(|corner| corner[1].clamp(0.0, rows.into()));
        let [top, bottom] = [f64::min, f64::max].map(|end| heights().reduce(end).unwrap_or(0.0));
        let mut found = Vec::new();
        for row in top as i32..bottom.ceil() as i32 {
            let mut crossings: Vec<_> = crossings(corners, f64::from(row) + 0.5).collect();
            crossings.sort_by(f64::total_cmp);
            let spans = crossings.as_chunks().0.iter();
            let slim =
                spans.filter(|&&[from, to]| to - from > 1e-6 && (from - 0.5).ceil() > to - 0.5);
            found.extend(slim.map(|&[from, to]| (from.midpoint(to).floor() as i32, row)));
        }
        found
    };
    let transposed: Vec<_> = corners.iter().map(|&[x, y]| [y, x]).collect();
    let in_rows = between(corners, size.height()).into_iter().map(|(x, y)| Cell::new(x, y));
    let in_columns = between(&transposed, size.width()).into_iter().map(|(y, x)| Cell::new(x, y));
    in_rows.chain(in_columns).filter(|&cell| size.contains(cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_polygon_covers_only_the_centres_inside_it_and_the_grid() {
        let u_shape =
            [[-2., 0.], [1., 0.], [1., 1.], [2., 1.], [2., 0.], [3., 0.], [3., 2.], [-2., 2.]];
        let covered: Vec<_> = covered_cells(&u_shape, Size::new(4, 4).unwrap()).collect();
        let expected = [(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)].map(|(x, y)| Cell::new(x, y));
        assert_eq!(covered, expected);
        assert!(!crosses_itself(&u_shape));
        assert_eq!(signed_area(&u_shape), 9.0);
    }

    #[test]
    fn a_bow_tie_crosses_itself() {
        assert!(crosses_itself(&[[0., 0.], [2., 2.], [2., 0.], [0., 3.]]));
    }
}
