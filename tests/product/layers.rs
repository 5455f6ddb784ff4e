//! The folders of `src` import one another in one direction only.

use std::path::{Path, PathBuf};

use crate::client::in_project;

/// From the top. A module may use only those in later rows.
const LAYERS: [&[&str]; 15] = [
    &["fuzzing", "cli"],
    &["web"],
    &["protocol"],
    &["session"],
    &["tools"],
    &["engine"],
    &["scan"],
    &["record"],
    &["games"],
    &["crossword", "letterpress", "backwords"],
    &["common"],
    &["search", "lexicon"],
    &["cache"],
    &["files", "block", "random"],
    &["error", "bits", "queue"],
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

/// The folders in which no file imports itself through others.
const ACYCLIC: [&str; 4] = ["cli", "protocol", "record", "session"];

#[test]
fn no_files_of_a_folder_import_one_another_in_a_circle() {
    let root = in_project("src");
    let module = |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned());
        parts.filter(|part| part != "mod").collect::<Vec<_>>()
    };
    for folder in ACYCLIC {
        let mut paths = sources(&root.join(folder));
        paths.retain(|path| !path.ends_with("tests.rs"));
        let modules: Vec<_> = paths.iter().map(|path| module(path)).collect();
        let imports = |(path, own): (&PathBuf, &Vec<String>)| {
            let source = std::fs::read_to_string(path).unwrap();
            let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let source = format!("\n{}", source.replace("\npub use ", "\nuse "));
            let mut used = Vec::new();
            for import in source.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap())
            {
                let (stem, names) = import.split_once('{').unwrap_or((import, ""));
                for name in names.split(',').filter(|name| names.is_empty() || name.trim() != "}") {
                    let mut target = own.clone();
                    for part in format!("{stem}{name}").split("::") {
                        match part.trim_matches(|c: char| !c.is_alphanumeric() && c != '_') {
                            "crate" => target.clear(),
                            "super" => _ = target.pop(),
                            part => target.push(part.into()),
                        }
                    }
                    let holders = modules.iter().filter(|module| target.starts_with(module));
                    used.extend(
                        holders.max_by_key(|module| module.len()).filter(|&one| one != own),
                    );
                }
            }
            (own.clone(), used)
        };
        let mut left: Vec<_> = paths.iter().zip(&modules).map(imports).collect();
        assert!(left.iter().any(|(_, used)| !used.is_empty()));
        while let Some(free) = left.iter().position(|(_, used)| used.is_empty()) {
            let (done, _) = left.swap_remove(free);
            left.iter_mut().for_each(|(_, used)| used.retain(|&other| *other != done));
        }
        assert!(left.is_empty(), "these are in a circle, or import one: {left:?}");
    }
}
