@group(1) @binding(0) var bitmap: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

// In points. Maps that touch would else run together.
const RIM = 1.2;

struct Varying {
    @builtin(position) clip: vec4<f32>,
    @location(0) share: vec2<f32>,
    @location(1) @interpolate(flat) opacity_and_wash: vec2<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec3<f32>,
    @location(1) size: vec2<f32>,
    @location(2) opacity_and_wash: vec2<f32>,
    @location(3) colour: vec4<f32>,
) -> Varying {
    let share = quad_corner(index);
    let clip = lens.projection * vec4(origin - lens.centre + vec3(share * size, 0.0), 1.0);
    return Varying(clip, share, opacity_and_wash, colour);
}

// From close by, a texel is a flat square whose edges blend over one pixel.
fn sharp(texel: vec2<f32>, per_pixel: vec2<f32>) -> vec4<f32> {
    let edge = round(texel);
    let at = edge + clamp((texel - edge) / min(per_pixel, vec2(1.0)), vec2(-0.5), vec2(0.5));
    return textureSampleLevel(bitmap, linear, at / vec2<f32>(textureDimensions(bitmap)), 0.0);
}

// A bitmap is made for about the size that it is shown at, so four samples do in place of mipmaps.
@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(bitmap));
    let texel = in.share * size;
    let per_pixel = max(fwidth(texel), vec2(1e-6));
    var colour = vec4(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        colour += sharp(texel + (quad_corner(corner) - 0.5) * per_pixel / 2.0, per_pixel / 2.0) / 4.0;
    }
    let to_edge = min(texel, size - texel) / per_pixel;
    let rim = 0.8 * saturate(RIM / lens.pixel + 0.5 - min(to_edge.x, to_edge.y));
    let washed = mix(colour, in.colour * colour.a, in.opacity_and_wash.y);
    return mix(washed, in.colour, rim) * in.opacity_and_wash.x;
}
