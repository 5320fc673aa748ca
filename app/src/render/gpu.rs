/// A device and its queue: the window's, or one made without a display.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "no graphics adapter is usable: {0}\nJamscope needs Vulkan, Metal, Direct3D 12 or OpenGL, and \
     a software adapter will do. On Debian and Ubuntu, install mesa-vulkan-drivers and libvulkan1."
)]
pub struct GpuError(String);

impl GpuError {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl Gpu {
    /// The size of a texture for a viewport, within what the device allows.
    pub(super) fn pixels_for(&self, viewport: glam::Vec2, pixels_per_point: f32) -> glam::UVec2 {
        let largest = glam::UVec2::splat(self.device.limits().max_texture_dimension_2d);
        (viewport * pixels_per_point).round().as_uvec2().clamp(glam::UVec2::ONE, largest)
    }

    pub fn headless() -> Result<Self, GpuError> {
        let setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
        let instance = wgpu::Instance::new(setup.instance_descriptor);
        let options = wgpu::RequestAdapterOptions::default();
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(GpuError::new)?;
        let request = adapter.request_device(&(setup.device_descriptor)(&adapter));
        let (device, queue) = pollster::block_on(request).map_err(GpuError::new)?;
        Ok(Self { device, queue })
    }
}
