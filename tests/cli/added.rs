//! `--with`, from files and into what is stored.

use crate::Desk;

/// A queen on a8 or on h8, and two variables that have three ways to meet their clause.
const CORNERS: &str = "c a corner of the top rank\np cnf 66 2\n1 8 0\n65 66 0\n";

#[test]
fn the_clauses_may_come_from_any_file_a_model_or_the_line_itself() {
    let desk = Desk::new();
    desk.write("f.cnf", CORNERS);
    desk.shell("mkdir m; gzip < f.cnf > m/f.cnf.gz").ok();
    desk.write("m/q.toml", "puzzle = 'place'\nboard = 8\nwith = 'f.cnf.gz'\nexpect = 8\n");
    for arguments in
        ["place 8 --with f.cnf", "m/q.toml", "place 8 --with '1 8 0'", "place 8 --with - < f.cnf"]
    {
        assert_eq!(desk.shell(&format!("boardsat count {arguments}")).saying("added clause").ok(), "8\n");
    }
    // An export is a formula like any other.
    assert_eq!(
        desk.shell("boardsat export place 8 --distinct | boardsat count place 8 --with -").ok(),
        "12\n"
    );
    desk.run("count place 8 --with f.cnf -o f.cnf").fails(2, "would replace");
    desk.run("count place 8 --with g.cnf").fails(2, "'g.cnf' is no file");
    desk.run("count place 7..8 --with f.cnf").fails(2, "range");
    desk.run("survey place 8 --holes 1 --with f.cnf").fails(2, "survey");
    desk.write("g.cnf", "p cnf 64 2\n1 8 0\n");
    desk.run("count place 8 --with g.cnf").fails(2, "ends after 1 of its 2 clauses");
    desk.write("g.cnf", "0 7 0\n");
    assert_eq!(desk.run("count place 8 --with g.cnf").saying("empty clause").ok(), "0\n");
}

#[test]
fn journals_and_exports_keep_the_clauses_and_not_the_path() {
    let desk = Desk::new();
    desk.write("corners.cnf", CORNERS);
    for shard in 1..=2 {
        desk.run(&format!(
            "count place 8 --with corners.cnf --engine sat --shard {shard}/2 --journal s{shard}"
        ))
        .ok();
    }
    desk.run("count place 8 --with corners.cnf --journal j").ok();
    desk.run("export place 8 --with corners.cnf -o q.cnf --map q.jsonl").ok();
    assert!(desk.read("q.jsonl").contains(r#"{"first":65,"last":66,"kind":"auxiliary""#));
    assert!(desk.read("q.cnf").contains("keeps-count no") && desk.read("q.cnf").contains("\n65 66 0\n"));
    assert!(["j", "s1", "q.cnf"].iter().all(|name| !desk.read(name).contains("corner")));

    desk.write("corners.cnf", "1 0\n");
    desk.run("count place 8 --with corners.cnf --journal j").fails(2, "another count");
    desk.write("moved.cnf", "1   8 0\n65 66 0");
    assert_eq!(desk.run("count place 8 --with moved.cnf --journal j").saying("the journal").ok(), "8\n");
    assert_eq!(desk.run("merge s1 s2").ok(), "8\n");
    desk.write("answer", "s SATISFIABLE\nv 1 13 24 30 35 47 50 60 65 0\n");
    assert!(desk.run("decode q.cnf answer").saying("2 added clauses").ok().starts_with('Q'));
}

#[test]
fn the_view_says_what_the_variables_mean() {
    let desk = Desk::new();
    // In the cells view, variable 25 is that the first piece holds a cell. In the boundary view it is the file's own.
    let cells = "quarter 6 --with f.cnf --encoding view=cells";
    desk.write("f.cnf", "25 0\n");
    assert_eq!(desk.run("count quarter 6 --with f.cnf").ok(), "51\n");
    let fewer = desk.run(&format!("count {cells} --journal j")).ok();
    assert_ne!(fewer, "51\n");
    assert_eq!(desk.run(&format!("count {cells} --engine frontier")).ok(), fewer);
    assert!(
        desk.run(&format!("compare {cells},amo=ladder --task count --repeat 1"))
            .ok()
            .contains(&format!("| {} |", fewer.trim()))
    );
    desk.run("count quarter 6 --with f.cnf --journal j").fails(2, "another count");
    desk.run("compare quarter 6 --with f.cnf --encoding view=cells+boundary").fails(2, "one view");
}
