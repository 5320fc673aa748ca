//! What counts as near. A file states no units, so each length is one that suits metres, unless the
//! mesh is so large or so small that they cannot be.

/// Vertices this near are one. `size` is the mesh's longest side.
pub fn weld_tolerance(size: f64) -> f64 {
    0.001f64.clamp(1e-6 * size, 1e-3 * size)
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub weld: f64,
    /// The side of a square with the area of an average face.
    pub face: f64,
    /// Edges this near were meant to meet.
    pub seam: f64,
    /// Floors this far apart are two storeys, and nearer ones overlap.
    pub headroom: f64,
}

impl Scale {
    pub fn new(weld: f64, face: f64) -> Self {
        let seam = 0.125f64.clamp(0.005 * face, 0.2 * face).max(2.0 * weld);
        Self { weld, face, seam, headroom: 2.0 * seam }
    }
}
