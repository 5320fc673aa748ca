//! Looking closely: at layers, an agent, a cell, a path or the mesh.

pub mod agent_card;
pub mod cell_card;
pub mod layer_list;
pub mod lint_panel;
pub mod mesh_panel;
pub mod probe_card;
pub mod timings;
