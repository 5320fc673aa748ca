use std::path::PathBuf;

/// Where paths come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    /// Every path is typed, as on a system without a file dialog.
    TypedOnly,
}

/// What the machine offers the app.
#[derive(Clone, Debug)]
pub struct Host {
    pub dialogs: FileDialogs,
    /// A folder for preferences and drafts.
    pub home: Option<PathBuf>,
}

impl Host {
    pub fn desktop() -> Self {
        let chosen = std::env::var_os("JAMSCOPE_HOME")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        Self {
            dialogs: FileDialogs::Native,
            home: chosen.or_else(|| Some(dirs::data_local_dir()?.join("jamscope"))),
        }
    }
}
