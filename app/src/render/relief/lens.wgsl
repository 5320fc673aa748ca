// Shared by the 3D shaders. Colours are premultiplied and gamma-encoded, as egui's are.

struct Lens {
    // Of positions less the centre, which keeps them precise far from the origin.
    projection: mat4x4<f32>,
    background: vec4<f32>,
    centre: vec3<f32>,
    // Points for a world unit at the centre.
    zoom: f32,
    viewport: vec2<f32>,
    // The width of a pixel in points.
    pixel: f32,
}

@group(0) @binding(0) var<uniform> lens: Lens;

// The corners of the unit square, in triangle-strip order.
fn quad_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}
