struct Pose {
    origin: vec3<f32>,
    rise: f32,
    opacity: f32,
    fade: f32,
    ruling: f32,
    bevel: f32,
}

@group(1) @binding(0) var<uniform> pose: Pose;

struct Varying {
    @builtin(position) clip: vec4<f32>,
    @location(0) ground: vec2<f32>,
    @location(1) light: f32,
    @location(2) @interpolate(flat) bounds: vec4<f32>,
    @location(3) @interpolate(flat) colour: vec3<f32>,
    // Whether this is the top, and whether it has a rim.
    @location(4) @interpolate(flat) top_and_edging: vec2<f32>,
}

// Six vertices for each of the south, east, north and west sides, and then the top.
@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) bounds: vec4<f32>,
    @location(1) base_and_height: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) edging: f32,
) -> Varying {
    let face = index / 6u;
    let uv = quad_corner((0x312210u >> (index % 6u * 4u)) & 3u);
    var corner = vec3(uv.x, 1.0 - uv.y, 1.0);
    var light = 1.0;
    switch face {
        case 0u: { corner = vec3(uv.x, 1.0, uv.y); light = 0.66; }
        case 1u: { corner = vec3(1.0, 1.0 - uv.x, uv.y); light = 0.46; }
        case 2u: { corner = vec3(1.0 - uv.x, 0.0, uv.y); light = 0.54; }
        case 3u: { corner = vec3(0.0, uv.x, uv.y); light = 0.78; }
        default: {}
    }
    let ground = mix(bounds.xy, bounds.zw, corner.xy);
    let height = base_and_height.x + base_and_height.y * pose.rise * corner.z;
    let clip = lens.projection * vec4(pose.origin - lens.centre + vec3(ground, height), 1.0);
    let flags = vec2(f32(face == 4u), edging);
    return Varying(clip, ground, light * mix(0.68, 1.0, corner.z), bounds, colour.rgb, flags);
}

// 1 on a line this far away, falling to 0 over about a pixel.
fn line(gap: vec2<f32>, per_pixel: vec2<f32>, points: f32) -> f32 {
    let pixels = gap / per_pixel;
    return saturate(points / lens.pixel + 0.5 - min(pixels.x, pixels.y));
}

@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let per_pixel = max(fwidth(in.ground), vec2(1e-6));
    let top = in.top_and_edging.x;
    let rim = line(min(in.ground - in.bounds.xy, in.bounds.zw - in.ground), per_pixel, 1.1);
    let rule = line(abs(in.ground - round(in.ground)), per_pixel, 0.45);

    var colour = mix(in.colour * in.light, lens.background.rgb, pose.fade);
    colour = mix(colour, vec3(1.0), 0.42 * rim * top * in.top_and_edging.y * pose.bevel);
    colour = mix(colour, in.colour, 0.3 * rule * top * pose.ruling);
    return vec4(colour, 1.0) * pose.opacity;
}
