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
fn each_room_imports_only_those_below_it() {
    const ROOMS: [&str; 12] = [
        "base", "problem", "store", "cnf", "engine", "verb", "board", "puzzle", "input", "question", "draw",
        "cli",
    ];
    let imports = imports();
    let floor = |room: &Module| {
        ROOMS.iter().position(|own| *own == room[0]).unwrap_or_else(|| panic!("{room:?} is no room"))
    };
    for (room, imported) in imports.iter().filter(|(module, _)| module.len() == 1) {
        assert!(imported.iter().all(|other| floor(other) < floor(room)), "{room:?} imports {imported:?}");
    }
    let knows = |from: &str, to: &str| {
        let module = |path: &str| path.split("::").map(str::to_owned).collect::<Module>();
        reached_from(&module(from), &imports).contains(&module(to))
    };
    assert!(knows("question", "verb") && knows("verb", "engine") && knows("engine::plan", "engine::roster"));
    for solving in ["cnf", "engine", "verb"] {
        assert!(!knows("puzzle", solving), "{solving}");
    }
    assert!(!knows("input::reader", "input::model") && !knows("engine::search", "engine::sat"));
}

/// The modules in which the code, without its comments, has one of these words.
fn naming(words: &[&str]) -> Vec<String> {
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    let has_word = |code: &String| {
        code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| words.contains(&word))
    };
    modules.iter().filter(|(_, code)| has_word(code)).map(|(module, _)| module.join("::")).collect()
}

#[test]
fn no_verb_or_question_names_a_puzzle() {
    let modules = naming(&["Placement", "Tiling", "Dissection"]);
    assert!(modules.contains(&"input::spec::puzzle".to_owned()));
    assert!(
        modules.iter().all(|module| module.starts_with("puzzle") || module.starts_with("input")),
        "{modules:?}"
    );
    assert!(naming(&["Tour", "Puzzle", "Board", "Kind"]).iter().all(|module| !module.starts_with("verb")));
}

/// Elsewhere a geometry is only made, never told from another.
#[test]
fn only_board_tells_the_geometries_apart() {
    assert_eq!(naming(&["Straight", "Twisted,", "Twisted)"]), ["board::geometry"]);
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut modules);
    let compares = |line: &str| {
        let is_of_geometry = [
            "Geometry::",
            "Surface::",
            "&SQUARES",
            "&HEXAGONS",
            "&CUBES",
            ".geometry ",
            ".surface ",
            ".grid() ",
            ".noun() ",
        ]
        .iter()
        .any(|name| line.contains(name));
        is_of_geometry
            && [" == ", " != ", "match ", "matches!", "let Geometry", "let Surface"]
                .iter()
                .any(|sign| line.contains(sign))
    };
    let comparing =
        modules.iter().filter(|(_, code)| code.lines().any(compares)).map(|(module, _)| module[0].as_str());
    assert_eq!(comparing.collect::<BTreeSet<_>>(), BTreeSet::from(["board"]));
}
