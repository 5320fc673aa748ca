// Shared by every shader. Colours are premultiplied and gamma-encoded, as egui's are.

struct View {
    view_projection: mat4x4<f32>,
    rim: vec4<f32>,
    // The width of a pixel and of a point, in world units.
    pixel: f32,
    point: f32,
    glide: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// The corners of the unit square, in triangle-strip order.
fn quad_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn project(ground: vec2<f32>) -> vec4<f32> {
    return view.view_projection * vec4(ground, 0.0, 1.0);
}
