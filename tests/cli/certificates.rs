//! Certificates, and what `check` makes of those that were tampered with.

use std::fs;

use crate::{Desk, json_lines, project};

/// It stands in for a checker where the fault is not in a proof.
const TRUSTING: &str = "echo s VERIFIED";

/// Each is a script that damages the copy `d` of a certificate of a count, with what `check` should say.
const DAMAGE: [(&str, &str); 13] = [
    ("sed -i 2d solutions.jsonl", "claims"),
    ("sed -i 2p solutions.jsonl", "claims"),
    ("sed -i 2d solutions.jsonl; claim -1", "should have"),
    ("sed -i '$p' solutions.jsonl formula.cnf; claim 1", "repeats an earlier solution"),
    ("sed -i '1h;2g' solutions.jsonl", "is not the solution of that clause"),
    ("echo '-1 0' >> formula.cnf", "should have"),
    ("echo '1 -1 0' >> formula.cnf", "should have"),
    ("echo 0 >> formula.cnf; sed -i '$p' solutions.jsonl; claim 1", "line"),
    ("sed -i '$s/^[^ ]* //' formula.cnf", "blocks"),
    ("sed -i '0,/^-/s/^-//' formula.cnf", "is not the puzzle's"),
    ("sed -i '$d' proof.drat", "proof.drat is"),
    ("truncate -s $(($(wc -c < proof.drat) / 2)) proof.drat", "proof.drat is"),
    ("rm proof.drat", "cannot read"),
];

/// Runs a script in a fresh copy of the folder `c`, and checks that. `claim N` adds to the manifest's solutions.
fn tampered(desk: &Desk, script: &str, checker: &str) -> crate::Ran {
    let claim = r#"claim() { n=$(grep -o '"solutions": [0-9]*' certificate.json | cut -d' ' -f2); sed -i "s/\"solutions\": $n/\"solutions\": $((n + $1))/" certificate.json; }"#;
    desk.shell(&format!("{claim}\nrm -rf d; cp -r c d; cd d; {script}")).ok();
    desk.run(&format!("check d --checker {checker}"))
}

#[test]
fn a_certificate_has_the_solutions_and_the_export_with_each_one_blocked() {
    let desk = Desk::new();
    assert_eq!(desk.run("count place 6 --certificate new/c").ok(), "4\n");
    assert_eq!(desk.read("new/c/solutions.jsonl"), desk.run("list place 6 --json").ok());
    let clauses = |cnf: String| {
        cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(str::to_owned).collect::<Vec<_>>()
    };
    let (export, formula) =
        (clauses(desk.run("export place 6").ok()), clauses(desk.read("new/c/formula.cnf")));
    assert!(formula.starts_with(&export) && formula.len() == export.len() + 4);

    desk.script("spy", "cp $1 seen.cnf; cp $2 seen.drat; echo s VERIFIED");
    assert_eq!(desk.run("check new/c --checker ./spy").saying("6 queens on the 6x6 board").ok(), "4\n");
    assert_eq!(
        (clauses(desk.read("seen.cnf")), desk.read("seen.drat")),
        (formula, desk.read("new/c/proof.drat"))
    );

    desk.run("solve place 3 --number max --certificate new/c").ok();
    assert!(desk.path("new/c/bound.drat").exists() && !desk.path("new/c/formula.cnf").exists());
    assert_eq!(desk.run("check new/c --checker ./spy").ok(), "maximum 2\n");
    assert!(desk.leftovers().is_empty());
}

#[test]
fn nothing_in_the_folder_is_believed() {
    let desk = Desk::new();
    desk.script("trusting", TRUSTING);
    desk.run("count place 7 --number max --distinct --certificate c").ok();
    assert_eq!(tampered(&desk, "true", "./trusting").ok(), "6\n");
    for (script, cause) in DAMAGE.into_iter().chain([
        (r#"sed -i 's/"7"/"7x8"/' certificate.json"#, "should have"),
        (r#"sed -i 's/"best": 7/"best": 6/' certificate.json"#, "should have"),
        (r#"sed -i '/"best"/d' certificate.json"#, "best number does not fit"),
        (
            r#"sed -i 's/"break_symmetry": false/"break_symmetry": true/' certificate.json"#,
            "no certificate can prove",
        ),
        ("rm certificate.json", "cannot read"),
        ("echo '[]' > certificate.json", "damaged"),
    ]) {
        tampered(&desk, script, "./trusting").fails(1, cause);
    }
    // Another member of a class, in place of another class.
    desk.run("count place 7 --number max --certificate all").ok();
    let other = "tail -n 1 ../all/$f >> $f";
    tampered(
        &desk,
        &format!("for f in solutions.jsonl formula.cnf; do {other}; done; claim 1"),
        "./trusting",
    )
    .fails(1, "not the leader");

    desk.run("solve place 6 --torus --number max --certificate c").ok();
    tampered(&desk, "echo '1 0' >> bound.cnf", "./trusting").fails(1, "bound.cnf has");
    tampered(&desk, "rm bound.drat", "./trusting").fails(1, "cannot read");

    desk.script("doubting", "echo s NOT VERIFIED");
    desk.run("check c --checker ./doubting").fails(1, "did not verify");
    desk.run("check c --checker no-such-checker").fails(4, "cannot run");
    tampered(&desk, r#"sed -i 's/"format": 2/"format": 3/' certificate.json"#, "./trusting")
        .fails(2, "newer format");
    desk.run("check c").fails(2, "--checker");
    desk.run("check nowhere --checker ./trusting").fails(2, "cannot read");

    desk.run("count place 5 --given a1 --with '-21 0' --certificate c").ok();
    assert_eq!(desk.run("check c --checker ./doubting").saying("by unit propagation").ok(), "0\n");

    desk.run("solve place 5 --number max --certificate c").ok();
    tampered(&desk, "sed -i 's/0/1/' solutions.jsonl", "./trusting").fails(1, "has no solution");
    tampered(&desk, r#"sed -i 's/"best": 5/"best": 6/' certificate.json"#, "./trusting")
        .fails(1, "has no solution");
}

#[test]
fn a_formula_of_another_revision_is_checked_instead_of_rebuilt() {
    let desk = Desk::new();
    desk.script("trusting", TRUSTING);
    desk.run("count place 6 --torus --number max --encoding amo=ladder --certificate c").ok();
    for change in [r#"s/"revision": [0-9]*/"revision": 0/; s/ladder/pairwise/"#, "s/ladder/forgotten/"] {
        let older = format!("sed -i '{change}' certificate.json");
        assert_eq!(tampered(&desk, &older, "./trusting").saying("another revision").ok(), "288\n");
        tampered(&desk, &format!("{older}; sed -i '1a -1 0' formula.cnf"), "./trusting")
            .fails(1, "formula.cnf is not the puzzle");
        tampered(&desk, &format!("{older}; sed -i '2,$d' bound.cnf"), "./trusting")
            .fails(1, "bound.cnf is not the puzzle");
    }
}

/// If this fails because some clauses have changed, raise `REVISION` in `src/encode`, and then the figures here.
#[test]
fn the_clauses_are_those_of_their_revision() {
    let (desk, mut hasher) = (Desk::new(), crc32fast::Hasher::new());
    let encodings = json_lines(&desk.run("encodings --json").ok());
    for puzzle in [
        "quarter 6 --apart a1,b3 --distinct",
        "place 6 --torus --number max --dominate --quota a1:c3=1..2",
        "tile 4 --tiles L3,I4:0..1 --gaps --number max --symmetry rot180",
        "tour 4 --piece king --open --length min --directed",
    ] {
        let suits = |encoding: &&serde_json::Value| {
            let has_graph = !puzzle.starts_with("place");
            encoding["exportable"] == true
                && (has_graph || encoding["key"] != "connectivity")
                && encoding["puzzles"].to_string().contains(puzzle.split(' ').next().unwrap())
        };
        let pairs = encodings
            .iter()
            .filter(suits)
            .map(|encoding| format!("--encoding {}={}", encoding["key"], encoding["value"]));
        for option in pairs.chain(["--break-symmetry".into()]) {
            hasher.update(
                desk.shell(&format!("boardsat export {puzzle} {option} | grep -v ^c")).ok().as_bytes(),
            );
        }
    }
    desk.run("solve place 6 --torus --number max --certificate c").ok();
    hasher.update(desk.shell("grep -v ^c c/bound.cnf").ok().as_bytes());
    assert_eq!(
        (
            json_lines(&desk.read("c/certificate.json").replace('\n', ""))[0]["revision"].as_u64(),
            hasher.finalize()
        ),
        (Some(2), 3_834_838_033)
    );
}

#[test]
fn a_folder_loses_nothing_to_a_certificate_that_fails() {
    let desk = Desk::new();
    desk.run("count place 5 --certificate c").ok();
    let before = desk.read("c/formula.cnf");
    desk.script("denier", "exit 1");
    desk.run("count place 6 --certificate c --solver ./denier").fails(4, "denier failed");
    desk.run("count tile 10 --tiles domino --certificate c").fails(2, "too many solutions");
    desk.run("count tile 8 --remove a1,h8 --tiles domino --encoding amo=bitwise --number 31 --certificate c --solver ./denier").fails(4, "denier");
    for option in ["--exists", "--journal j", "--by number"] {
        desk.run(&format!("count place 6 --certificate c {option}")).fails(2, "cannot go with");
    }
    desk.run("count place 5..6 --certificate c").fails(2, "one board");
    assert_eq!((desk.read("c/formula.cnf"), fs::read_dir(desk.path("c")).unwrap().count()), (before, 4));

    desk.write("formula.cnf", "mine");
    desk.run("count place 6 --certificate .").fails(2, "would be lost");
    desk.run("count place 6 --certificate formula.cnf").fails(2, "is a file");
    assert!(desk.read("formula.cnf") == "mine" && desk.leftovers().is_empty());
}

#[test]
#[ignore = "needs rate"]
fn rate_passes_our_certificates_and_no_damaged_one() {
    let desk = Desk::new();
    for (puzzle, count) in [
        ("quarter 8", 1191),
        ("place 11 --torus", 88),
        ("tile 6 --tiles domino", 6728),
        ("place 8 --torus --number max", 3072),
    ] {
        desk.run(&format!("count {puzzle} --certificate c")).ok();
        assert_eq!(desk.run("check c --checker rate").ok(), format!("{count}\n"));
        for (script, cause) in DAMAGE {
            tampered(&desk, script, "rate").fails(1, cause);
        }
        // Only the proof can show these.
        tampered(&desk, "sed -i '$d' solutions.jsonl formula.cnf; claim -1", "rate")
            .fails(1, "did not verify");
        tampered(&desk, "sed -i '20,$d' proof.drat; echo 0 >> proof.drat", "rate").fails(1, "did not verify");
    }
    tampered(&desk, "echo 0 > bound.drat", "rate").fails(1, "bound.drat is not verified");
}

#[test]
#[ignore = "needs rate and cadical"]
fn every_kind_of_claim_is_proved() {
    let desk = Desk::new();
    for (command, proved) in [
        ("count place 8 --distinct --solver cadical", "12"),
        ("count place 8 --with '1 65 0 8 -65 0'", "8"),
        ("count tour 6 --symmetry rot90 --directed", "20"),
        ("count tour 3x4 --length max", "1"),
        ("count tile 4 --tiles S4 --gaps --number max", "8"),
        ("count place 3 --given a1,b1 --number max", "0"),
        ("solve place 6 --dominate --may-attack --number min", "minimum 3"),
        ("solve place 10 --torus --number max --break-symmetry --solver cadical", "maximum 9"),
        ("solve tour 4 --piece wazir --ends a1,d4 --length min", "minimum 7"),
        ("solve tile 5 --tiles L3 --gaps --number max", "maximum 8"),
        ("count place 4 --with '1 0 -1 0'", "0"),
        ("solve place 3 --given a1,b1 --number min", "0"),
        ("count place 3 --number min", "1"),
        ("count place 1", "1"),
        ("solve quarter 6", "valid"),
        ("solve place 8 --torus --break-symmetry", "0"),
    ] {
        assert!(desk.run(&format!("{command} --certificate c")).code < 2, "{command}");
        let checked = desk.run("check c --checker rate");
        assert!(!checked.err.contains("another revision"), "{command}");
        assert_eq!(checked.lines(), proved, "{command}");
    }
    // What an earlier version wrote must still be checked.
    for (name, proved) in [("count", "2"), ("maximum", "maximum 4")] {
        let folder = project().join("tests/data/certificates").join(name);
        assert_eq!(desk.run(&format!("check '{}' --checker rate", folder.display())).lines(), proved);
    }
}
