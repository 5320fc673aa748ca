use std::env;
use std::path::PathBuf;

/// Where paths come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileDialogs {
    /// The system always has a dialog.
    Native,
    /// The system may have one. A dialog that is missing answers just as one that is cancelled, so
    /// a path can always be typed, and a button asks for the dialog.
    Offered,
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
        let is_wayland =
            is_linux && variable("WAYLAND_DISPLAY").or(variable("WAYLAND_SOCKET")).is_some();
        Self {
            dialogs: if is_linux { FileDialogs::Offered } else { FileDialogs::Native },
            drops: if is_wayland { FileDrops::Unheard } else { FileDrops::Heard },
            home: variable("JAMSCOPE_HOME")
                .map(PathBuf::from)
                .or_else(|| Some(dirs::data_local_dir()?.join("jamscope"))),
        }
    }
}
