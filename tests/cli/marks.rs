//! `--together` and `--apart` in each verb.

use crate::{Desk, run};

#[test]
fn each_use_is_a_group_of_its_own() {
    assert_eq!(run("count halve 6 --apart a1,a2 --apart c1,c2").ok(), "59\n");
    assert_eq!(run("count halve 6 --apart 'a1,a2;c1,c2'").ok(), "59\n");
    run("count quarter 6 --together a1 --together b2").fails(2, "--together a1 is a group of one cell");
}

#[test]
fn a_bad_mark_is_refused_by_name() {
    for (arguments, cause) in [
        ("quarter 7 --together a1,d4", "d4 is the centre cell"),
        ("quarter 6 --remove corners --apart a1,b2", "--apart names a1, which is missing"),
        ("quarter 6 --apart a1,g2", "g2 is off the board"),
        ("place 6 --together a1,b2", "belongs to quarter, halve and cut"),
        ("quarter 6 --together a1,b1 --up-to diagonal", "no group is the image of a1, b1 together"),
    ] {
        run(&format!("count {arguments}")).fails(2, cause);
    }
}

#[test]
fn solve_says_why_marks_cannot_be_met() {
    run("solve quarter 6 --together a1,f6").fails(1, "carries f6 to a1");
    run("solve halve 6 --apart a1:c1").fails(1, "3 cells must be apart, but there are only 2 pieces");
}

#[test]
fn verify_names_the_cells_that_break_a_mark() {
    let desk = Desk::new();
    for solution in ["aabb\naabb\nccdd\nccdd", "DDLL"] {
        desk.write("s", solution);
        let verify = |marks: &str| desk.run(&format!("verify quarter 4 --solution s {marks}"));
        assert_eq!(verify("--together a1,b2 --apart a1,c1,c3,b4").ok(), "valid\n");
        verify("--together a1,b2,c2").fails(1, "b2 and c2 lie in different pieces, but must be together");
        verify("--apart a1,b2,c2").fails(1, "b2 and a1 lie in one piece, but must be apart");
    }
}

#[test]
fn decode_knows_the_marks() {
    let desk = Desk::new();
    desk.run("export halve 4 --together a1,c2 --apart a2,a3 -o f.cnf").ok();
    let cnf = desk.read("f.cnf");
    let model = crate::exports::model_of(&cnf).iter().map(|lit| format!("{lit} ")).collect::<String>();
    desk.write("answer", format!("SAT\n{model}0\n"));
    desk.shell(
        "boardsat decode f.cnf answer | boardsat verify halve 4 --together a1,c2 --apart a2,a3 --solution -",
    )
    .ok();
    desk.write("f.cnf", cnf.replace(r#""apart":["a2,a3"]"#, r#""apart":["a1,c2"]"#));
    desk.run("decode f.cnf answer").fails(4, "not the puzzle that its comments state");
}

#[test]
fn a_survey_keeps_marked_cells_and_tells_mirror_images_apart() {
    let classes = |marks: &str| {
        let lines = run(&format!("survey quarter 6 --holes 4 {marks}")).ok();
        lines.lines().map(|line| line.split(',').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(classes(""), "a1 b1 c1 b2 c2 c3");
    assert_eq!(classes("--together f6,e5"), "b1 c1 c2 c3");
    assert_eq!(classes("--together a1,b1"), "c1 d1 e1 b2 c2 d2 c3");
}

/// The mirror carries each mark onto the other, but not the walks by which the boundary view states them.
#[test]
fn marks_that_are_mirror_images_have_classes_in_every_view() {
    for view in ["boundary", "cells", "channelled"] {
        let command =
            format!("count halve 6 --together a1,b3 --together f1,e3 --distinct --encoding view={view}");
        assert_eq!(crate::run(&command).ok(), "107\n");
    }
}
