//! `cut` in the laboratory, and in long runs.

use crate::{Desk, json_lines, run};

#[test]
fn a_formula_by_cells_and_pieces_is_checked_and_added() {
    let desk = Desk::new();
    desk.run("export cut 3 --parts 3 --encoding view=cells -o f.cnf --map map.jsonl").ok();
    desk.shell("grep '\"kind\":\"holds\"' map.jsonl > holds.jsonl").ok();
    let checked =
        |options: &str| desk.run(&format!("check cut 3 --parts 3 {options} --cnf f.cnf --vars holds.jsonl"));
    assert!(checked("").ok().starts_with("right"));
    // The graph of this view is on derived choices, which another's formula does not have.
    desk.run("export cut 3 --parts 3 --encoding view=cells,connectivity=none -o loose.cnf").ok();
    assert!(desk.run("check cut 3 --parts 3 --cnf loose.cnf").out.starts_with("wrong"));
    assert!(checked("--equal").out.starts_with("wrong"));

    desk.write(
        "two.jsonl",
        "{\"var\":1,\"kind\":\"holds\",\"cells\":[\"a1\"]}\n{\"var\":2,\"kind\":\"holds\",\"cells\":[\"c3\"]}\n",
    );
    for (clauses, mark) in [("1 0 2 0", "together"), ("1 0 -2 0", "apart")] {
        let added =
            desk.shell(&format!("boardsat count cut 3 --parts 3 --with '{clauses}' --vars two.jsonl"));
        assert_eq!(added.ok(), run(&format!("count cut 3 --parts 3 --{mark} a1,c3")).ok());
    }
}

/// Variable 13 says that the first piece holds c1, as it does just where c1 lies with a2.
#[test]
fn clauses_on_cells_are_refused_where_the_number_would_move_their_variables() {
    let count = |options: &str| {
        Desk::new().shell(&format!("boardsat count cut 2x3 --encoding view=cells --with '13 0' {options}"))
    };
    assert_eq!(count("").ok(), run("count cut 2x3 --together a2,c1").ok());
    assert_eq!(
        count("--parts 2 --by number").ok(),
        run("count cut 2x3 --together a2,c1 --parts 2 --by number").ok()
    );
    for options in ["--by number", "--parts min", "--parts max"] {
        count(options).fails(2, "can name only the seams");
    }
}

#[test]
fn the_map_names_the_motions_and_the_header_says_that_they_repeat_models() {
    let desk = Desk::new();
    let map = json_lines(&desk.run("export cut 4 --parts 2 --congruent -o f.cnf --map -").ok());
    assert_eq!(map.iter().filter(|line| line["kind"] == "cut").count(), 24);
    assert!(map.iter().any(|line| line["name"].as_str().unwrap().contains("motions")));
    assert!(
        run("export cut 4 --parts 2 --congruent --encoding connectivity=order")
            .ok()
            .contains("keeps-count no")
    );
    assert!(
        run("export cut 4 --parts 2 --equal --encoding connectivity=order").ok().contains("keeps-count yes")
    );
}

#[test]
fn a_later_shard_waits_for_a_count_that_only_the_first_makes() {
    let desk = Desk::new();
    let shard = |index: usize| {
        let options = format!("--engine frontier --scratch parts --shard {index}/2 --journal j{index}");
        desk.run(&format!("count cut 6 --parts 4 --congruent {options}"))
    };
    assert_ne!(shard(2).code, 0);
    shard(1).ok();
    shard(2).ok();
    assert_eq!(desk.run("merge j1 j2").ok(), "139\n");
}

#[test]
fn an_estimate_of_congruent_parts_is_a_timing_or_a_refusal() {
    assert!(run("count cut 4 --parts 4 --congruent --estimate").ok().starts_with("estimate"));
    assert!(run("count cut 4 --equal --estimate").ok().starts_with("estimate"));
    run("count cut 16 --parts 2 --congruent --estimate").fails(2, "cannot predict --congruent");
}
