use std::ops::Range;

use glam::UVec2;
use wgpu::TextureUsages;

use super::{Gpu, GpuError};

pub const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// A colour texture to draw into, show in egui, or read back.
pub struct RenderTarget {
    view: wgpu::TextureView,
}

/// Some rows of a picture. A large one is drawn a band at a time, into a target of that size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Band {
    picture: UVec2,
    rows: Range<u32>,
}

impl Band {
    /// With no `rows`, it is the whole picture.
    pub fn new(picture: UVec2, rows: Option<Range<u32>>) -> Self {
        Self { picture, rows: rows.unwrap_or(0..picture.y) }
    }

    pub fn size(&self) -> UVec2 {
        self.picture.with_y(self.rows.end - self.rows.start)
    }

    /// Has a pass draw the whole picture, of which all but the band falls off the target.
    pub fn frame(&self, pass: &mut wgpu::RenderPass) {
        let size = self.picture.as_vec2();
        pass.set_viewport(0.0, -(self.rows.start as f32), size.x, size.y, 0.0, 1.0);
    }
}

pub(super) fn texture_descriptor(
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// A texture that is only ever drawn into.
pub(super) fn attachment(
    gpu: &Gpu,
    size: UVec2,
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> wgpu::TextureView {
    let plain = texture_descriptor(size, format, TextureUsages::RENDER_ATTACHMENT);
    let descriptor = wgpu::TextureDescriptor { sample_count, ..plain };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

pub(super) fn cleared_depth(
    view: &wgpu::TextureView,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard };
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(ops), stencil_ops: None }
}

impl RenderTarget {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let texture = gpu.device.create_texture(&texture_descriptor(size, COLOUR_FORMAT, usage));
        Self { view: texture.create_view(&Default::default()) }
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    /// The target as a pass's attachment, cleared to a colour first.
    pub fn cleared_to(&self, colour: egui::Color32) -> wgpu::RenderPassColorAttachment<'_> {
        let [r, g, b, a] = colour.to_normalized_gamma_f32().map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        wgpu::RenderPassColorAttachment {
            view: &self.view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        }
    }

    /// Copies as much of another target as fits, with its top left at a pixel.
    pub fn paste(&self, encoder: &mut wgpu::CommandEncoder, other: &Self, at: UVec2) {
        let size = other.size().min(self.size().saturating_sub(at));
        let mut destination = self.view.texture().as_image_copy();
        destination.origin = wgpu::Origin3d { x: at.x, y: at.y, z: 0 };
        let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        encoder.copy_texture_to_texture(other.view.texture().as_image_copy(), destination, extent);
    }

    /// Waits for what has been drawn, and returns it as rows of RGB.
    pub fn read_rgb(&self, gpu: &Gpu) -> Result<Vec<u8>, GpuError> {
        gpu.check()?;
        let (texture, size) = (self.view.texture(), self.size());
        let padded_row = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded_row),
            rows_per_image: None,
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);

        let (mapped, is_mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.send(result));
        let failed = |cause: &dyn ToString| GpuError::Failed(cause.to_string());
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| failed(&cause))?;
        gpu.check()?;
        is_mapped.recv().map_err(|cause| failed(&cause))?.map_err(|cause| failed(&cause))?;

        let bytes = buffer.get_mapped_range(..).map_err(|cause| failed(&cause))?;
        let pixels = (bytes.chunks_exact(padded_row as usize))
            .flat_map(|row| row.chunks_exact(4).take(size.x as usize));
        Ok(pixels.flat_map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect())
    }
}
