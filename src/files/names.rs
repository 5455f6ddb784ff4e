//! What a path says about its file.

use std::path::Path;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file's name without folder or extension, as one word that fits in a protocol line.
pub fn short_name(path: &Path) -> String {
    unpacked(path)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(char::is_whitespace, "_")
}

fn unpacked(path: &Path) -> &Path {
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    path.file_stem().filter(|_| is_packed).map_or(path, Path::new)
}

/// In lowercase, and without any `.gz`. It is empty if there is none.
pub fn extension(path: &Path) -> String {
    unpacked(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    unpacked(path).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A name for some contents, which tells them from any others.
pub fn fingerprint(contents: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(contents))
}

/// What finds a file again from any folder, given the name that found it.
pub fn source(name: &str, path: &Path) -> String {
    let absolute = std::path::absolute(path).ok().filter(|_| path == Path::new(name));
    absolute.map_or(name.into(), |path| path.display().to_string())
}
