//! The source keeps to the layers that `docs/development.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each folder of the manual's table, from the top, with the crates that its row says it does not use.
fn layers() -> Vec<(String, Vec<String>)> {
    let manual = fs::read_to_string(format!("{ROOT}/docs/development.md")).unwrap();
    let row = |line: &str| {
        let (folder, rest) = line.strip_prefix("| `src/")?.split_once("/`")?;
        let unused = rest.split('|').nth(2)?.split('`').skip(1).step_by(2);
        Some((folder.to_owned(), unused.map(str::to_owned).collect()))
    };
    manual.lines().filter_map(row).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// The Rust of a file or a folder, without its tests and comments.
fn code(path: &Path) -> String {
    if name(path) == "tests" {
        return String::new();
    }
    if path.is_dir() {
        return entries(path).map(|it| code(&it)).collect();
    }
    if path.extension().is_none_or(|it| it != "rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn no_import_goes_up_a_layer() {
    let layers = layers();
    let source = Path::new(ROOT).join("src");
    let folders: BTreeSet<_> =
        entries(&source).filter(|it| it.is_dir()).map(|it| name(&it)).collect();
    assert_eq!(folders, layers.iter().map(|(folder, _)| folder.clone()).collect());
    for (depth, (folder, unused)) in layers.iter().enumerate() {
        let code = code(&source.join(folder));
        let above = layers[..depth].iter().map(|(upper, _)| format!("crate::{upper}"));
        for banned in above.chain(unused.iter().map(|it| format!("{it}::"))) {
            assert!(!code.contains(&banned), "src/{folder} uses {banned}");
        }
        assert!(!code.contains("crate::{"), "src/{folder} has an import that this cannot check");
    }
}

#[test]
fn the_parts_of_a_layer_import_each_other_in_no_cycle() {
    for (layer, _) in layers() {
        let folder = Path::new(ROOT).join("src").join(&layer);
        let parts: Vec<_> = entries(&folder).filter(|it| name(it) != "mod").collect();
        let imports_of = |part: &PathBuf| {
            let code = code(part);
            let parent = if part.is_dir() { format!("crate::{layer}") } else { "super".to_owned() };
            let is_imported = |other: &String| {
                [':', ';'].iter().any(|end| code.contains(&format!("{parent}::{other}{end}")))
            };
            let others = parts.iter().filter(|&other| other != part).map(|other| name(other));
            others.filter(is_imported).collect::<Vec<_>>()
        };
        let mut left: BTreeMap<_, _> = parts.iter().map(|it| (name(it), imports_of(it))).collect();
        // What imports nothing that is left cannot be in a cycle.
        while let Some((free, _)) =
            left.iter().find(|(_, it)| it.iter().all(|it| !left.contains_key(it)))
        {
            left.remove(&free.clone());
        }
        assert!(left.is_empty(), "src/{layer} has a cycle among {left:?}");
    }
}
