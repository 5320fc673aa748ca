// Shared by every shader. Colours are premultiplied and gamma-encoded, as egui's are.

struct View {
    view_projection: mat4x4<f32>,
    // What a position is multiplied by to give its place on the plane that the camera looks at.
    plane: mat2x4<f32>,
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

// What lies on the ground shows through so much of it, since it follows slopes only roughly.
const CLEARANCE = 0.8;

fn flatten(ground: vec2<f32>, height: f32) -> vec2<f32> {
    return vec4(ground, height, 0.0) * view.plane;
}

// The eye is always above, so of two things on one pixel the higher is the nearer.
fn project(on_plane: vec2<f32>, height: f32) -> vec4<f32> {
    return view.view_projection * vec4(on_plane, clamp(height, -16000.0, 16000.0), 1.0);
}
