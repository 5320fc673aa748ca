//! Draws fields as tiled textures.

use std::collections::HashMap;

use super::field::FieldTile;
use super::pipeline::{PipelineSpec, instance_buffer};
use super::textures::Textures;
use super::{Field, Gpu, Same, Scene, SceneItem};

/// A tile's corners and stride, as `field.wgsl` takes them.
type TileCorners = [f32; 5];

struct Uploaded {
    texture: wgpu::BindGroup,
    placement: wgpu::Buffer,
}

pub(super) struct FieldPass {
    pipeline: wgpu::RenderPipeline,
    textures: Textures,
    /// The tiles in view. One with nothing to show has no texture.
    tiles: HashMap<Same<Field>, HashMap<FieldTile, Option<Uploaded>>>,
}

impl FieldPass {
    pub fn new(device: &wgpu::Device, view_layout: &wgpu::BindGroupLayout) -> Self {
        let textures = Textures::new(device);
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32];
        let (shader, layouts) =
            (include_str!("field.wgsl"), [Some(view_layout), Some(&textures.layout)]);
        let pipeline = PipelineSpec::flat("fields", shader, &attributes, &layouts)
            .build::<TileCorners>(device);
        Self { pipeline, textures, tiles: HashMap::new() }
    }

    /// Uploads the tiles that have come into view, and frees those that have left it.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene) {
        let mut previous = std::mem::take(&mut self.tiles);
        for item in &scene.items {
            let SceneItem::Field(field) = item else { continue };
            let mut kept = previous.remove(field).unwrap_or_default();
            let tiles = (field.tiles(scene.camera.visible(), scene.pixel()))
                .map(|tile| {
                    (tile, kept.remove(&tile).unwrap_or_else(|| self.upload(gpu, field, tile)))
                })
                .collect();
            self.tiles.insert(field.clone(), tiles);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, field: &Same<Field>) {
        pass.set_pipeline(&self.pipeline);
        for tile in self.tiles.get(field).into_iter().flat_map(HashMap::values).flatten() {
            pass.set_bind_group(1, &tile.texture, &[]);
            pass.set_vertex_buffer(0, tile.placement.slice(..));
            pass.draw(0..4, 0..1);
        }
    }

    fn upload(&self, gpu: &Gpu, field: &Field, tile: FieldTile) -> Option<Uploaded> {
        let texels = field.paint(&tile);
        texels.iter().find(|&&texel| texel != [0; 4])?;

        let texture = self.textures.upload(gpu, tile.texels(), &texels);
        let placement: TileCorners = field.placement(&tile);
        Some(Uploaded { texture, placement: instance_buffer(&gpu.device, &placement) })
    }
}
