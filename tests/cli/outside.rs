//! The real outside programs. `.ci/run` installs them and runs these.

use itertools::Itertools;

use crate::{Desk, json_lines, run};

const KISSAT: &str = "\"$PROJECT/scripts/kissat.py\"";
const GANAK: &str = "\"$PROJECT/scripts/ganak.py\"";

/// Each puzzle under each exportable encoding that it takes.
fn exports() -> Vec<(String, String)> {
    let puzzles = [
        ("quarter", "6"),
        ("quarter", "5 --encoding view=cells"),
        ("quarter", "6 --apart c1,c2,c3"),
        ("halve", "4x5"),
        ("cut", "3x4 --parts 3 --congruent"),
        ("place", "6 --number 5 --given b1"),
        ("tile", "4 --tiles L3,monomino:4 --symmetry rot180"),
        ("tour", "6 --symmetry rot90"),
        ("tour", "3x4 --open"),
        ("link", "2x3 --acyclic --degree 1..2"),
    ];
    let encodings = json_lines(&run("encodings --json").ok());
    let pairs = puzzles.iter().cartesian_product(&encodings).filter(|((puzzle, _), encoding)| {
        encoding["exportable"] == true && encoding["puzzles"].as_array().unwrap().contains(&(*puzzle).into())
    });
    let option = |encoding: &serde_json::Value| {
        format!("--encoding {}={}", encoding["key"].as_str().unwrap(), encoding["value"].as_str().unwrap())
    };
    pairs.map(|((puzzle, rest), encoding)| (format!("{puzzle} {rest}"), option(encoding))).collect()
}

#[test]
#[ignore = "needs cadical"]
fn every_export_passes_strict_cadical_and_decodes() {
    let desk = Desk::new();
    let large = [
        ("quarter 10", "--encoding connectivity=order"),
        ("quarter 10", "--encoding connectivity=flow"),
        ("quarter 40", "--encoding view=cells,connectivity=depth"),
        ("quarter 40", "--encoding view=cells,connectivity=single-flow"),
        ("quarter 16 --apart c5,k9,p2,e14 --together b12,m7,h11", ""),
        ("place 12 --torus --number 10", "--break-symmetry"),
    ]
    .map(|(puzzle, options)| (puzzle.to_owned(), options.to_owned()));
    for (puzzle, encoding) in exports().into_iter().chain(large) {
        let checked = puzzle.replace("--encoding view=cells", "");
        let line = format!(
            "boardsat export {puzzle} {encoding} -o f.cnf && cadical --strict f.cnf | boardsat decode f.cnf | boardsat verify {checked} --solution -"
        );
        assert_eq!(desk.shell(&line).ok(), "valid\n", "{puzzle} {encoding}");
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_cuts_glued_shapes_and_decode_draws_them() {
    let desk = Desk::new();
    // One for each number of parts. `benches/run cuts` has them all.
    for row in include_str!("../data/glued-shapes.tsv").lines().skip(1).take(4) {
        let (parts, shape, _) = row.split('\t').collect_tuple().unwrap();
        let puzzle = format!("cut {shape} --parts {parts} --congruent");
        let line = format!(
            "boardsat export {puzzle} -o f.cnf && cadical --strict f.cnf | boardsat decode f.cnf | boardsat verify {puzzle} --solution -"
        );
        assert_eq!(desk.shell(&line).ok(), "valid\n", "{puzzle}");
    }
}

#[test]
#[ignore = "needs pyganak"]
fn ganak_counts_every_export_as_we_do() {
    let desk = Desk::new();
    let classes = ["place 8 --distinct", "tile 4 --tiles domino --distinct"]
        .map(|puzzle| (puzzle.to_owned(), String::new()));
    for (puzzle, encoding) in exports().into_iter().chain(classes) {
        let ours = run(&format!("count {puzzle}")).ok();
        let theirs =
            desk.shell(&format!("boardsat export {puzzle} {encoding} -o f.cnf && {GANAK} f.cnf")).ok();
        assert!(theirs.ends_with(&format!("int {ours}")), "{puzzle} {encoding}: {theirs}");
    }
    assert_eq!(
        desk.shell(&format!("boardsat count place 5..8 --distinct --counter {GANAK}")).lines(),
        "5 2;6 1;7 6;8 12"
    );
}

#[test]
#[ignore = "needs cadical, minisat, cryptominisat5, picosat and python-sat"]
fn the_real_solvers_agree() {
    let desk = Desk::new();
    for solver in ["cadical", "minisat", "cryptominisat5", "picosat", KISSAT] {
        let with = |arguments| desk.shell(&format!("boardsat {arguments} --solver {solver}"));
        assert_eq!(with("count place 7 --distinct").ok(), "6\n", "{solver}");
        assert_eq!(with("count quarter 4 --plain").ok(), "5\n", "{solver}");
        assert_eq!(with("list tour 6 --symmetry rot90 --json").ok().lines().count(), 10, "{solver}");
        assert_eq!(with("solve tile 4x6 --tiles L4").ok().lines().count(), 4, "{solver}");
        with("solve place 6 --torus").fails(1, "no solution");
        let conflicts =
            json_lines(&with("compare place 8 --torus --repeat 1 --json").ok())[0]["conflicts"].as_u64();
        assert_eq!(conflicts > Some(10), !["picosat", KISSAT].contains(&solver), "{solver}");
    }
    desk.shell("boardsat export tour 8 -o t.cnf; minisat t.cnf answer; boardsat decode t.cnf answer && cryptominisat5 t.cnf | boardsat decode t.cnf").ok();
    desk.run("solve place 12 --torus --solver cadical --solver-arg=-c --solver-arg 1").fails(3, "undecided");
    assert_eq!(desk.leftovers(), [""; 0].map(std::path::PathBuf::from));
}

#[test]
#[ignore = "needs rate and cadical"]
fn rate_verifies_our_proofs_and_rejects_a_damaged_one() {
    let desk = Desk::new();
    let puzzles = [
        "place 8 --torus",
        "place 12 --torus --number 11 --break-symmetry",
        "tile 6 --remove a1,f6 --tiles domino",
    ];
    for (puzzle, solver) in puzzles.into_iter().cartesian_product(["varisat", "cadical"]) {
        desk.run(&format!("export {puzzle} -o f.cnf")).ok();
        desk.run(&format!("solve {puzzle} --solver {solver} --proof f.drat")).fails(1, "proof");
        assert!(
            desk.shell("rate --skip-unit-deletions f.cnf f.drat").ok().contains("s VERIFIED"),
            "{puzzle} {solver}"
        );
        let ran = desk.shell("tail -n 3 f.drat > cut.drat; rate --skip-unit-deletions f.cnf cut.drat");
        assert!(ran.out.contains("s NOT VERIFIED"), "{ran:?}");
    }
}

/// Replays an LRAT proof by unit propagation over its hints, which is all that cadical's need.
#[test]
#[ignore = "needs CaDiCaL 2 or later, named by CADICAL_LRAT"]
fn an_lrat_proof_numbers_the_clauses_as_the_export_does() {
    let desk = Desk::new();
    let numbers =
        |line: &str| line.split_whitespace().map(|word| word.parse::<i64>().ok()).collect::<Option<Vec<_>>>();
    let cnf = run("export place 6 --torus").ok();
    let mut clauses: std::collections::HashMap<i64, Vec<i64>> =
        (1..).zip(cnf.lines().filter_map(numbers)).collect();
    desk.shell("boardsat solve place 6 --torus --solver \"$CADICAL_LRAT\" --proof f.lrat").fails(1, "proof");
    for step in desk.read("f.lrat").lines().filter_map(numbers) {
        let (lemma, hints) = step[1..].split(|&number| number == 0).next_tuple().unwrap();
        let mut truths = lemma.iter().map(|lit| -lit).collect_vec();
        let conflicts = hints.iter().any(|hint| {
            let open = clauses[hint]
                .iter()
                .copied()
                .filter(|&lit| lit != 0 && !truths.contains(&-lit))
                .collect_vec();
            assert!(open.len() <= 1);
            truths.extend(&open);
            open.is_empty()
        });
        assert!(conflicts);
        clauses.insert(step[0], lemma.to_vec());
    }
    assert!(clauses.values().any(Vec::is_empty));
}

#[test]
#[ignore = "needs cadical, python-sat and xcover"]
fn other_programs_read_icnf_wcnf_and_dlx() {
    let desk = Desk::new();
    assert_eq!(desk.shell("boardsat export place 8 -o f.icnf; cadical -q f.icnf").code, 10);
    assert_eq!(desk.shell("boardsat export place 6 --torus -o f.icnf; cadical -q f.icnf").code, 20);

    let line = "boardsat export tour 6 --cubes 40 -o f.icnf; cadical f.icnf | boardsat decode f.icnf | boardsat verify tour 6 --solution -";
    assert_eq!(desk.shell(line).ok(), "valid\n");

    desk.run("export place 6 --torus --number max -o f.wcnf").ok();
    desk.write("most.py", "from pysat.examples.rc2 import RC2\nfrom pysat.formula import WCNF\nprint(sum(0 < x <= 36 for x in RC2(WCNF(from_file='f.wcnf')).compute()))");
    assert_eq!(desk.shell("python3 most.py").ok(), "4\n");

    desk.write(
        "cover.py",
        "import xcover\nitems, *options = [l.split() for l in open('f.dlx') if l[0] != '|']\n\
         assert max(map(len, items)) <= 8\nprimary = items[:items.index('|')] if '|' in items else items\n\
         print(sum(1 for _ in xcover.covers(options, primary=primary)))",
    );
    assert_eq!(desk.shell("boardsat export place 8 --given d1 -o f.dlx && python3 cover.py").ok(), "18\n");
    assert_eq!(
        desk.shell("boardsat export tile 3x20 --tiles pentominoes -o f.dlx && python3 cover.py").ok(),
        "8\n"
    );
}

#[test]
#[ignore = "needs rate, cadical, cryptominisat5 and python-sat"]
fn the_real_provers_and_checker_do_as_the_manual_says() {
    let desk = Desk::new();
    for (puzzle, solver) in
        ["place 8 --torus", "place 4 --number 17"].into_iter().cartesian_product(["varisat", "cadical"])
    {
        desk.run(&format!("solve {puzzle} --solver {solver} --proof p --checker rate"))
            .fails(1, "rate verified");
    }
    desk.script("liar", "echo 0 > $2; echo s UNSATISFIABLE; exit 20");
    desk.run("solve place 8 --solver ./liar --checker rate").fails(4, "did not verify");
    desk.run("solve place 6 --torus --solver cryptominisat5 --proof p").fails(1, "FRAT");
    assert!(desk.read("p").starts_with("o 1 "));
    desk.shell("boardsat solve place 6 --torus --solver \"$CADICAL_LRAT\" --proof p.lrat.gz")
        .fails(1, "LRAT");
    assert!(
        desk.shell("gunzip < p.lrat.gz | tail -n 1")
            .ok()
            .split(' ')
            .nth(1)
            .is_some_and(|word| ["0", "d"].contains(&word))
    );
    desk.shell(&format!("boardsat export place 3 -o f.cnf; {KISSAT} f.cnf p")).fails(1, "writes no proof");
    let large =
        "boardsat export place 114 --given a1,b1 -o f.cnf; cadical -q --strict f.cnf | boardsat decode f.cnf";
    desk.shell(large).fails(1, "unsatisfiable");
}

#[test]
#[ignore = "needs script, from util-linux, for a terminal"]
fn a_terminal_gets_colours_unless_they_are_turned_off() {
    let on_terminal = |variables: &str| {
        Desk::new()
            .shell(&format!(
                "TERM=xterm {variables} script -qec 'boardsat solve place 5 --torus -q' /dev/null"
            ))
            .ok()
    };
    let (coloured, plain) = (on_terminal("NO_COLOR="), on_terminal("NO_COLOR=1"));
    assert!(
        coloured.contains("\x1b[")
            && coloured.matches('♛').count() == 5
            && coloured.contains("a  b  c")
            && coloured.contains('┆')
    );
    assert!(!plain.contains('\x1b') && plain.matches('Q').count() == 5);
}
