//! The World workspace's widgets.

mod detail;
mod hud;
mod layout;
mod map_view;
mod minimap;
mod route_banner;
mod table;
mod toolbar;

pub use layout::WorldPanels;
pub use route_banner::destinations;
