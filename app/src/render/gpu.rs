use std::sync::{Arc, OnceLock};

/// A device and its queue: the window's, or one made without a display.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter is usable: {0}\nJamscope needs Vulkan, Metal, Direct3D 12 or OpenGL, and \
         a software adapter will do. On Debian and Ubuntu, install mesa-vulkan-drivers and libvulkan1. \
         To try another driver, set WGPU_BACKEND to vulkan, dx12 or gl."
    )]
    Missing(String),
    #[error("the graphics device has failed: {0}")]
    Failed(String),
}

impl GpuError {
    pub fn new(cause: impl ToString) -> Self {
        Self::Missing(cause.to_string())
    }
}

impl Gpu {
    /// From now on the device's errors are kept as its [`fault`](Self::fault), where wgpu would panic.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let fault = Arc::<OnceLock<String>>::default();
        let [of_error, of_loss] = [(); 2].map(|()| Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = of_error.set(Vec::from_iter(error.to_string().split_whitespace()).join(" "));
        }));
        device.set_device_lost_callback(move |_, cause| {
            _ = of_loss.set(if cause.is_empty() { "it was reset".into() } else { cause });
        });
        Self { device, queue, fault }
    }

    /// The first thing that has gone wrong. Nothing that the device draws after it can be trusted.
    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.fault().map_or(Ok(()), |fault| Err(GpuError::Failed(fault.into())))
    }

    /// Loses the device, as a driver's reset does.
    pub fn reset(&self) {
        self.device.destroy();
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// The size of a texture for a viewport, within what the device allows.
    pub(crate) fn pixels_for(&self, viewport: glam::Vec2, pixels_per_point: f32) -> glam::UVec2 {
        let largest = glam::UVec2::splat(self.device.limits().max_texture_dimension_2d);
        (viewport * pixels_per_point).round().as_uvec2().clamp(glam::UVec2::ONE, largest)
    }

    pub fn headless() -> Result<Self, GpuError> {
        let mut attempts = Self::backends().into_iter().map(Self::headless_on);
        let first = attempts.next().expect("there is a first choice");
        first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))
    }

    /// What to try in turn: wgpu's own choice, and then each backend alone. `WGPU_BACKEND` limits both.
    pub fn backends() -> Vec<wgpu::Backends> {
        let allowed =
            egui_wgpu::WgpuSetupCreateNew::without_display_handle().instance_descriptor.backends;
        let built = allowed & wgpu::Instance::enabled_backend_features();
        [allowed].into_iter().chain(built.iter().filter(|&backend| backend != built)).collect()
    }

    fn headless_on(backends: wgpu::Backends) -> Result<Self, GpuError> {
        let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
        setup.instance_descriptor.backends = backends;
        let instance = wgpu::Instance::new(setup.instance_descriptor);
        let options = wgpu::RequestAdapterOptions::default();
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(GpuError::new)?;
        let request = adapter.request_device(&(setup.device_descriptor)(&adapter));
        let (device, queue) = pollster::block_on(request).map_err(GpuError::new)?;
        Ok(Self::new(device, queue))
    }
}
