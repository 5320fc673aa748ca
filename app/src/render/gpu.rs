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
