// Every mark is a quad, shaded by its signed distance to the shape inside.

const DISC = 0u;
const DIAMOND = 1u;
const SQUARE = 2u;
const RING = 3u;
const LINE = 4u;
const ARROW = 5u;
const BOX = 6u;
const FRAME = 7u;

// An arrow head's half-width, in half-widths of its shaft.
const HEAD = 3.6;

struct Varying {
    @builtin(position) clip: vec4<f32>,
    // From the shape's middle, with x along a line.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) extent_and_size: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) shape: u32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) first: vec2<f32>,
    @location(1) last: vec2<f32>,
    @location(2) sizes: vec2<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) shape: u32,
    @location(5) heights_and_reach: vec3<f32>,
) -> Varying {
    let heights = heights_and_reach.xy;
    let start = flatten(first, heights.x);
    let end = flatten(last, heights.y);
    var height = mix(heights.x, heights.y, quad_corner(index).x);
    let size = max(sizes.x, sizes.y * view.point);
    var middle = (start + end) / 2.0;
    var along = vec2(1.0, 0.0);
    var extent = vec2(0.0);
    var reach = size;
    if shape <= RING {
        middle = mix(start, end, view.glide);
        height = mix(heights.x, heights.y, view.glide);
        reach = select(size, size * 1.25, shape == DIAMOND);
    } else if shape <= ARROW {
        extent.x = distance(start, end) / 2.0;
        along = select(along, (end - middle) / extent.x, extent.x > 0.0);
        reach = select(size, size * HEAD, shape == ARROW);
    } else {
        extent = abs(end - start) / 2.0;
    }
    let local = (quad_corner(index) * 2.0 - 1.0) * (extent + reach + view.pixel);
    let ground = middle + along * local.x + vec2(-along.y, along.x) * local.y;
    let clip = project(ground, height + max(CLEARANCE, heights_and_reach.z));
    return Varying(clip, local, vec3(extent, size), colour, shape);
}

fn to_box(p: vec2<f32>, extent: vec2<f32>) -> f32 {
    let outside = abs(p) - extent;
    return length(max(outside, vec2(0.0))) + min(max(outside.x, outside.y), 0.0);
}

fn to_arrow(p: vec2<f32>, half_length: f32, size: f32) -> f32 {
    let head = min(size * HEAD * 1.5, half_length * 1.3);
    let neck = half_length - head;
    let shaft = max(to_box(p, vec2(half_length, size)), p.x - neck - head * 0.3);
    let flank = dot(vec2(p.x - half_length, abs(p.y)), normalize(vec2(1.0, 1.5)));
    return min(shaft, max(flank, neck - p.x));
}

fn to_shape(shape: u32, p: vec2<f32>, extent: vec2<f32>, size: f32) -> f32 {
    switch shape {
        case DISC: { return length(p) - size; }
        case DIAMOND: { return (abs(p.x) + abs(p.y) - size * 1.25) * 0.7071; }
        case SQUARE: { return to_box(p, vec2(size * 0.7)) - size * 0.25; }
        case RING: { return abs(length(p) - size + view.point) - view.point; }
        case ARROW: { return to_arrow(p, extent.x, size); }
        case FRAME: { return abs(to_box(p, extent)) - size; }
        default: { return to_box(p, extent) - size; }
    }
}

@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    let size = in.extent_and_size.z;
    let gap = to_shape(in.shape, in.local, in.extent_and_size.xy, size);
    var colour = in.colour;
    if in.shape < RING {
        // Small glyphs go without a rim, which would swallow them.
        let width = view.point * saturate(size / view.point / 3.0 - 0.7);
        let share = saturate((gap + width) / view.pixel + 0.5) * saturate(width / view.pixel);
        colour = mix(colour, view.rim * colour.a, share);
    }
    return colour * saturate(0.5 - gap / view.pixel);
}
