//! The general rules in each verb: neighbours, patterns, sides, links, colours, joints, and minimal and maximal.

use serde_json::json;

use crate::rules::{complete, verify};
use crate::{Desk, json_lines, run};

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    for (arguments, cause) in [
        ("place 4 --may-attack --attacks 1", "--may-attack and --attacks 1 contradict"),
        ("place 4 --dominate --guards 2", "--dominate and --guards 2 contradict"),
        ("place 4 --attacks 2..1", "--attacks"),
        ("place 4 --avoid xy", "'y' is none of"),
        ("place 4 --avoid ../..", "needs an x"),
        ("place 4 --avoid xx/x", "rows differ in length"),
        ("place 4 --avoid xx:turned", "only :fixed"),
        ("place 4 --avoid xo:fixed --up-to rot180", "the pattern xo:fixed"),
        ("place 4 --sides 3", "--sides is 2"),
        ("place 4 --sides 2 --army king:2", "--army cannot go with --sides"),
        ("place 4 --minimal --connected", "--minimal cannot go with --connected"),
        ("colour 4 --colours 3 --encoding connectivity=flow", "does not belong to colour"),
        ("link 4 --maximal --acyclic", "--maximal cannot go with --acyclic"),
        ("link 4 --dominate", "--dominate belongs to place"),
        ("link 1000 --piece queen", "limit"),
        ("colour 4", "--colours"),
        ("colour 4 --colours min", "--colours"),
        ("colour 4 --colours 1000000", "limit"),
        ("tile 4 --tiles domino --maximal", "--maximal needs --gaps"),
        ("tile 4 --torus --tiles domino --fault-free", "--fault-free cannot go with --torus"),
        ("tile 4 --tiles polyominoes:11", "a size from 1 to 10"),
        ("tile 4 --tiles domino --by copies:L3", "names no tile of --tiles"),
        ("tile 4 --tiles tetrominoes --by copies:tetrominoes", "must name one tile"),
        ("tour 4 --torus --uncrossed", "--uncrossed cannot go with --torus"),
        ("tour 4 --piece rook --uncrossed", "--uncrossed"),
    ] {
        run(&format!("count {arguments}")).fails(2, cause);
    }
}

#[test]
fn two_spellings_of_one_question_have_one_count() {
    for (arguments, same) in [
        ("place 5 --attacks 0 --number n", "place 5"),
        ("place 5 --attacks any --guards 1.. --number 3", "place 5 --may-attack --dominate --number 3"),
        ("place 5 --maximal", "place 5 --dominate --number any"),
        ("place 5 --may-attack --avoid xx", "place 5 --piece wazir --number any"),
        (
            "place 5 --torus --may-attack --avoid xx --avoid x./.x --up-to affine",
            "place 5 --torus --piece king --number any --up-to affine",
        ),
        ("link 6 --degree 1", "tile 6 --tiles domino"),
        ("link 5x6 --piece knight --degree 2 --connected", "tour 5x6"),
        ("link 4 --acyclic --number cells-1", "link 4 --acyclic --connected"),
        ("link 4 --degree 0..1 --maximal --distinct", "tile 4 --tiles domino --gaps --maximal --distinct"),
        ("color 4 --colors 3", "colour 4 --colours n-1"),
        ("tile 4x5 --tiles polyominoes:4", "tile 4x5 --tiles tetrominoes:any"),
        (
            "tile 4 --tiles squares --distinct",
            "tile 4 --tiles square:1,square:2,square:3,square:4 --distinct",
        ),
        ("tile 4 --tiles squares:2", "tile 4 --tiles O4"),
        ("tile 1..3 --tiles squares --by copies:2x2", "tile 1..3 --tiles 1x1,2x2,3x3 --by copies:O4"),
        (
            "tile 2x3 --remove c1,c2 --tiles rectangles --no-turns --gaps --distinct",
            "tile 2 --tiles rectangles --gaps --distinct",
        ),
    ] {
        let [count, expected] = [arguments, same].map(|words| run(&format!("count {words}")).lines());
        assert_eq!(count, expected, "{arguments}");
        assert_ne!(count, "0", "{arguments}");
    }
}

#[test]
fn verify_names_the_rule_that_is_broken() {
    for (puzzle, text, fault) in [
        ("place 3 --attacks 1", "a1,b1,c1", "a1 attacks 2 pieces, not 1"),
        ("place 2 --piece wazir --guards 0..1", "a1,b2", "number 2, not at most 1"),
        ("place 3 --may-attack --avoid xox", "a1,a3", "the pattern xox occurs"),
        ("place 3 --piece king --may-attack --connected", "a1,c3", "no chain of attacks joins"),
        ("place 3 --sides 2 --number 1", "Q.q\n...\n...", "different armies"),
        ("place 3 --may-attack --dominate --minimal", "a1,b2", "a piece on a1 can be taken away"),
        ("place 3 --maximal", "a1", "can be added"),
        ("link 2", "a1-b2", "no wazir move"),
        ("link 2 --degree 0..1", "a1-b1-b2", "b1 has 2 moves"),
        ("link 2 --acyclic", "a1-b1-b2-a2-a1", "closes a cycle"),
        ("link 2 --connected", "a1-b1 a2-b2", "no moves lead"),
        ("link 2", "a1-b1 b1-a1", "twice"),
        ("colour 2 --colours 2", "1 1\n2 2", "attack each other"),
        ("colour 2 --colours 2", "1 2\n2 3", "of only 2"),
        ("tile 2 --tiles squares --tatami", "ab\ncd", "four tiles meet"),
        ("tile 2 --tiles domino --fault-free", "aa\nbb", "between rows 1 and 2"),
        ("tile 2 --tiles rectangles", "aa\nab", "none of the rectangles"),
        ("tour 2 --piece king --uncrossed", "1 3\n4 2", "cross"),
    ] {
        verify(puzzle, text).fails(1, fault);
    }
}

#[test]
fn links_are_read_as_people_list_them() {
    for text in [
        "a1-b1 b1-b2",
        "a1-b1-b2",
        "A1 B1\r\nB1 B2\r\n",
        "a1,b1\nb2,b1\n",
        "a1;b1\nb2;b1\n",
        "a1,b1;b2,b1",
        "[('a1', 'b1'), ('b1', 'b2')]",
        "My path:\na1 -> b1; b1 -> b2\n",
    ] {
        assert_eq!(verify("link 2 --number 2", text).lines(), "valid", "{text}");
        assert_eq!(complete("link 2", text).lines(), "4", "{text}");
    }
    assert_eq!(verify("link 2 --number 0", "no moves").lines(), "valid");
    verify("link 2", "").fails(2, "there is no move in it");
    verify("link 2", "a1 b1 b2").fails(2, "not clear which of these cells are linked");
    verify("link 2", "a1-c1").fails(2, "off the board");
    let found = run("solve link 1x2 --degree 1 --json").ok();
    assert_eq!(json_lines(&found)[0]["links"], json!([["a1", "b1"]]));
    assert_eq!(verify("link 1x2 --degree 1", &found).lines(), "valid");
}

#[test]
fn two_sides_are_read_by_case_colour_initial_or_number() {
    for text in ["Q..\n..q\n...", "q..\n..Q\n...", "♕..\n..♛\n...", "W..\n..B\n...", "1 0 0\n0 0 2\n0 0 0"]
    {
        assert_eq!(verify("place 3 --sides 2 --number 1", text).lines(), "valid", "{text}");
    }
    verify("place 3 --piece bishop --sides 2 --number 1", "W..\n..B\n...").fails(2, "'W' is no piece");
}

#[test]
fn colours_are_numbers_or_names() {
    for text in ["1 2\n2 3", "0,1\n1,2", "RG\nGB", "[[1, 2], [2, 3]]"] {
        assert_eq!(verify("colour 2 --colours 3", text).lines(), "valid", "{text}");
    }
    for text in ["1 .\n. 2", "1 0\n0 2"] {
        assert_eq!(complete("colour 2 --colours 3", text).lines(), "1", "{text}");
    }
    complete("colour 2 --colours 3", "0 .\n. 1").fails(2, "number the colours from 1");
}

#[test]
#[ignore = "needs rate"]
fn counts_are_certified() {
    for (puzzle, count) in [
        ("place 4 --piece king --attacks 1,3 --guards 1..2", "3"),
        ("place 5 --sides 2 --number max --distinct", "3"),
        ("link 3 --torus --degree 2", "68"),
        ("link 3 --connected --acyclic", "192"),
        ("colour 5 --torus --piece queen --colours 5", "240"),
        ("tile 5x6 --tiles domino --fault-free", "6"),
        ("tile 4 --tiles squares", "40"),
        ("tour 3x4 --piece king --uncrossed", "40"),
    ] {
        let desk = Desk::new();
        assert_eq!(desk.run(&format!("count {puzzle} --certificate c")).lines(), count, "{puzzle}");
        assert_eq!(desk.run("check c --checker rate").lines(), count, "{puzzle}");
    }
}

#[test]
fn solutions_and_their_heat_are_drawn() {
    for puzzle in [
        "place 5 --sides 2 --number 4",
        "link 3 --torus --degree 2",
        "colour 2 --colours 12",
        "tile 4 --tiles squares",
    ] {
        let desk = Desk::new();
        desk.run(&format!("heat {puzzle} -o heat.svg")).ok();
        roxmltree::Document::parse(&desk.read("heat.svg")).unwrap();
        desk.run(&format!("list {puzzle} --limit 3 -o sheet.svg")).ok();
        roxmltree::Document::parse(&desk.read("sheet.svg")).unwrap();
    }
}

#[test]
fn a_survey_counts_each_board_as_count_does() {
    for puzzle in [
        "link 3 --connected",
        "colour 3 --colours 3",
        "tile 3 --tiles squares",
        "place 3 --sides 2 --number 1",
    ] {
        let survey = run(&format!("survey {puzzle} --holes 1")).ok();
        assert!(survey.lines().count() >= 3, "{puzzle}");
        for (hole, count) in survey.lines().map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(
                run(&format!("count {puzzle} --remove {hole}")).lines(),
                count,
                "{puzzle} without {hole}"
            );
        }
    }
}
