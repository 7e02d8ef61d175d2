//! Exports and `decode`, with varisat and rustsat's parsers as the readers that are not ours.

use std::io::Read;

use itertools::Itertools;
use rustsat::instances::fio::opb::Options;
use rustsat::instances::{OptInstance, SatInstance};
use varisat::ExtendFormula;

use crate::{Desk, project, run};

pub fn solver(cnf: &str) -> varisat::Solver<'static> {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(cnf.as_bytes()).unwrap();
    solver
}

/// The number of models, told apart by their first `shown` variables.
fn models(mut solver: varisat::Solver, shown: usize) -> usize {
    let mut count = 0;
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        solver.add_clause(&model[..shown].iter().map(|&lit| !lit).collect_vec());
        count += 1;
    }
    count
}

fn comment<'a>(export: &'a str, key: &str) -> &'a str {
    export.lines().find_map(|line| line.split_once(&format!(" boardsat {key} "))).unwrap().1
}

pub fn choices(export: &str) -> usize {
    comment(export, "choices").parse().unwrap()
}

pub fn model_of(cnf: &str) -> Vec<isize> {
    let mut solver = solver(cnf);
    assert!(solver.solve().unwrap());
    solver.model().unwrap().iter().map(|lit| lit.to_dimacs()).collect()
}

#[test]
fn an_export_starts_with_its_header_and_is_the_same_every_time() {
    let cnf = run("export tour 6 --symmetry rot180").ok();
    assert!(cnf.starts_with("p cnf ") && cnf.contains("\nc p show 1 2 3 ") && !cnf.contains("  "));
    assert!(
        cnf.lines()
            .filter(|line| line.starts_with('c'))
            .all(|line| line.starts_with("c boardsat ") || line.starts_with("c p show "))
    );
    assert_eq!(cnf, run("export tour 6 --symmetry rot180 --threads 1 --seed 5").ok());
}

#[test]
fn projected_models_are_the_solutions_or_their_classes() {
    for puzzle in [
        "quarter 6",
        "quarter 6 --distinct --encoding view=cells,connectivity=flow",
        "quarter 6 --together a1,b2 --distinct",
        "quarter 7 --apart a1,b2,c3 --encoding view=boundary,connectivity=depth",
        "halve 4x6 --together a1,f3 --encoding view=cells,connectivity=single-flow",
        "tour 3x10 --encoding connectivity=single-flow",
        "place 5 --number 4 --symmetry rot180",
        "place 8 --distinct",
        "place 7 --torus --distinct",
        "place 5 --torus --piece rook --up-to affine",
        "place 13 --torus --regular --distinct",
        "place 4 --piece king --number max --distinct",
        "tile 4 --tiles domino --distinct",
        "tour 6 --symmetry rot90 --distinct",
        "tour 3x4 --open --directed --distinct",
        "place 5 --dominate --may-attack --number min --distinct",
        "place 4 --army rook:2,knight:2 --quota rows=0..2 --distinct",
        "tile 4 --tiles L3:1..,O4:0..1 --gaps --number max --distinct",
        "tour 4 --length 12 --directed --distinct",
        "halve 4 --complete aab./..../..../....",
        "place 4 --sides 2 --number 2 --distinct",
        "place 4 --piece king --attacks 1,3 --guards 1..2 --encoding cardinality=adder",
        "place 3 --piece wazir --may-attack --dominate --connected --distinct",
        "link 2x3 --acyclic --encoding connectivity=flow",
        "link 3 --connected --acyclic --distinct",
        "colour 3 --colours 3 --distinct",
        "tile 4 --tiles squares --distinct",
        "tile 3 --tiles domino --gaps --maximal",
        "tour 4 --open --uncrossed --length max",
    ] {
        let cnf = run(&format!("export {puzzle}")).ok();
        assert_eq!(
            models(solver(&cnf), choices(&cnf)).to_string(),
            run(&format!("count {puzzle}")).lines(),
            "{puzzle}"
        );
    }
}

#[test]
fn each_puzzle_has_an_export_with_one_model_for_each_solution() {
    for (puzzle, count) in [
        ("quarter 6 --encoding connectivity=order", 51),
        ("halve 4 --encoding connectivity=order,view=cells --distinct", 6),
        ("quarter 6 --together a1,b2 --encoding connectivity=order", 29),
        ("quarter 6 --apart c1,c2,c3 --encoding connectivity=order,view=boundary", 3),
        ("quarter 7 --apart a1,b2,c3 --encoding connectivity=order,view=cells", 8),
        ("place 4 --number 3", 24),
        ("tile 3x4 --tiles L3:4", 4),
        ("place 4 --may-attack --number 8 --quota rows=0..2 --quota columns=0..2 --quota diagonals=0..2", 11),
        ("tile 4 --tiles domino --gaps --number 7", 552),
        ("tile 2x4 --tiles domino:2.. --gaps", 60),
        ("tour 4 --length 6 --encoding connectivity=order", 20),
        ("tour 4 --length 14 --encoding connectivity=order", 16),
        ("tour 3x4 --open --encoding connectivity=order", 8),
    ] {
        let cnf = run(&format!("export {puzzle}")).ok();
        assert_eq!(comment(&cnf, "keeps-count"), "yes");
        assert_eq!(models(solver(&cnf), cnf.split(' ').nth(2).unwrap().parse().unwrap()), count, "{puzzle}");
    }
    assert_eq!(comment(&run("export place 8 --encoding amo=ladder").ok(), "keeps-count"), "no");
}

#[test]
fn the_cells_view_and_broken_symmetry_stay_small() {
    for (puzzle, most) in [
        ("quarter 40 --encoding view=cells,connectivity=order", 3_000_000),
        ("quarter 40 --encoding view=cells,connectivity=depth", 700_000),
        ("quarter 40 --encoding view=cells,connectivity=single-flow", 300_000),
        ("place 13 --torus --break-symmetry", 20_000),
        ("place 13 --torus --up-to affine --break-symmetry", 20_000),
        ("place 13 --torus --piece rook --number any --break-symmetry", 20_000),
    ] {
        let header = Desk::new().shell(&format!("boardsat export {puzzle} | head -n 1")).lines();
        assert!(header.rsplit(' ').next().unwrap().parse::<u32>().unwrap() <= most, "{puzzle}: {header}");
    }
}

#[test]
fn broken_symmetry_is_declared_and_decodes() {
    let desk = Desk::new();
    desk.run("export place 7 --torus --number 6 --break-symmetry -o q.cnf").ok();
    assert_eq!(comment(&desk.read("q.cnf"), "keeps-count"), "no");
    desk.write("answer", format!("SAT\n{} 0\n", model_of(&desk.read("q.cnf")).iter().join(" ")));
    assert_eq!(desk.run("decode q.cnf answer").ok().matches('Q').count(), 6);
    assert_eq!(comment(&run("export place 7 --break-symmetry --format opb").ok(), "keeps-count"), "no");
    run("export place 7 --break-symmetry --format dlx").fails(2, "--break-symmetry");
    run("compare place 7 --break-symmetry --task count").fails(2, "does not keep the count");
    run("solve place 7 --break-symmetry --engine search").fails(2, "belongs to the sat engine");
}

/// The solver keeps a copy of its formula, and finds no solution.
#[test]
fn solve_breaks_symmetry_unless_it_is_plain_or_proves() {
    let desk = Desk::new();
    desk.script("spy", "for file; do [ -f \"$file\" ] && cp \"$file\" seen.cnf && break; done; echo s UNSATISFIABLE; exit 20");
    let clauses = |cnf: &str| cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).count();
    let [plain, broken] = ["", "--break-symmetry"]
        .map(|option| clauses(&run(&format!("export place 6 --torus {option}")).ok()));
    assert!(plain < broken);
    for (options, expected) in [
        ("", broken),
        ("--break-symmetry=false", plain),
        ("--plain", plain),
        ("--plain --break-symmetry", broken),
        ("--proof p.drat", plain),
        ("--proof p.drat --break-symmetry", broken),
    ] {
        desk.run(&format!("solve place 6 --torus --solver ./spy {options}"));
        assert_eq!(clauses(&desk.read("seen.cnf")), expected, "{options}");
        std::fs::remove_file(desk.path("seen.cnf")).unwrap();
    }
    for (option, expected) in [("", plain), ("--break-symmetry", broken)] {
        let row =
            desk.run(&format!("compare place 6 --torus --solver ./spy --repeat 1 --json {option}")).ok();
        assert_eq!(crate::json_lines(&row)[0]["clauses"], expected);
        assert_eq!(clauses(&desk.read("seen.cnf")), expected);
    }
}

#[test]
fn a_seed_still_moves_the_piece_that_breaking_pins() {
    let drawn = (0..6).map(|seed| run(&format!("solve place 7 --torus --engine sat --seed {seed}")).ok());
    assert!(drawn.map(|picture| picture.find('Q')).unique().count() > 1);
}

#[test]
fn decode_reads_every_solvers_way_of_answering() {
    let desk = Desk::new();
    desk.run("export place 6 -o q.cnf").ok();
    let model = model_of(&desk.read("q.cnf"));
    let (flat, wrapped) = (
        model.iter().join(" "),
        model.chunks(7).map(|lits| format!("v {}\n", lits.iter().join(" "))).join(""),
    );
    let without_last =
        model.iter().rev().skip_while(|&&lit| lit < 0).collect_vec().into_iter().rev().join(" ");
    let drawn = [
        format!("c hello\ns SATISFIABLE\n{wrapped}v 0\nc bye\n"),
        format!("SAT\r\n{without_last} 0\r\n"),
        format!("{flat} 0"),
    ]
    .map(|answer| {
        desk.write("answer", answer);
        desk.run("decode q.cnf answer").ok()
    });
    assert!(drawn.iter().all_equal() && drawn[0].matches('Q').count() == 6);

    let flipped = model.iter().map(|lit| -lit.abs()).join(" ");
    for (answer, code, cause) in [
        ("s UNSATISFIABLE\n".to_owned(), 1, "unsatisfiable"),
        ("UNSAT\n".into(), 1, "unsatisfiable"),
        ("s UNKNOWN\n".into(), 3, "undecided"),
        ("c UNKNOWN\n".into(), 3, "undecided"),
        ("s INDETERMINATE\n".into(), 3, "undecided"),
        ("INDET\n".into(), 3, "undecided"),
        (String::new(), 4, "no status"),
        ("s SATISFIABLE\n".into(), 4, "no model"),
        (format!("s SATISFIABLE\n{wrapped}"), 4, "cut short"),
        (format!("s SATISFIABLE\nv {flipped} 0\n"), 4, "is false"),
        (format!("s SATISFIABLE\nv {flat} 9999 0\n"), 4, "variable 9999"),
        (format!("s UNSATISFIABLE\ns SATISFIABLE\nv {flat} 0\n"), 4, "two different"),
    ] {
        desk.write("answer", answer);
        desk.run("decode q.cnf answer").fails(code, cause);
    }
}

#[test]
fn decode_completes_a_model_of_the_shown_variables() {
    let desk = Desk::new();
    let cnf = run("export tour 6 --symmetry rot90").ok();
    let (model, shown) = (model_of(&cnf), choices(&cnf));
    assert!(model[shown..].iter().any(|&lit| lit > 0));
    let decode = |cnf: &str, lits: &[isize]| {
        desk.write("t.cnf", cnf);
        desk.write("answer", format!("s SATISFIABLE\nv {} 0\n", lits.iter().join(" ")));
        desk.run("decode t.cnf answer")
    };
    assert_eq!(decode(&cnf, &model[..shown]).without_notes().ok(), decode(&cnf, &model).ok());
    let last = model.len();
    decode(&format!("{cnf}{last} 0\n-{last} 0\n"), &model[..shown]).fails(4, "no values of the variables");
}

#[test]
fn decode_says_when_clauses_were_added() {
    let desk = Desk::new();
    let cnf = run("export place 4").ok();
    let clauses: usize = comment(&cnf, "clauses").parse().unwrap();
    for header in [clauses, clauses + 1] {
        let edited = format!("{}2 0\n", cnf.replacen(&format!(" {clauses}\n"), &format!(" {header}\n"), 1));
        desk.write("q.cnf", edited);
        desk.write("answer", "SAT\n2 8 9 15 0\n");
        desk.run("decode q.cnf answer").saying("has 1 added clause").ok();
        desk.write("answer", "UNSAT\n");
        desk.run("decode q.cnf answer --quiet").fails(1, "with its 1 added clause");
    }
}

#[test]
fn a_comment_too_long_for_drat_trim_follows_the_clauses() {
    let desk = Desk::new();
    desk.write("wide", "x".repeat(70_000));
    let cnf = desk.run("export place wide --piece wazir --number any").ok();
    let (late, early): (Vec<_>, Vec<_>) = cnf.lines().enumerate().partition(|(_, line)| line.len() > 65_000);
    assert!(late[0].0 == early.len() && late[0].1.starts_with("c boardsat model "));
    assert!(late[1].1.starts_with("c p show 1 2 ") && late.len() == 2);
    desk.write("q.cnf", &cnf);
    desk.write("answer", "SAT\n1 0\n");
    assert!(desk.run("decode q.cnf answer").ok().starts_with("W . . "));
    assert!(run("export place 114").ok().lines().last().unwrap().starts_with("c p show "));
}

#[test]
fn a_damaged_formula_or_answer_never_gives_a_wrong_picture() {
    let (desk, mut rng) = (Desk::new(), fastrand::Rng::with_seed(3));
    let cnf = run("export place 4 --given b1").ok();
    let answer = format!("s SATISFIABLE\nv {} 0\n", model_of(&cnf).iter().join(" "));
    for round in 0..300 {
        let mut files = [cnf.clone().into_bytes(), answer.clone().into_bytes()];
        let damaged = &mut files[round % 2];
        let place = rng.usize(..damaged.len());
        match rng.u8(..3) {
            0 => damaged.truncate(place),
            1 => damaged[place] = rng.u8(..),
            _ => damaged.insert(place, b"0123456789- \n"[rng.usize(..13)]),
        }
        desk.write("q.cnf", &files[0]);
        desk.write("answer", &files[1]);
        let ran = desk.run("decode q.cnf answer");
        assert!(
            matches!(ran.code, 2 | 4) || ran.out == ". . Q .\nQ . . .\n. . . Q\n. Q . .\n",
            "round {round}: {ran:?}"
        );
    }
}

#[test]
fn stored_exports_of_format_1_still_decode() {
    let folder = project().join("tests/data/format-1");
    for name in ["quarter", "halve", "place", "regular", "tile", "tour"] {
        let stem = folder.join(name).display().to_string();
        assert_eq!(
            run(&format!("decode '{stem}.cnf' '{stem}.answer'")).ok(),
            std::fs::read_to_string(format!("{stem}.txt")).unwrap()
        );
    }
}

#[test]
fn a_gz_file_holds_the_same_formula_and_decodes() {
    let desk = Desk::new();
    desk.run("export quarter 6 -o q.cnf.gz").ok();
    let mut cnf = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(desk.path("q.cnf.gz")).unwrap())
        .read_to_string(&mut cnf)
        .unwrap();
    assert_eq!(cnf, run("export quarter 6").ok());
    desk.write("answer", format!("SAT\n{} 0\n", model_of(&cnf).iter().join(" ")));
    assert_eq!(desk.run("decode q.cnf.gz answer").ok().matches('d').count(), 9);
}

#[test]
fn the_cubes_of_icnf_share_out_the_solutions() {
    for (puzzle, count) in [("place 8", 92), ("place 5 --number 4 --distinct", 11), ("quarter 6", 51)] {
        let icnf = run(&format!("export {puzzle} --format icnf")).ok();
        let (cubes, clauses): (Vec<_>, Vec<_>) =
            icnf.lines().skip(1).partition(|line| line.starts_with("a "));
        let under = |cube: &&str| {
            let units = cube
                .split(' ')
                .filter(|word| !["a", "0"].contains(word))
                .map(|lit| format!("{lit} 0\n"))
                .join("");
            models(solver(&format!("{}\n{units}", clauses.join("\n"))), choices(&icnf))
        };
        assert!(cubes.len() > 8);
        assert_eq!((cubes.iter().map(under).sum::<usize>(), under(&"a 0")), (count, count), "{puzzle}");
    }
}

fn from_rustsat(instance: SatInstance) -> varisat::Solver<'static> {
    let mut solver = varisat::Solver::new();
    for clause in instance.into_cnf().0 {
        solver.add_clause(
            &clause.iter().map(|lit| varisat::Lit::from_index(lit.vidx(), lit.is_pos())).collect_vec(),
        );
    }
    solver
}

#[test]
fn rustsat_reads_opb_to_the_same_count() {
    for (puzzle, count) in [
        ("place 4 --number 3", 24),
        ("place 8 --distinct", 12),
        ("tour 3x10", 16),
        ("place 5 --piece king --number 5 --symmetry rot90", 4),
    ] {
        let opb = run(&format!("export {puzzle} --format opb")).ok();
        assert!(opb.starts_with("* #variable= ") && !opb.contains(['~', '<']));
        assert_eq!(opb.split([' ', '\n']).nth(4).unwrap(), opb.matches(";\n").count().to_string());
        let instance = SatInstance::from_opb(&mut opb.as_bytes(), Options::default()).unwrap();
        assert_eq!(models(from_rustsat(instance), choices(&opb)), count, "{puzzle}");
    }
}

#[test]
fn rustsat_reads_wcnf_with_a_soft_clause_for_each_orbit() {
    let wcnf = run("export place 3 --piece king --number max --symmetry rot180 --format wcnf").ok();
    let (hard, objective) =
        OptInstance::<rustsat::instances::BasicVarManager>::from_dimacs(&mut wcnf.as_bytes())
            .unwrap()
            .decompose();
    let weights = objective.into_soft_cls().0.into_iter().map(|(_, weight)| weight).sorted().collect_vec();
    assert_eq!(weights, [1, 2, 2, 2, 2]);
    assert_eq!(
        models(from_rustsat(hard), 5).to_string(),
        run("count place 3 --piece king --number any --symmetry rot180").lines()
    );
}

/// The best models of the hard clauses, by the weight of the soft ones that they break.
#[test]
fn the_optima_of_wcnf_are_the_solutions_for_min_and_max() {
    for puzzle in [
        "place 4 --dominate --number min",
        "place 5 --piece king --dominate --number min --symmetry rot90",
        "place 3 --may-attack --quota diagonals=0..1 --number max",
        "tile 3x4 --tiles domino,L3,O4 --number min",
        "tile 4 --tiles S4:2.. --gaps --number max",
        "tour 4 --length max",
        "tour 3 --piece wazir --ends a1,c3 --length min",
        "tile 3 --remove a1 --tiles rectangles --number min",
        "cut 2x3 --apart a1,b1,c2 --parts min",
        "cut 2x3 --congruent --together a1,b1 --parts max",
    ] {
        let wcnf = run(&format!("export {puzzle} --format wcnf")).ok();
        let desk = Desk::new();
        desk.write("f.wcnf", &wcnf);
        let hard = wcnf.lines().filter_map(|line| line.strip_prefix("h ")).join("\n");
        let numbers = |line: &str| line.split(' ').map(|word| word.parse::<isize>().unwrap()).collect_vec();
        let soft = wcnf.lines().filter(|line| !line.starts_with(['c', 'h'])).map(numbers).collect_vec();
        let (mut solver, mut costs) = (solver(&(hard + "\n")), Vec::new());
        while solver.solve().unwrap() {
            let whole = solver.model().unwrap();
            if costs.is_empty() {
                desk.write("answer", format!("s SATISFIABLE\nv {}\n", whole.iter().join(" ")));
                desk.run("decode f.wcnf answer").ok();
            }
            let model = &whole[..choices(&wcnf)];
            let broken = soft.iter().filter(|soft| model.iter().any(|lit| lit.to_dimacs() == -soft[1]));
            costs.push(broken.map(|soft| soft[0]).sum::<isize>());
            solver.add_clause(&model.iter().map(|&lit| !lit).collect_vec());
        }
        let optima = costs.iter().min_set().len();
        assert!(optima < costs.len(), "{puzzle}");
        assert_eq!(optima.to_string(), run(&format!("count {puzzle}")).lines(), "{puzzle}");
    }
}
