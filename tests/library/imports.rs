//! Dependencies point one way, in every folder of `src`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// The code of each module, without its comments and its unit tests.
fn read(folder: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = if name == "mod" { parent.clone() } else { [&parent[..], &[name.to_owned()]].concat() };
        if path.is_dir() {
            read(&path, &module, modules);
        } else if !["lib", "main", "tests"].contains(&name) {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text
                .lines()
                .take_while(|line| *line != "mod tests {")
                .filter(|line| !line.trim().starts_with("//"));
            modules.insert(module, lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// Every path that starts with `crate` or `super`, made absolute. Those in braces are spelt out.
fn paths(module: &Module, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for (start, base) in [("crate::", &module[..0]), ("super::", &module[..module.len() - 1])] {
        for rest in code.split(start).skip(1) {
            let end = rest.find(|c: char| !(c.is_alphanumeric() || "_:".contains(c))).unwrap_or(rest.len());
            let braced = rest[end..].strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
            for name in braced.split(',').filter(|name| braced.is_empty() || !name.trim().is_empty()) {
                let path = format!("{}{}", &rest[..end], name.split_whitespace().next().unwrap_or_default());
                paths.push(base.iter().cloned().chain(path.split("::").map(str::to_owned)).collect());
            }
        }
    }
    paths
}

/// For each module, those beside it in its folder that it or its children import.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let (mut modules, mut imports) = (BTreeMap::new(), BTreeMap::<Module, BTreeSet<Module>>::new());
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    for (module, code) in &modules {
        for path in paths(module, code) {
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if shared < module.len() {
                // A `mod.rs` imports its children, so a child that imported from it would close a circle.
                let target = path[..(shared + 1).min(path.len())].to_vec();
                assert!(modules.contains_key(&target), "{module:?} imports {path:?} from a mod.rs above it");
                imports.entry(module[..=shared].to_vec()).or_default().insert(target);
            }
        }
    }
    imports
}

fn reached_from(start: &Module, imports: &BTreeMap<Module, BTreeSet<Module>>) -> BTreeSet<Module> {
    let (mut reached, mut stack) = (BTreeSet::new(), vec![start]);
    while let Some(module) = stack.pop() {
        for next in imports.get(module).into_iter().flatten() {
            if reached.insert(next.clone()) {
                stack.push(next);
            }
        }
    }
    reached
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let imports = imports();
    let on_circles: Vec<_> =
        imports.keys().filter(|module| reached_from(module, &imports).contains(*module)).collect();
    assert!(on_circles.is_empty(), "{on_circles:?}");
}

#[test]
fn each_layer_knows_only_what_the_architecture_allows() {
    let imports = imports();
    let knows = |from: &str, to: &str| {
        let module = |path: &str| path.split("::").map(str::to_owned).collect::<Module>();
        reached_from(&module(from), &imports).contains(&module(to))
    };
    assert!(knows("question", "engine") && knows("plan", "engine") && knows("puzzle", "board"));
    for below in
        ["problem", "encode", "export", "solver", "journal", "run", "engine", "plan", "terms", "custom"]
    {
        assert!(!knows(below, "puzzle") && !knows(below, "board"), "{below}");
    }
    assert!(knows("input", "puzzle") && !knows("input", "model") && !knows("board", "input"));
    for above in ["input", "model", "encode", "solver", "engine", "plan"] {
        assert!(!knows("puzzle", above), "{above}");
    }
    assert!(!knows("engine", "plan") && !knows("engine::search", "engine::sat") && !knows("spec", "engine"));
}
