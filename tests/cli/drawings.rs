//! Boards and files of tiles are read as they were meant, with a note where that is in doubt.

use std::fs;

use itertools::Itertools;

use crate::{Desk, json_lines, project, run};

#[test]
fn the_files_that_people_have_give_their_results() {
    let desk = Desk::with_inputs();
    let cases = fs::read_to_string(project().join("tests/data/inputs/cases.tsv")).unwrap();
    assert!(cases.lines().count() > 25);
    for case in cases.lines().skip(1) {
        let (arguments, codes, output, form) = case.split('\t').collect_tuple().unwrap();
        let ran = desk.run(arguments);
        // Where a refusal would do, only the extra row needs one.
        let code = if form.contains("five rows") { "2" } else { &codes[..1] };
        assert_eq!(ran.code.to_string(), code, "{form}: {ran:?}");
        assert!(output.is_empty() || ran.out.trim_end().replace('\n', ";") == output, "{form}: {ran:?}");
    }
}

/// The board, with `-` for its holes.
fn board(text: &str, options: &str) -> crate::Ran {
    let desk = Desk::new();
    desk.write("b", text);
    desk.run(&format!("solve place b --number 0 {options}"))
}

#[test]
fn cells_names_the_marks_of_the_cells_and_keeps_the_frame() {
    for text in [
        "###\n..#\n.@.",
        "3\nWWW\n..W\n.W.",
        "A maze\n3 3\n\n# # #\n. . #\n. # .\n",
        "Maze,,,\n#,#,#,\n.,.,#,\n.,,.,\n,,,\n",
        "🧱🧱🧱\n..🧱\u{fe0f}\n.🧱.",
    ] {
        assert_eq!(
            board(text, "--cells .").saying("(4 cells marked '.')").lines(),
            "- - -;. . -;. - .",
            "{text}"
        );
    }
    assert_eq!(board("xXx\nXxX", "--cells X").lines(), "- . -;. - .");
    assert_eq!(run("count place '###/.../...' --cells . --piece rook").ok(), "0\n");
    assert_eq!(run("count tour '####/#...#/#.#.#/#...#' --cells . --symmetry rot90").ok(), "1\n");
    run("count place 8 --cells .").fails(2, "is a size");
    run("count place data/b.txt --cells .").fails(2, "no file");
    board("..\n..", "--cells ' '").fails(2, "needs a mark");
    board("..\n..", "--cells o").fails(2, "none of the marks 'o'");
    board("Maze\n....\n.#..", "--cells .").fails(2, "a title or a row");
}

#[test]
fn a_doubtful_drawing_in_the_marks_of_cells_gets_a_note() {
    for (text, sign) in [
        ("x..\n...\n..x", "outnumber"),
        ("oooo\no..o\noooo", "wall in"),
        ("....\nxxxx\nxxxx\nxxxx", "n is 3 and not 4"),
    ] {
        board(text, "").saying(sign).saying("--cells").ok();
    }
    board("xx.\nxxx", "").without_notes().saying("(5 cells marked 'x')").ok();
    board("00\n0-", "").fails(2, "--cells");
    assert_eq!(board("....\nxxxx\nxxxx\nxxxx", "--cells x").without_notes().ok().lines().count(), 4);
}

#[test]
fn a_size_line_is_skipped_only_if_it_is_the_size() {
    for size in ["2 3", "3 2", "2x3", "2,3,", "2", "Board\n2 3\n"] {
        assert_eq!(
            board(&format!("{size}\nxx.\nxxx"), "").saying("size line").lines(),
            ". . -;. . .",
            "{size}"
        );
    }
    board("4\nxx.\nxxx", "").fails(2, "the size below it is 2x3");
    let ones = |rows| "1111111111\n".repeat(rows);
    assert_eq!(board(&format!("10\n{}", ones(10)), "").saying("size line '10'").ok().lines().count(), 10);
    assert_eq!(board(&format!("11\n{}", ones(10)), "").saying("read as a row").ok().lines().count(), 11);
    assert_eq!(board("1\n11\n111", "").without_notes().lines(), ". - -;. . -;. . .");
}

#[test]
fn what_is_stored_holds_the_board_as_it_was_read() {
    let desk = Desk::new();
    desk.write("b", "3\n@@@\n...\n...");
    desk.write("m.toml", "puzzle = 'place'\nboard = 'b'\nnumber = 'n-1'\npiece = 'rook'");
    assert_eq!(desk.run("count m.toml --cells . --journal j").ok(), "6\n");
    let cnf = desk.run("export m.toml --cells .").ok();
    assert!(cnf.contains(r#""board":".../xxx/xxx","cells":"x""#), "{cnf}");
    desk.write("q.cnf", &cnf);
    desk.write("answer", format!("SAT\n{} 0\n", crate::exports::model_of(&cnf).iter().join(" ")));
    assert!(desk.run("decode q.cnf answer").ok().starts_with("- - -\n"));
    desk.write("other", "###\nooo\nooo");
    desk.run("count m.toml other --cells o --journal j").saying("by the journal").ok();
}

/// The stock, as the summary gives it.
fn stock(text: &str, options: &str) -> Result<String, String> {
    let desk = Desk::new();
    desk.write("t", text);
    let ran = desk.run(&format!("count tile 1 --tiles t{options}"));
    let summary = ran.err.split_once("board by ").and_then(|(_, rest)| rest.split_once(": by"));
    summary.map(|(stock, _)| stock.to_owned()).ok_or_else(|| format!("{} {}", ran.code, ran.err))
}

#[test]
fn titles_are_told_from_tiles_in_their_own_letters() {
    for text in [
        "xxx\nxx\n\nxxx",
        "P\nxxx\nxx\n\nI\nxxx",
        "P5:\n###\n##\nI3:\n###",
        "1.\n###\n##\n\n2.\n###",
        "0\n111\n110\n\n1\n111",
        "X\n###\n##\n\nO\n###",
        "P\n\nXXX\nXX\n\nI\n\nXXX",
        "II\nxxx\nxx\nIII\nxxx",
        "No. 1\nxxx\nxx\nNo. 2\nxxx",
        "# piece 0\n###\n##\n# piece 1\n###",
        "PPP\nPP\n\nIII",
        "PPP\nPP\nIII",
        "PPP/PP\nI/I/I",
        "P:\nPPP\nPP\n\nI:\nIII",
        "P,P,P\nP,P,\n,,\nI,I,I",
        "222\n22\n\n333",
        "My two pieces\n```\nppp\npp\n\niii\n```",
    ] {
        assert_eq!(stock(text, "").as_deref(), Ok("P5 I3 (1 of each)"), "{text}");
    }
    assert_eq!(stock("F\n.FF\nFF.\n.F.\n\nL\nL\nL\nLL", "").as_deref(), Ok("F5 L4 (1 of each)"));
    assert_eq!(stock("L\nL\nL\nLL\n\nA\n\nBB", "").as_deref(), Ok("L5 monomino domino (1 of each)"));
    assert_eq!(stock("Bent\nxx\nx\n\nx\nx\nxx", "").as_deref(), Ok("L3 L4 (1 of each)"));
    assert_eq!(run("count tile 2x5 --tiles PPP/PP").ok(), run("count tile 2x5 --tiles P5").ok());
}

#[test]
fn a_file_of_tiles_that_is_open_to_doubt_is_refused_at_its_line() {
    for (text, line) in [
        ("X\nxxx\nx..", 1),
        ("III\n\n##\n##", 1),
        ("xx\nzz\nxx", 2),
        ("xx\nq.\nxx", 2),
        ("xxx\nooo", 2),
        ("xx\nx2\nxx", 2),
        ("PPP\nPPQ", 2),
        ("A\nBB\nB", 1),
    ] {
        let error = stock(text, "").unwrap_err();
        assert!(error.starts_with(&format!("2 error: t: line {line},")), "{text}: {error}");
    }
    assert!(stock("Only words", "").unwrap_err().contains("no drawings"));
}

#[test]
fn tiles_may_stand_side_by_side_or_be_arrays() {
    for text in [
        "xxx  xxx\nxx",
        "###   ###\n##.",
        "x x x    x x x\nx x",
        "P   I\n### ###\n##",
        "PPP III\nPP",
        "x,x,x,,x,x,x\nx,x,,,,,",
        "[[[1, 1, 1], [1, 1, 0]], [[1, 1, 1]]]",
        "[[1, 1, 1],\n [1, 1, 0]]\n\n[[1, 1, 1]]",
        r#"{"P": ["xxx", "xx."], "I": ["xxx"]}"#,
        "[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]\n[(0, 0), (1, 0), (2, 0)]",
    ] {
        assert_eq!(stock(text, "").as_deref(), Ok("P5 I3 (1 of each)"), "{text}");
    }
    assert!(stock("[(0, 0), (0, 1), (1, 0)]", " --no-flips").unwrap_err().contains("which way a tile faces"));
    assert!(stock("xx\n\n[[1, 1, 1]]", "").unwrap_err().contains("line 3, column 1: arrays and drawings"));
    assert!(stock("#    #\n#    #\n#", "").unwrap_err().contains("one tile or several bars"));
    assert!(stock("xx xx\nxx ..", "").unwrap_err().contains("one cell, or two"));
    assert_eq!(run("count tile 2x6 --tiles 1x3:2,2x3 --no-turns").ok(), "2\n");
}

#[test]
fn a_number_above_a_tile_is_read_or_refused() {
    for title in ["L x2", "L (2 copies)", "2 x L", "# the L, 2 times", "count = 2", "L:\ncopies: 2"] {
        assert_eq!(stock(&format!("{title}\nx.\nxx\n\nxxx"), "").as_deref(), Ok("L3 (2), I3 (1)"), "{title}");
    }
    for title in ["2:", "Piece 2", "#2", "L (3 cells)", "2 2", "2x2", "# saved 2017-07-06"] {
        assert_eq!(
            stock(&format!("{title}\nx.\nxx\n\nxxx"), "").as_deref(),
            Ok("L3 I3 (1 of each)"),
            "{title}"
        );
    }
    assert_eq!(stock("1\nx\nx\n\n2\nxxx\n\n3\nxxxx", "").as_deref(), Ok("domino I3 I4 (1 of each)"));
    for text in [
        "2\nx.\nxx",
        "L\n2\nx.\nxx",
        "1\nxx\n\n2\nxxx",
        "1\nxx\n\n2\nxxx\n\n2\nx",
        "1\nxx\n\n2\nxxx\n\n1\nx",
        "# 2 of these\nxx",
        "L\ncopies: 2\nx.\nxx",
        "xx\n\nxxx\n\n2",
        "[['xx', 'xx'], ['xx']]",
        "x2\nx.\nxx",
        "L 2\nx.\nxx",
        "L (3)\nx.\nxx",
        "L, twice\nx.\nxx",
        "Two of these\nx.\nxx",
        "up to 2 copies\nx.\nxx",
        "2 copies of each\n\nx.\nxx",
        "x.\nxx\n2 copies",
        "L x2\nx.  xx\nxx",
        "1x8\n\nx.\nxx",
        "1\n1111",
        "2\n22",
    ] {
        assert!(stock(text, "").is_err_and(|error| error.starts_with("2 error: t: line")), "{text}");
    }
    assert!(stock("L x2\nx.\nxx", ":3").unwrap_err().contains("give copies once"));
    run("count tile 2x3 --tiles 'L (2 copies)\nx.\nxx'").fails(2, "give copies once");
    run("count tile 2x3 --tiles 'Bent\nx.\nxx'").saying("'Bent'").ok();
    board("1\n1111", "").fails(2, "the size or a row");
}

#[test]
fn a_model_may_stand_in_a_code_fence() {
    let desk = Desk::new();
    let count = |text: &str| {
        desk.write("m.toml", text);
        desk.run("count m.toml")
    };
    let ran = count("Try this:\n```toml\npuzzle = 'place'\nboard = 6\n```\nGood luck");
    assert_eq!(
        ran.saying("line 'Try this:'").saying("line '```toml'").saying("line 'Good luck'").ok(),
        "4\n"
    );
    count("```\npuzzle = 'place'\nboard = 6\n```\ndistinct = true").fails(2, "outside the code fence");
    count("Here\n```\npuzzle = 'place'\nboard = 6x6\n```").fails(2, "line 4");
    assert_eq!(count("puzzle = 'place'\nboard = \"\"\"\n```\nxx\n```\n\"\"\"").ok(), "2\n");
}

#[test]
fn repeats_in_one_file_add_up() {
    let pair = "x.\nx.\nxx\n\n.x\n.x\nxx";
    for (options, expected) in [
        ("", "L4 (2)"),
        (":3", "L4 (6)"),
        (":any", "L4 (any number)"),
        (",L4:1", "L4 (1)"),
        (",L4 --box", "L4 (3)"),
        (" --no-flips", "L4 .x/.x/xx (1 of each), not flipped"),
    ] {
        assert_eq!(stock(pair, options).as_deref(), Ok(expected));
    }
    let desk = Desk::new();
    desk.write("t", pair);
    assert_eq!(desk.run("count tile 2x4 --tiles t").without_notes().ok(), "2\n");
}

#[test]
fn a_box_holds_one_piece_for_each_mention() {
    let count = |tiles: &str| run(&format!("count tile 4 --tiles {tiles}"));
    let by_numbers = count("L4:2,O4:1,I4:1").without_notes().ok();
    assert_eq!(count("L4,L4,O4,I4 --box").without_notes().ok(), by_numbers);
    assert_eq!(count("L4,J4,O4 --tiles I4 --box").ok(), by_numbers);
    count("L4,L4,O4,I4").saying("--box").fails(2, "the shape L4 twice");
    count("S4,Z4").fails(2, "twice, in 'S4' and in 'Z4'");
    count("tetrominoes,T4,O4:any --box").saying("T4 (2)").saying("O4 (at least 1)").ok();
    count("tetrominoes --box --no-flips").saying("(1 of each), not flipped").ok();
    count("L4:4294967295,L4 --box").fails(2, "too many copies");
    run("count place 4 --box").fails(2, "belongs to tile");
}

#[test]
fn j4_and_z4_are_the_flipped_forms() {
    for (name, drawing) in [("J4", ".x/.x/xx"), ("Z4", "xx./.xx")] {
        let solution =
            &json_lines(&run(&format!("solve tile {drawing} --tiles {name} --no-turns --json")).ok())[0];
        assert_eq!(solution["tiles"][0], name);
    }
    assert_eq!(run("count tile xx./.xx --tiles S4 --no-flips").ok(), "0\n");
}

#[test]
fn the_name_of_a_file_of_tiles_may_have_commas() {
    let desk = Desk::new();
    desk.write("l, bent;2.txt", "xx\nx.");
    desk.write("m.toml", "puzzle = 'tile'\nboard = '2x4'\ntiles = ['l, bent;2.txt:2', 'domino:1']");
    let expected = run("count tile 2x4 --tiles L3:2,domino:1").ok();
    for arguments in [
        "tile 2x4 --tiles 'l, bent;2.txt:2,domino:1'",
        "tile 2x4 --tiles 'domino:1,l, bent;2.txt:2'",
        "m.toml",
    ] {
        assert_eq!(desk.run(&format!("count {arguments}")).ok(), expected);
    }
}
