use std::path::PathBuf;

/// A path as people paste or type it: perhaps in quotes, under `~`, or as a file manager's URL.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    if let Some(url) = text.strip_prefix("file://") {
        let path = percent_encoding::percent_decode_str(url).decode_utf8_lossy();
        // On Windows the drive comes after a slash that is not the path's.
        return path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into();
    }
    match (std::path::Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
