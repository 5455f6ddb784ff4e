//! What is asked of the file system. Without the feature `fs` there is none, and all is refused.

use std::io;
use std::path::PathBuf;

/// Comes before every use of a path.
pub fn check_present() -> io::Result<()> {
    if cfg!(feature = "fs") {
        return Ok(());
    }
    Err(io::Error::new(io::ErrorKind::Unsupported, "this build has no file system"))
}

/// The user's folder for things that must be kept.
pub fn data_folder() -> Option<PathBuf> {
    cfg_select! {
        feature = "fs" => { Some(dirs::data_dir()?.join("cazique")) }
        _ => { None }
    }
}

/// The user's folder for things that can be made again, unless `CAZIQUE_CACHE` names another.
pub fn cache_folder() -> Option<PathBuf> {
    cfg_select! {
        feature = "fs" => {
            let chosen = std::env::var_os("CAZIQUE_CACHE").filter(|folder| !folder.is_empty());
            chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("cazique")))
        }
        _ => { None }
    }
}
