//! The check of a formula, against brute force.

use boardsat::{Assessment, CnfFile, FlawKind, Format, Method, Question, Settings, draw};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::agreement::mixed_cases;
use crate::dimacs::{Dimacs, Models, map_under, mutate};
use crate::tape::config;
use crate::{count, model};

fn check(question: &Question, file: &CnfFile, settings: &Settings) -> Assessment<boardsat::Solution> {
    question.ask(settings).check(file).unwrap().answer
}

fn encoded(pairs: &str) -> Settings {
    let mut settings = Settings::default();
    for (key, value) in pairs.split(',').filter_map(|pair| pair.split_once('=')) {
        settings.encodings.choose(key, value).unwrap();
    }
    settings
}

/// As it is, it shares its clauses with the export. In disguise it has to be proved.
fn assert_accepted(arguments: &str, settings: &Settings, judging: &Settings, rng: &mut Rng) {
    let (question, mut text) = (model(arguments).unsplit().question().unwrap(), Vec::new());
    // Not every group of classes can be exported.
    if question.export(Format::Dimacs, settings, &mut text).is_err() {
        return assert!(arguments.contains("--symmetry"), "{arguments}");
    }
    let (plain, export) =
        (CnfFile::read(&text[..], "export".as_ref()).unwrap(), Dimacs::of(&question, settings).unwrap());
    let says_kept = String::from_utf8(text).unwrap().contains("keeps-count yes");
    let verdicts = [plain, export.disguised(None).file(), export.disguised(Some(rng)).file()].map(|file| {
        let assessment = check(&question, &file, judging);
        assert!(assessment.flaw.is_none(), "{arguments}: {assessment}");
        assessment.keeps_count()
    });
    assert!(
        verdicts.iter().all_equal() && (!says_kept || verdicts[0] == Some(true)),
        "{arguments}: {verdicts:?}"
    );
}

#[test]
fn the_export_in_every_encoding_is_accepted() {
    let puzzles = [
        "quarter 6",
        "quarter 6 --apart c1,c2,c3",
        "halve 4x5",
        "place 6 --number 5 --given b1",
        "place 5 --dominate --may-attack --number min",
        "tile 4 --tiles L3,monomino:4 --symmetry rot180",
        "tile 3x4 --tiles L3 --gaps --number 3",
        "tour 6 --symmetry rot90",
        "tour 3x4 --open --directed",
        "tour 3x4 --piece wazir --length 8",
        "place 3 --piece king --attacks 1,3.. --guards 1..2 --connected",
        "place 3x4 --sides 2 --number 2",
        "link 2x3 --acyclic --degree 1..",
        "colour 2x3 --colours 3",
        "tile 3 --tiles squares --tatami",
    ];
    let known = Settings::default().encodings;
    let pairs = known
        .iter()
        .filter(|encoding| encoding.is_exportable())
        .map(|encoding| (encoding.key(), encoding.name()));
    let (pairs, mut rng) =
        (pairs.chain(known.views().map(|(view, _)| ("view", view))).collect_vec(), Rng::with_seed(1));
    for (arguments, (key, value)) in iproduct!(puzzles, pairs) {
        if boardsat::keys::puzzles().any(|(name, keys)| arguments.starts_with(name) && keys.contains(&key)) {
            assert_accepted(arguments, &encoded(&format!("{key}={value}")), &Settings::default(), &mut rng);
        }
    }
}

#[test]
fn the_export_of_a_random_puzzle_is_accepted() {
    let (mut breaking, mut rng) = (Settings::default(), Rng::with_seed(2));
    breaking.break_symmetry = Some(true);
    for case in mixed_cases(15).filter(|case| case.total < 500) {
        assert_accepted(&case.arguments, &Settings::default(), &Settings::default(), &mut rng);
        assert_accepted(&case.arguments, &breaking, &breaking, &mut rng);
    }
}

/// Returns whether the mutant admits a non-solution or loses a solution, and else whether it keeps the count.
fn judged(
    mutant: &Dimacs,
    solutions: &Models,
    question: &Question,
    settings: &Settings,
) -> (Option<bool>, Option<bool>) {
    let (models, assessment) = (mutant.models(mutant.defining), check(question, &mutant.file(), settings));
    let about = format!("{}: {assessment}\n{}", question.describe(), mutant.text());
    assert_eq!(assessment.flaw.is_some(), !models.keys().eq(solutions.keys()), "{about}");
    let Some(flaw) = &assessment.flaw else {
        assert_eq!(assessment.keeps_count(), Some(!models.values().contains(&true)), "{about}");
        return (None, assessment.keeps_count());
    };
    let is_in = (models.contains_key(&flaw.variables), solutions.contains_key(&flaw.variables));
    assert_eq!(is_in, (flaw.kind == FlawKind::Admits, flaw.kind == FlawKind::Loses), "{about}");
    let pictures = [
        flaw.figure.to_string(),
        draw::terminal(&flaw.figure),
        draw::solution(&flaw.figure, Some(&flaw.fault), &Default::default()).svg(),
    ];
    assert!(pictures.iter().all(|picture| picture.ends_with('\n')));
    (Some(flaw.kind == FlawKind::Admits), None)
}

#[test]
fn a_random_puzzle_with_many_clauses_dropped_is_judged_as_brute_force_judges_it() {
    let (mut rng, settings, mut admitting) = (Rng::with_seed(6), Settings::default(), 0);
    for case in mixed_cases(40) {
        let mut whole = model(&case.arguments).unsplit();
        whole.take("distinct");
        whole.take("up-to");
        let question = whole.question().unwrap();
        let mut formula = Dimacs::of(&question, &settings).unwrap();
        if formula.defining > 16 || formula.variables > 40 {
            continue;
        }
        let (solutions, kept) = (formula.models(formula.defining), rng.f64());
        formula.clauses.retain(|_| rng.f64() < kept);
        admitting += usize::from(judged(&formula, &solutions, &question, &settings).0 == Some(true));
    }
    assert!(crate::tape::is_enough(admitting, 50), "{admitting}");
}

#[test]
fn a_mutant_is_convicted_exactly_when_brute_force_says_that_it_differs() {
    let originals = [
        ("place 5", ""),
        ("place 5", "amo=ladder"),
        ("place 4 --number 3", "amo=bitwise,cardinality=adder"),
        ("place 3 --piece king --number 2", "cardinality=sequential"),
        ("place 3 --army king:1,rook:1", ""),
        ("place 4 --dominate --number 3", "amo=prefix"),
        ("place 5 --torus --regular", ""),
        ("tile 3x4 --tiles domino", "amo=product"),
        ("tile 3 --tiles L3 --gaps --number 2", "amo=commander"),
        ("tile 4 --tiles domino --symmetry rot180", ""),
        ("quarter 4", "connectivity=order"),
        ("quarter 4", "view=cells,connectivity=depth"),
        ("quarter 5 --apart a1,b2", ""),
        ("halve 3x4", "connectivity=elimination"),
        ("halve 2x4", "connectivity=flow"),
        ("tour 3x4 --piece wazir", "connectivity=crt"),
        ("tour 2x3 --piece king --directed", "connectivity=binary"),
        ("tour 2x3 --piece wazir --open --length 4", ""),
    ];
    let (mut rng, mut verdicts) = (Rng::with_seed(3), Vec::new());
    for (arguments, pairs) in originals {
        let (question, settings) = (model(arguments).question().unwrap(), encoded(pairs));
        let original = Dimacs::of(&question, &settings).unwrap();
        let solutions = original.models(original.defining);
        assert_eq!(solutions.len().to_string(), count(arguments, &Settings::default()).unwrap());
        // A view that is named would claim the variables that a mutant has other uses for.
        let settings = encoded(&pairs.replace("view=cells", ""));
        for index in 0..config(40).cases {
            // Half of them share most of their clauses with the export that they are compared with.
            let mut mutant = if index % 2 == 0 { original.clone() } else { original.disguised(None) };
            mutate(&mut mutant, &mut rng);
            let verdict = judged(&mutant, &solutions, &question, &settings);
            verdicts.push(verdict);

            // In a numbering of its own it is the same formula. The labels of a view would be claimed too.
            if index % 4 < 2 && !pairs.contains("view") && !arguments.contains("--apart") {
                let (renumbered, images) = mutant.renumbered(&mut rng);
                let file =
                    renumbered.file().named(&map_under(&images, &question, &settings), "vars").unwrap();
                let assessment = check(&question, &file, &settings);
                assert_eq!(
                    (assessment.flaw.is_some(), assessment.keeps_count()),
                    (verdict.0.is_some(), verdict.1)
                );
            }
        }
    }
    // Each verdict is common: admits, loses, and right with the count kept or not.
    let tally = verdicts.iter().counts();
    assert!(tally.len() == 4 && tally.values().all(|&times| crate::tape::is_enough(times, 25)), "{tally:?}");
}

/// One queen in each row, and no two on a line.
fn usual_queens(n: i32) -> Dimacs {
    let mut clauses = (0..n).map(|y| (1..=n).map(|x| y * n + x).collect_vec()).collect_vec();
    for (a, b) in (0..n * n).array_combinations().map(|[a, b]| (a, b)) {
        let (dx, dy) = ((a % n - b % n).abs(), (a / n - b / n).abs());
        if dx == 0 || dy == 0 || dx == dy {
            clauses.push(vec![-a - 1, -b - 1]);
        }
    }
    let cells = (n * n) as usize;
    Dimacs { variables: cells, clauses, choices: cells, defining: cells }
}

#[test]
fn a_board_far_too_large_to_list_is_checked_without_listing() {
    let (question, settings) = (model("place 26").question().unwrap(), Settings::default());
    let ladder = Dimacs::of(&question, &encoded("amo=ladder")).unwrap().disguised(None);
    // That each column has a queen is the pigeonhole principle, here.
    for (formula, keeps_count) in [(usual_queens(26), true), (ladder, false)] {
        let report = question.ask(&settings).check(&formula.file()).unwrap();
        assert!(report.answer.flaw.is_none() && !report.methods.contains(&Method::Tries));
        assert_eq!(report.answer.keeps_count(), Some(keeps_count));
    }
    let mut broken = usual_queens(26);
    broken.clauses.remove(5);
    assert_eq!(
        check(&question, &broken.file(), &settings).flaw.unwrap().fault.to_string(),
        "it has 25 pieces, not 26"
    );
}

/// A solver alone would take hours over either: that so many pieces fill the lines, or that the counter counts.
#[test]
fn a_counter_over_a_whole_board_is_swept() {
    let any =
        Dimacs::of(&model("place 9 --number any").question().unwrap(), &encoded("amo=pairwise")).unwrap();
    for cardinality in ["totalizer", "adder"] {
        let kings = model("place 9 --piece king --may-attack --number 9").question().unwrap();
        let mut formula = Dimacs::of(&kings, &encoded(&format!("cardinality={cardinality}"))).unwrap();
        formula.clauses.extend(any.clauses.clone());
        let report =
            model("place 9").question().unwrap().ask(&Settings::default()).check(&formula.file()).unwrap();
        assert!(report.answer.flaw.is_none() && report.methods.contains(&Method::Counters), "{cardinality}");
    }
}

#[test]
fn a_formula_of_classes_may_keep_any_member_of_each() {
    let (question, settings) = (model("place 5 --distinct").question().unwrap(), Settings::default());
    let (all, mut breaking) = (usual_queens(5), Settings::default());
    breaking.break_symmetry = Some(true);
    let solutions = all.models(25).into_keys().collect_vec();
    // Of the ten, two have the centre and are one class. The other eight are the other.
    let (central, others): (Vec<_>, Vec<_>) = solutions.iter().partition(|made| made.contains(&13));
    let only = |kept: &[&Vec<u32>]| {
        let blocked = solutions.iter().filter(|made| !kept.contains(made));
        let mut formula = all.clone();
        formula.clauses.extend(blocked.map(|made| made.iter().map(|&variable| -(variable as i32)).collect()));
        formula.file()
    };
    let kind = |file: &CnfFile, settings| check(&question, file, settings).flaw.map(|flaw| flaw.kind);
    for (&a, &b) in iproduct!(&central, &others) {
        assert_eq!(kind(&only(&[a, b]), &settings), None);
        assert_eq!(kind(&only(&[b]), &breaking), Some(FlawKind::Loses));
    }
    let with_a_twin = only(&[central[0], others[1], others[6]]);
    assert_eq!(
        (kind(&with_a_twin, &settings), kind(&with_a_twin, &breaking)),
        (Some(FlawKind::Repeats), None)
    );
}
