//! The table of movement models.

/// Hands the table to a macro. `maze` makes the enum of it, and `run` the calls to each model.
///
/// A row gives a model's variant and name, what the rest of the program may ask about it, and its
/// module with the types of its simulation, its state, its view and its explanation.
macro_rules! with_models {
    ($define:ident) => {
        $define! {
            /// One agent a cell.
            Grid, grid { summary: "one agent a cell", tick_ms: 250.0, has_discs: false, has_mesh: false }
                => grid::{Crowd, CrowdState, GridView, GridExplanation};
            /// Discs under crowd pressure.
            Horde, horde { summary: "discs under crowd pressure", tick_ms: 33.0, has_discs: true, has_mesh: false }
                => horde::{Horde, HordeState, HordeView, HordeExplanation};
            /// Agents that follow smoothed paths.
            Navmesh, navmesh { summary: "agents that follow smoothed paths", tick_ms: 33.0, has_discs: true, has_mesh: true }
                => navmesh::{Navigation, NavigationState, NavmeshView, NavmeshExplanation};
        }
    };
}
pub(crate) use with_models;
