//! The files that connect a game to Jamscope, embedded so that the window can save them.
//!
//! It exists for the app, and promises nothing from one release to the next.

#![doc(hidden)]

pub use jamscope_link::PORT;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Client {
    pub engine: &'static str,
    pub stem: &'static str,
    pub extension: &'static str,
    /// What to do with the file.
    pub steps: &'static str,
    pub source: &'static str,
    /// The files that make it an add-on of its engine, by their names.
    pub add_on: &'static [(&'static str, &'static str)],
}

pub const CLIENTS: &[Client] = &[
    Client {
        engine: "Godot 4 add-on",
        stem: "jamscope_link",
        extension: "gd",
        steps: "Save it beside project.godot, and enable Jamscope under Project Settings > Plugins.",
        source: include_str!("godot4/jamscope_link.gd"),
        add_on: &[
            ("plugin.cfg", include_str!("godot4/plugin.cfg")),
            ("plugin.gd", include_str!("godot4/plugin.gd")),
        ],
    },
    Client {
        engine: "Godot 4",
        stem: "jamscope_link",
        extension: "gd",
        steps: "Save it in your project, and add it under Project Settings > Globals > Autoload.",
        source: include_str!("godot4/jamscope_link.gd"),
        add_on: &[],
    },
    Client {
        engine: "Godot 3",
        stem: "jamscope_link",
        extension: "gd",
        steps: "Save it in your project, and add it under Project Settings > AutoLoad.",
        source: include_str!("godot3/jamscope_link.gd"),
        add_on: &[],
    },
    Client {
        engine: "Unity",
        stem: "JamscopeLink",
        extension: "cs",
        steps: "Save it under Assets. It finds NavMeshAgents, and objects with the tag Agent.",
        source: include_str!("unity/JamscopeLink.cs"),
        add_on: &[],
    },
    Client {
        engine: "Rust or Bevy",
        stem: "jamscope_link",
        extension: "rs",
        steps: "Save it as a module. Call agent for each agent, and then end_tick.",
        source: jamscope_link::SOURCE,
        add_on: &[],
    },
    Client {
        engine: "C++",
        stem: "jamscope_link",
        extension: "h",
        steps: "Include it. Call agent for each agent, and then end_tick.",
        source: include_str!("cpp/jamscope_link.h"),
        add_on: &[],
    },
];
