struct Varying {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec4<f32>,
}

// Drawn as a quad like all else, whose last corner repeats the third.
@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) first: vec2<f32>,
    @location(1) second: vec2<f32>,
    @location(2) third: vec2<f32>,
    @location(3) heights: vec3<f32>,
    @location(4) colour: vec4<f32>,
) -> Varying {
    let corner = select(select(third, second, index == 1u), first, index == 0u);
    let height = heights[min(index, 2u)];
    return Varying(project(flatten(corner, height), height + REACH), colour);
}

@fragment
fn fragment(in: Varying) -> @location(0) vec4<f32> {
    return in.colour;
}
