// Every sprite is a quad, shaded by its signed distance to the shape inside.

const DISC = 0u;
const DIAMOND = 1u;
const RING = 2u;
const LINE = 3u;
const DASHES = 4u;
const ARROW = 5u;
const GLOW = 6u;
const BLOB = 7u;
const HALO = 8u;

// In points: a dash with its gap, the rim round a badge, and how far out a pointer stands.
const DASH = 8.0;
const RIM = 1.5;
const POINTER_GAP = 17.0;
// The depth at which a line is cut off before it would pass the eye.
const NEAREST = 0.11;

struct Varying {
    @builtin(position) clip: vec4<f32>,
    // In points from the start, with x along a line; in radii for a shape on the ground.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) length_and_size: vec2<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) shape: u32,
}

fn in_front(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    return select(end, mix(end, other, (NEAREST - end.w) / (other.w - end.w)), end.w < NEAREST);
}

fn to_points(clip: vec4<f32>) -> vec2<f32> {
    return clip.xy / clip.w * lens.viewport / 2.0;
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) first: vec3<f32>,
    @location(1) second: vec3<f32>,
    @location(2) sizes: vec2<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) shape: u32,
) -> Varying {
    let corner = quad_corner(index);
    let near = lens.projection * vec4(first - lens.centre, 1.0);
    let far = lens.projection * vec4(second - lens.centre, 1.0);
    if max(near.w, far.w) < NEAREST {
        return Varying(vec4(0.0, 0.0, -1.0, 1.0), vec2(0.0), vec2(0.0), colour, shape);
    }
    if shape >= GLOW {
        let per_point = near.w / lens.zoom;
        let radius = max(sizes.y, sizes.x * per_point);
        let local = (corner * 2.0 - 1.0) * (1.0 + 4.0 * per_point / radius);
        let clip = near + lens.projection * vec4(local * radius, 0.0, 0.0);
        return Varying(clip, local, vec2(0.0), colour, shape);
    }

    var start = to_points(in_front(near, far));
    let span = to_points(in_front(far, near)) - start;
    var extent = length(span);
    let along = select(vec2(1.0, 0.0), span / extent, extent > 1e-3);
    if shape == ARROW {
        start += along * POINTER_GAP;
        extent = 0.0;
    }
    let reach = sizes.x * 1.3 + lens.pixel + select(RIM * select(1.0, 2.5, shape == ARROW), 0.0, shape == LINE || shape == DASHES);
    let local = mix(vec2(-reach), vec2(extent + reach, reach), corner);
    let point = start + along * local.x + vec2(-along.y, along.x) * local.y;
    let clip = vec4(point / lens.viewport * 2.0, 0.5, 1.0);
    return Varying(clip, local, vec2(extent, sizes.x), colour, shape);
}

fn to_shape(shape: u32, p: vec2<f32>, extent: f32, size: f32) -> f32 {
    let to_line = length(vec2(p.x - clamp(p.x, 0.0, extent), p.y)) - size;
    switch shape {
        case DIAMOND: { return (abs(p.x) + abs(p.y) - size * 1.25) * 0.7071; }
        case RING: { return abs(length(p) - size + 1.0) - 1.0; }
        case DASHES: { return max(to_line, (abs(fract(p.x / DASH) - 0.5) - 0.28) * DASH); }
        case ARROW: {
            // A dart, since a plain triangle seems to point three ways.
            let notch = dot(vec2(-p.x - size * 0.45, abs(p.y)), vec2(0.87, -0.48));
            return max(dot(vec2(p.x - size, abs(p.y)), vec2(0.42, 0.907)), notch);
        }
        default: { return to_line; }
    }
}

fn on_ground(shape: u32, local: vec2<f32>, per_pixel: f32, colour: vec4<f32>) -> vec4<f32> {
    let out = length(local);
    let pixels_in = (1.0 - out) / per_pixel;
    if shape == GLOW {
        let near = saturate(1.0 - out);
        return colour * near * near;
    } else if shape == HALO {
        return colour * saturate(0.9 / lens.pixel + 0.5 - abs(pixels_in));
    }
    let dome = 1.04 - 0.42 * smoothstep(0.0, 1.5, length(local - vec2(-0.25, -0.35)));
    let rim = saturate(1.3 / lens.pixel + 0.5 - pixels_in);
    let lit = mix(colour.rgb * dome, mix(colour.rgb, vec3(colour.a), 0.3), rim);
    return vec4(lit, colour.a) * saturate(pixels_in + 0.5);
}

@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let out = length(in.local);
    let per_pixel = max(length(vec2(dpdx(out), dpdy(out))), 1e-6);
    if in.shape >= GLOW {
        return on_ground(in.shape, in.local, per_pixel, in.colour);
    }
    let gap = to_shape(in.shape, in.local, in.length_and_size.x, in.length_and_size.y);
    let inside = saturate(0.5 - gap / lens.pixel);
    if in.shape == DISC || in.shape == DIAMOND || in.shape == ARROW {
        let rim = lens.background * in.colour.a;
        return mix(rim, in.colour, inside) * saturate(0.5 - (gap - RIM) / lens.pixel);
    }
    return in.colour * inside;
}
