//! Parts the faces into storeys, none of which passes over itself.
//!
//! A sheet grows from the lowest face that is left, lowest neighbour first, through every face that
//! is not over or under one that it has. It is one storey above the highest earlier sheet that it overlaps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::faces::Faces;
use super::polygons::Polygons;

/// Each face's storey, from 0.
pub fn assign(faces: &Faces, polygons: &Polygons, stacked: &[[u32; 2]]) -> Vec<u32> {
    if stacked.is_empty() {
        return vec![0; faces.corners.len()];
    }
    let face_of = |polygon: u32| polygons.faces[polygon as usize];
    let beside = polygons
        .ids()
        .flat_map(|own| polygons.neighbours(own).map(move |other| [own, other].map(face_of)));
    let (beside, stacked) = (
        by_face(beside, faces),
        by_face(stacked.iter().flat_map(|&[a, b]| [[a, b], [b, a]]), faces),
    );
    let heights: Vec<_> = faces.ids().map(|face| faces.middle(face).z).collect();
    let mut order: Vec<_> = (0..heights.len()).collect();
    order.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &face)| ranks[face] = rank);

    let (mut sheet_of, mut storeys) = (vec![None; order.len()], Vec::new());
    for rank in 0..order.len() {
        let (sheet, mut storey, mut open) = (storeys.len(), 0, BinaryHeap::from([Reverse(rank)]));
        while let Some(face) = open.pop().map(|Reverse(rank)| order[rank]) {
            let others = || stacked[face].iter().filter_map(|&other| sheet_of[other]);
            if sheet_of[face].is_none() && others().all(|other| other != sheet) {
                storey = others().map(|other: usize| storeys[other] + 1).fold(storey, u32::max);
                sheet_of[face] = Some(sheet);
                open.extend(beside[face].iter().map(|&next| Reverse(ranks[next])));
            }
        }
        storeys.push(storey);
    }
    sheet_of.into_iter().map(|sheet| sheet.map_or(0, |sheet| storeys[sheet])).collect()
}

fn by_face(pairs: impl Iterator<Item = [u32; 2]>, faces: &Faces) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); faces.corners.len()];
    pairs.for_each(|[own, other]| lists[own as usize].push(other as usize));
    lists
}
