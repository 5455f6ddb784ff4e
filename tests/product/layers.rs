//! The folders of `src` import one another in one direction only.

use std::path::{Path, PathBuf};

use crate::client::in_project;

/// From the top. A module may use only those in later rows.
const LAYERS: [&[&str]; 13] = [
    &["fuzzing", "cli"],
    &["web"],
    &["protocol"],
    &["tools"],
    &["engine"],
    &["record"],
    &["games"],
    &["crossword", "letterpress", "backwords"],
    &["common"],
    &["search", "lexicon"],
    &["cache"],
    &["files", "block", "random"],
    &["error", "bits"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().filter(|&kind| kind == "rs").map(|_| path.into()))
        }
    }
}

#[test]
fn each_module_uses_only_those_below_it() {
    let layer = |module: &str| LAYERS.iter().position(|row| row.contains(&module));
    let (root, mut uses) = (in_project("src"), 0);
    for path in sources(&root) {
        let own = path.strip_prefix(&root).unwrap().iter().next().map(Path::new);
        let own = own.and_then(Path::file_stem).unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&own) || path.ends_with("tests.rs") {
            continue;
        }
        let level = layer(own).unwrap_or_else(|| panic!("{own} is in no layer"));
        let source = std::fs::read_to_string(&path).unwrap();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        for after in code.flat_map(|line| line.split("crate::").skip(1)) {
            let names =
                after.strip_prefix('{').and_then(|list| list.split('}').next()).unwrap_or(after);
            for name in names.split(", ").take(if after.starts_with('{') { usize::MAX } else { 1 })
            {
                let used = name.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(used == own || layer(used) > Some(level), "{} uses {used}", path.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}
