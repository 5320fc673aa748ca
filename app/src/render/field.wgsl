@group(1) @binding(0) var tile: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

struct Varying {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat) texels_per_pixel: f32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) low: vec2<f32>,
    @location(1) high: vec2<f32>,
    @location(2) stride: f32,
) -> Varying {
    let ground = mix(low, high, quad_corner(index));
    let past_apron = (ground - low) / stride + 1.0;
    return Varying(project(ground, 0.0), past_apron, view.pixel / stride);
}

// Each texel is a flat square whose edges blend over one pixel: crisp at any zoom, with no shimmer.
@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let edge = round(in.texel);
    let sharp = edge + clamp((in.texel - edge) / in.texels_per_pixel, vec2(-0.5), vec2(0.5));
    return textureSampleLevel(tile, linear, sharp / vec2<f32>(textureDimensions(tile)), 0.0);
}
