use std::env;
use std::path::PathBuf;

/// Where paths come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    /// The system's dialog did not appear when it was last asked for.
    Unanswered,
    /// Every path is typed, as on a system without a file dialog.
    #[default]
    TypedOnly,
}

/// Whether the window hears of a file that is dropped on it. Under Wayland, winit does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileDrops {
    #[default]
    Heard,
    Unheard,
}

/// What the machine offers the app.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub dialogs: FileDialogs,
    pub drops: FileDrops,
    /// A folder for preferences and drafts.
    pub home: Option<PathBuf>,
}

impl Host {
    pub fn desktop() -> Self {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let is_linux = cfg!(target_os = "linux");
        // There a dialog is a portal's, on the session's bus, or else zenity's.
        let has_bus = variable("DBUS_SESSION_BUS_ADDRESS").is_some()
            || dirs::runtime_dir().is_some_and(|folder| folder.join("bus").exists());
        let has_zenity = env::split_paths(&variable("PATH").unwrap_or_default())
            .any(|folder| folder.join("zenity").exists());
        let is_wayland =
            is_linux && variable("WAYLAND_DISPLAY").or(variable("WAYLAND_SOCKET")).is_some();
        Self {
            dialogs: if !is_linux || has_bus || has_zenity {
                FileDialogs::Native
            } else {
                FileDialogs::Unanswered
            },
            drops: if is_wayland { FileDrops::Unheard } else { FileDrops::Heard },
            home: variable("JAMSCOPE_HOME")
                .map(PathBuf::from)
                .or_else(|| Some(dirs::data_local_dir()?.join("jamscope"))),
        }
    }
}
