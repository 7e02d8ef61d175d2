//! A user's own rules in each verb: domination, quotas, armies, packings, paths and partial solutions.

use itertools::Itertools;
use serde_json::json;

use crate::exports::model_of;
use crate::{Desk, Ran, json_lines, run};

pub fn verify(puzzle: &str, text: &str) -> Ran {
    let desk = Desk::new();
    desk.write("s", text);
    desk.run(&format!("verify {puzzle} --solution s"))
}

pub fn complete(puzzle: &str, text: &str) -> Ran {
    let desk = Desk::new();
    desk.write("part", text);
    desk.run(&format!("count {puzzle} --complete part"))
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    for (arguments, cause) in [
        ("place 4 --army king:2 --piece rook", "--army cannot go with --piece"),
        ("place 4 --army king:2 --number 2", "--army cannot go with --number"),
        ("place 5 --torus --army king:5 --regular", "--army cannot go with --regular"),
        ("place 5 --torus --regular --irregular", "contradict"),
        ("place 5 --irregular", "--irregular needs a square torus"),
        ("place 5 --torus --army king:5 --irregular", "--army cannot go with --irregular"),
        ("place 6 --torus --regular --number max --with '1 0'", "not min or max"),
        ("tour 4 --length all --by length", "--by length cannot go with --length all"),
        ("place 4 --army king", "'king' does not end in its number"),
        ("place 4 --army leaper:1,3", "'leaper:1,3' does not end in its number"),
        ("place 4 --army kong:1", "did you mean 'king'"),
        ("place 4 --number n/0", "divides by 0"),
        ("place 4 --quota rows", "not WHERE=RANGE"),
        ("place 4 --quota rows=2..1", "a rising range"),
        ("place 4 --quota e5=1", "e5 is off the board"),
        ("place 4 --quota regions.txt=1", "no file"),
        ("place 4 --quota AAB/ABB=1", "the grid has 2 rows, but the board has 4"),
        ("place 3 --quota AAB/AB/CCC=1", "row 2 is short of cells"),
        ("place 8 --quota a1:b2=1 --up-to rot90", "is the image of a1:b2"),
        ("place 5 --torus --quota a1:b2=1 --up-to shift", "is the image of a1:b2"),
        ("place 4 --complete part.txt", "'part.txt' is no file"),
        ("place 4 --complete a2 --up-to rot180", "the partial solution is not its own image"),
        ("place 4 --complete a1 --remove a1", "a1 is not on the board"),
        ("place 4 --gaps", "--gaps belongs to tile"),
        ("tile 4 --tiles domino --dominate", "--dominate belongs to place"),
        ("tile 4 --tiles domino --by length", "--by length belongs to quarter and tour"),
        ("tile 4 --tiles domino:3..1", "a rising range"),
        ("tile 4 --tiles square", "needs its size"),
        ("tile 4 --tiles rectangle:2", "needs its size"),
        ("tile 4 --tiles square:40", "cells in one tile"),
        ("tour 4 --number 3", "--number belongs to place, tile and link"),
        ("tour 4 --length long", "no number of cells"),
        ("place 400 --dominate", "entries"),
    ] {
        run(&format!("count {arguments}")).fails(2, cause);
    }
}

#[test]
fn numbers_and_names_mean_what_the_manual_says() {
    for (arguments, same) in [
        ("place 7 --number n/2", "place 7 --number 3"),
        ("place 5 --piece king --number 3n/2-1", "place 5 --piece king --number 6"),
        ("place 4 --army leaper:1,3:2", "place 4 --piece camel --number 2"),
        ("place 4 --army king:1,rook:1 --army K:1", "place 4 --army king:2,rook:1"),
        ("place 6 --quota 'rows=1;a1,b1=0'", "place 6 --remove a1,b1"),
        ("place 5 --number 4 --remove a1:e1 --quota rows=1", "place 4x5"),
        ("tile 5 --tiles square:3:1,square:2:2..,square:1", "tile 5 --tiles xxx/xxx/xxx:1,O4:2..9,monomino"),
        ("tile 2x6 --tiles rectangle:2x3 --no-turns", "tile 2x6 --tiles xxx/xxx --no-turns"),
        ("tile 4 --tiles L4:0..1,L4,O4:any --box", "tile 4 --tiles L4:1..2,O4"),
        ("tour 6 --length 36", "tour 6"),
    ] {
        let count = run(&format!("count {arguments}")).lines();
        assert!(count != "0" && count == run(&format!("count {same}")).lines(), "{arguments}: {count}");
    }
    run("count place 2 --quota aB/AB=0..1").saying("3 different names: a, B, A").ok();
    assert_eq!(run("count place 4 --number min --by number").lines(), "0 1");
    run("count tile 1 --tiles heptominoes").saying("108 tiles").ok();
    run("count tile 1 --tiles octominoes --no-flips").saying("704 tiles").ok();
    assert_eq!(run("count tour 1 --open").lines(), "1");
    assert_eq!(run("count tour 1 --open --length any").lines(), "0");
}

#[test]
fn json_has_the_kinds_the_gaps_and_the_length() {
    let first = |arguments: &str| json_lines(&run(&format!("{arguments} --json")).ok()).remove(0);
    let army = first("solve place 3 --army king:2,rook:1 --complete .../.../.R.");
    assert_eq!(
        (&army["grid"], &army["pieces"]),
        (&json!([[1, 0, 1], [0, 0, 0], [0, 2, 0]]), &json!(["king", "rook"]))
    );
    let packing = first("solve tile 1x4 --remove a1 --tiles domino --gaps --complete ..aa");
    assert_eq!((&packing["grid"], &packing["uncovered"]), (&json!([[null, null, 0, 0]]), &json!(["b1"])));
    let path = first("solve tour 1x3 --piece wazir --ends c1 --length 2");
    assert_eq!((&path["grid"], &path["length"]), (&json!([[0, 2, 1]]), &json!(2)));
    assert_eq!(first("count tile 8 --tiles S4 --gaps --number max")["number"], 14);
    assert_eq!(first("count tour 4 --length max")["length"], 14);
}

#[test]
fn verify_names_the_cells_that_break_each_rule() {
    for (puzzle, text, cause, cells) in [
        ("place 3 --dominate --number 1", "Q../.../...", "no piece holds or attacks", "c2,b1"),
        ("place 3 --dominate --number min", "Q../..Q/...", "2 pieces, not 1", ""),
        ("place 4 --quota a1:b2=0", ".Q../...Q/Q.../..Q.", "a1:b2 has 1 piece", "a2"),
        ("place 2 --may-attack --quota columns=1..", "Q./Q.", "column b has 0 pieces", "b2,b1"),
        ("place 2 --may-attack --quota diagonals=0..1", ".Q/Q.", "the rising diagonal through b2", "b2,a1"),
        ("place 2 --may-attack --quota AA/BB=1", "QQ/..", "region A has 2 pieces", "a2,b2"),
        ("place 3 --army king:2,rook:1", "K.K/.../R..", "the rook on a1 attacks a3", "a1,a3"),
        ("place 3 --army king:2,rook:1", "K.K/.../.K.", "it has 3 kings, not 2", "a3,c3,b1"),
        ("place 3 --army king:2,rook:1 --complete Kb1", "K.K/.../.R.", "lacks the king on b1", "b1"),
        ("place 3 --army king:1,rook:1 --symmetry mirror-lr", ".../.../...", "0 kings", ""),
        ("place 1x3 --army king:1,rook:1 --may-attack --symmetry mirror-lr", "K.R", "mirror-lr", "a1"),
        ("tile 1x4 --tiles domino:0..1 --gaps", "aabb", "one domino too many", "c1,d1"),
        ("tile 1x4 --tiles domino:2.. --gaps", "aa..", "not at least 2", ""),
        ("tile 1x4 --tiles domino --gaps --number max", ".aa.", "1 tile, not 2", ""),
        ("tile 1x4 --tiles domino", "aa..", "c1 is left blank", "c1"),
        ("tile 2 --tiles domino --complete aa/..", "ab/ab", "lacks the tile on a2, b2", "a2,b2"),
        ("tour 2x3 --piece wazir --length 6", "1 2 ./4 3 .", "c2 is left blank", "c2"),
        ("tour 2x4 --piece wazir --length 6", "1 2 . ./4 3 . .", "visits 4 cells, not 6", ""),
        ("tour 2 --piece wazir --open --length any", "1 ./. .", "a tour needs 2", ""),
        ("tour 3 --piece rook --open --length any", "1 . 2/. 3 ./. . .", "is no rook move", "c3,b2"),
        ("tour 2 --piece king --complete '1 2/. .'", "1 3/4 2", "lacks the move from a2 to b2", "a2,b2"),
        ("tour 2 --piece king --open --complete '1 ./. .'", "2 3/1 4", "a2 is not an end", "a2"),
        ("halve 2 --complete a./a.", "aa/bb", "must be together", "a2,a1"),
    ] {
        let ran = verify(&format!("{puzzle} --json"), text);
        ran.fails(1, cause);
        let verdict = &json_lines(&ran.out)[0];
        let named = verdict["cells"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).join(",");
        assert_eq!(named, cells, "{puzzle}");
    }
}

#[test]
fn armies_gaps_and_paths_are_read_in_every_form() {
    let reordered = r#"{"grid":[[2,0,2],[0,0,0],[0,1,0]],"pieces":["rook","king"]}"#;
    for text in ["k.k/.../.r.", "♔·♚\n···\n·♖·", "K1K/3/1R1", "Ka3, Kc3, Rb1", "101/000/020", reordered]
    {
        assert_eq!(verify("place 3 --army king:2,rook:1", text).ok(), "valid\n", "{text}");
    }
    // Kinds that count up are no labels of the rows.
    assert_eq!(verify("place 3 --army K:1,R:1,B:1 --may-attack", "1..\n2..\n3..").ok(), "valid\n");
    verify("place 3 --army king:2,rook:1", "K.K/.../.Q.").fails(2, "'Q' is no piece of the army");
    verify("place 3 --army king:2,rook:1", "a3, c3, b1").fails(2, "needs the letter of its piece");
    for text in
        ["1 2 .\n. 3 .", "1 2 0\n0 3 0", "0 1 .\n. 2 .", "1,2,\n,3,", "a2 b2 b1", "[[1,2,null],[0,3,0]]"]
    {
        assert_eq!(verify("tour 2x3 --piece wazir --open --length 3", text).ok(), "valid\n", "{text}");
    }
    verify("tile 2x3 --tiles domino --gaps", " aa\nbb ").fails(2, "row 1 is short of cells");
}

#[test]
fn a_partial_solution_is_read_in_one_way_or_refused() {
    for text in ["Q....\n.....\n.....\n.....\n.....", "Q????/?????/?????/?????/?????", "a5", "Q4/5/5/5/5"] {
        assert_eq!(complete("place 5", text).lines(), "2", "{text}");
    }
    complete("place 4", "2 4 1 3").fails(2, "more than one way");
    complete("place 3", "Qx./.x./...").fails(2, "not clear which");
    complete("tour 2 --piece king", "1 1\n. .").fails(2, "share the number 1");
    complete("tour 2 --piece king", "0 1\n. .").fails(2, "number from 1");
    assert_eq!(
        complete("tile 2x4 --tiles domino", "aaa.\n....").saying("is no tile of the stock").lines(),
        "0"
    );
    assert_eq!(
        complete("tour 3x4 --open", "1 2 . .\n. . . .\n. . . .").saying("is no knight move").lines(),
        "0"
    );
    // Like letters lie in one piece even where they do not touch.
    assert_eq!(complete("quarter 6", "....../....../....../....../.a..../a.....").lines(), "29");
}

#[test]
fn a_completed_tour_keeps_its_numbers() {
    let part = "'. . . . . ./. . 7 . . ./8 . . . . ./. . . . . ./. . . . . ./. . . . . .'";
    for tour in json_lines(&run(&format!("list tour 6 --complete {part} --limit 20 --json")).ok()) {
        assert_eq!((&tour["grid"][1][2], &tour["grid"][2][0]), (&json!(7), &json!(8)));
    }
}

#[test]
fn files_of_rules_come_from_standard_input_or_lie_beside_their_model() {
    let desk = Desk::new();
    desk.shell("mkdir m; printf 'AABB\\nACCB\\nCCDB\\nCDDD' > m/regions; echo b4 > m/part").ok();
    let keys = "puzzle = 'place'\nboard = 4\npiece = 'rook+king'\nquota = ['regions=1']\ncomplete = 'part'";
    desk.write("m/model.toml", keys);
    assert_eq!(desk.run("count m/model.toml").lines(), "1");
    assert_eq!(desk.shell("boardsat count place 4 --piece rook+king --quota -=1 < m/regions").lines(), "1");
    assert_eq!(desk.shell("boardsat count place 4 --complete - < m/part").lines(), "1");
    desk.shell("boardsat count place - --complete - < m/part").fails(2, "only one of");
    desk.shell("boardsat verify place 4 --complete - --solution - < m/part").fails(2, "standard input");
    desk.run("solve place 4 --complete m/part -o m/part").fails(2, "same file as an input");
    desk.run("solve m/model.toml -o m/regions").fails(2, "same file as an input");
}

#[test]
fn exports_and_journals_hold_what_the_files_held() {
    for (puzzle, held) in [
        ("place 4 --piece rook+king --quota held.txt=1", "Four; k=1;\nA;A;B;B\nA;C;C;B\nC;C;D;B\nC;D;D;D\n"),
        ("place 4 --army rook:2,knight:2 --dominate --may-attack --complete held.txt", "Ra1, Nb3"),
        ("tile 4 --tiles T4 --gaps --number 3 --complete held.txt", "aaa.\n.a..\n....\n....\n"),
        ("link 3 --connected --acyclic --complete held.txt", "a1-b1 b2-c2\n"),
        ("colour 3 --colours 3 --complete held.txt", "1 . .\n. 2 .\n. . .\n"),
        ("place 4 --sides 2 --number 2 --complete held.txt", "q...\n..Q.\n....\n....\n"),
        ("tile 4 --tiles squares --complete held.txt", "aa..\naa..\n....\n....\n"),
        ("tour 4 --length max --directed --complete held.txt", ". . . .\n. . 2 .\n1 . . .\n. . . .\n"),
    ] {
        let desk = Desk::new();
        desk.write("held.txt", held);
        desk.run(&format!("export {puzzle} -o f.cnf")).ok();
        desk.run(&format!("count {puzzle} --journal j")).ok();
        assert!(!(desk.read("f.cnf") + &desk.read("j")).contains("held.txt"), "{puzzle}");
        desk.write("answer", format!("SAT\n{} 0\n", model_of(&desk.read("f.cnf")).iter().join(" ")));
        desk.shell("mv held.txt away; boardsat decode f.cnf answer > found && mv away held.txt").ok();
        assert_eq!(desk.run(&format!("verify {puzzle} --solution found")).ok(), "valid\n", "{puzzle}");
        desk.write("held.txt", format!("Another title:\n{}", held.trim_start_matches("Four; k=1;\n")));
        desk.run(&format!("count {puzzle} --journal j")).fails(2, "another count");
    }
}

#[test]
fn min_and_max_resume_and_are_shared_out() {
    for (puzzle, count) in [
        ("place 8 --dominate --may-attack --number min --distinct", "638"),
        ("tile 5 --tiles S4 --gaps --number max --distinct", "162"),
        ("tour 4 --open --length max --by length", "15 160"),
        ("place 5 --sides 2 --number max --distinct", "3"),
        ("place 4 --may-attack --avoid xxx --avoid x../.x./..x --number max", "76"),
        ("tour 5 --open --uncrossed --length max", "32"),
        ("link 3x4 --piece knight --degree 0,2 --number max", "1"),
        ("colour 5 --torus --piece queen --colours 5", "240"),
    ] {
        let desk = Desk::new();
        assert_eq!(desk.run(&format!("count {puzzle} --journal j")).lines(), count);
        let again = desk.run(&format!("count {puzzle} --journal j"));
        assert_eq!(again.saying("by the journal").without_notes().lines(), count);
        for shard in 1..=3 {
            desk.run(&format!("count {puzzle} --shard {shard}/3 --journal part-{shard}")).ok();
        }
        assert_eq!(desk.run("merge part-1 part-2 part-3").lines(), count);
        assert_eq!(desk.run(&format!("count {puzzle} --cross-check")).lines(), count);
    }
}

#[test]
fn solve_gives_the_short_reasons_of_the_new_rules() {
    for (puzzle, reason) in [
        ("place 4 --quota rows=2 --number n", "at least 8 pieces, but the number is 4"),
        ("place 4 --quota a1=2", "a1 has 1 cell"),
        ("place 4 --army rook:1,king:1 --complete Ra1,Ka4", "the rook on a1 attacks a4"),
        ("tile 4 --tiles domino --number 7", "7 tiles would cover at most 14"),
        ("tile 4 --tiles domino:9.. --gaps", "at least 18"),
        ("tile 4 --tiles domino:1..2 --gaps --number 3", "cannot add up to 3 tiles"),
        ("tile 5 --tiles domino --number min", "tiles of 2 cells cannot add up"),
        ("tile 8 --remove a1,h8 --tiles domino --gaps --number 31", "32 light cells, 30 dark"),
        ("tour 8 --length 7", "every move changes colour"),
        ("tour 8 --piece bishop --length 33", "no 33 cells are linked"),
    ] {
        run(&format!("solve {puzzle}")).fails(1, reason);
    }
}

#[test]
fn a_survey_keeps_the_cells_of_a_partial_solution() {
    assert_eq!(run("survey tile 1x5 --tiles domino --complete aa... --holes 1").lines(), "c1 1;d1 0;e1 1");
}

#[test]
fn pictures_show_each_kind_and_each_gap() {
    let desk = Desk::new();
    let picture = |puzzle: &str| {
        desk.run(&format!("solve {puzzle} -o p.svg")).ok();
        roxmltree::Document::parse(&desk.read("p.svg")).unwrap();
        desk.read("p.svg")
    };
    let army = picture("place 5 --army king:2,knight:1,nightrider:1");
    assert_eq!(["♚", "♞", ">I<"].map(|symbol| army.matches(symbol).count()), [2, 1, 1]);
    assert_eq!(picture("tile 8 --tiles S4 --gaps --number max").matches("<circle").count(), 8);
    assert_eq!(
        picture("place 4 --piece rook+king --quota AABB/ACCB/CCDB/CDDD=1").matches("<path fill=\"#").count(),
        4
    );
    assert_eq!(picture("tour 4 --length max").matches("<circle").count(), 14);
}
