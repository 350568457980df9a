//! The folders of the source depend one way: no circle of imports runs between them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use walkdir::WalkDir;

use crate::sandbox::in_project;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The paths of `a::{b, c::d}` at the start of `text`, and the text after them.
fn expand(text: &str) -> (Vec<String>, &str) {
    let end = text.find(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
    let (stem, rest) = text.split_at(end.unwrap_or(text.len()));
    let Some(mut rest) = rest.strip_prefix('{').filter(|_| stem.ends_with("::")) else {
        return (vec![stem.to_owned()], rest);
    };
    let mut paths = Vec::new();
    loop {
        let (inner, after) = expand(rest.trim_start());
        paths.extend(inner.iter().map(|path| format!("{stem}{path}")));
        let (between, next) = after.split_at(after.find([',', '}']).unwrap() + 1);
        if between.ends_with('}') {
            return (paths, next);
        }
        rest = next;
    }
}

/// Every path in a module's code outside its tests, from the crate's root.
fn paths(module: &[&str], source: &str) -> Vec<Vec<String>> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|it| !it.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    let starts = ["crate::", "super::", "self::"]
        .iter()
        .flat_map(|it| code.match_indices(it));
    let starts = starts.filter(|&(at, _)| !code[..at].ends_with(':'));
    let resolve = |path: String| {
        let mut whole: Vec<String> = module.iter().map(|it| it.to_string()).collect();
        for segment in path.split("::") {
            match segment {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" | "" => {}
                name => whole.push(name.to_owned()),
            }
        }
        whole
    };
    starts
        .flat_map(|(at, _)| expand(&code[at..]).0)
        .map(resolve)
        .collect()
}

/// What each folder or file directly in `parent` uses of the others.
fn imports(parent: &[&str]) -> Imports {
    let (source, depth) = (in_project("src"), parent.len());
    let folder = source.join(parent.join("/"));
    let index =
        fs::read_to_string(folder.join(if depth == 0 { "lib.rs" } else { "mod.rs" })).unwrap();
    // An item that the parent exports again belongs to the folder that it came from.
    let exports = paths(parent, &index)
        .into_iter()
        .filter(|it| it.len() > depth + 1);
    let exports = exports.map(|it| (it[it.len() - 1].clone(), it[depth].clone()));
    let homes: BTreeMap<_, _> = exports
        .filter(|(name, _)| !folder.join(name).is_dir())
        .collect();
    let mut imports = Imports::new();
    for file in WalkDir::new(&folder)
        .into_iter()
        .map(|it| it.unwrap().into_path())
    {
        let name = file.strip_prefix(&source).unwrap().to_str().unwrap();
        let Some(module) = name.strip_suffix(".rs") else {
            continue;
        };
        let module: Vec<&str> = module
            .split(['/', '\\'])
            .filter(|&it| it != "mod")
            .collect();
        if module.len() == depth || module.contains(&"tests") {
            continue;
        }
        for path in paths(&module, &fs::read_to_string(&file).unwrap()) {
            if let Some(used) = path.get(depth).filter(|_| path[..depth] == *parent) {
                let used = homes.get(used).unwrap_or(used).clone();
                let own = imports.entry(module[depth].to_owned()).or_default();
                own.extend((used != module[depth]).then_some(used));
            }
        }
    }
    imports
}

/// What is left once everything that leads into no circle is taken away.
fn circles(mut imports: Imports) -> Imports {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, used| {
            used.retain(|it| left.contains(it));
            !used.is_empty()
        });
        if imports.len() == left.len() {
            return imports;
        }
    }
}

#[test]
fn no_circle_runs_between_folders() {
    for (parent, upper, lower) in [
        (&[][..], "cli", "base"),
        (&["mech"], "agent", "board"),
        (&["naval"], "game", "board"),
    ] {
        let mut imports = imports(parent);
        assert!(imports[upper].contains(lower));
        assert_eq!(circles(imports.clone()), Imports::new(), "in {parent:?}");
        imports
            .entry(lower.to_owned())
            .or_default()
            .insert(upper.to_owned());
        assert!(circles(imports).contains_key(lower));
    }
}

#[test]
fn the_runner_names_no_game_and_no_game_names_the_runner() {
    let imports = imports(&[]);
    for game in ["mech", "naval"] {
        assert_eq!(Vec::from_iter(&imports[game]), ["base"]);
        for folder in ["arena", "scenario", "study", "store", "report"] {
            assert!(!imports[folder].contains(game), "{folder} uses {game}");
        }
    }
}
