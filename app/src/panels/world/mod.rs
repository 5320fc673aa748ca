//! The World workspace's widgets.

mod build_bar;
mod colour_menu;
mod detail;
mod findings;
mod hud;
mod keypad;
mod layout;
mod list;
mod map_editor;
mod map_view;
mod minimap;
mod pins;
mod route_banner;
mod table;
mod toolbar;
mod travel_menu;

pub use layout::WorldPanels;
pub use route_banner::destinations;
