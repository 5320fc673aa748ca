//! Makes one of the vertices that an exporter repeats for each polygon.

use std::collections::HashMap;

use glam::{DVec3, I64Vec3};

/// Buckets are this many tolerances wide, so that most vertices need look in only one.
const BUCKET: f64 = 12.0;

/// Gives the vertices that the faces use, in the order of their first use, and renumbers the faces.
/// Heights count, or floors above one another would be joined.
pub fn weld(vertices: &[[f64; 3]], faces: &mut [Vec<u32>], tolerance: f64) -> Vec<DVec3> {
    // Round numbers lie in the middle of a bucket, not on its side.
    let bucket = |point: DVec3| (point / (BUCKET * tolerance) + 0.5).floor().as_i64vec3();
    let (mut welded, mut buckets) = (Vec::<DVec3>::new(), HashMap::<I64Vec3, Vec<u32>>::new());
    let mut numbers = vec![None; vertices.len()];
    for corner in faces.iter_mut().flatten() {
        let point = DVec3::from(vertices[*corner as usize]);
        *corner = *numbers[*corner as usize].get_or_insert_with(|| {
            let [min, max] = [point - tolerance, point + tolerance].map(bucket);
            let near = (min.x..=max.x).flat_map(|x| {
                (min.y..=max.y)
                    .flat_map(move |y| (min.z..=max.z).map(move |z| I64Vec3::new(x, y, z)))
            });
            let is_same = |&other: &u32| welded[other as usize].distance(point) <= tolerance;
            let known =
                near.filter_map(|bucket| buckets.get(&bucket)).flatten().copied().find(is_same);
            known.unwrap_or_else(|| {
                buckets.entry(bucket(point)).or_default().push(welded.len() as u32);
                welded.push(point);
                welded.len() as u32 - 1
            })
        });
    }
    for face in faces {
        drop_repeats(face);
    }
    welded
}

/// Drops each corner that is the same as the one before it.
pub fn drop_repeats(corners: &mut Vec<u32>) {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
}
