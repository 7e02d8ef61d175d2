//! The verdicts of `docs/claims.md`, computed.

use itertools::Itertools;
use num_integer::gcd;
use rustc_hash::FxHashSet;

use crate::{Desk, json_lines, run};

/// The numbers on each line of a count.
fn table(arguments: &str) -> Vec<Vec<u64>> {
    run(&format!("count {arguments}"))
        .ok()
        .lines()
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect())
        .collect()
}

fn column(arguments: &str, index: usize) -> Vec<u64> {
    table(arguments).iter().map(|line| line[index]).collect()
}

fn maxima(arguments: &str) -> Vec<u64> {
    column(&format!("place {arguments} --number max --by number"), 1)
}

/// The sizes that have a solution.
fn solvable(arguments: &str) -> Vec<u64> {
    table(&format!("{arguments} --exists")).iter().filter(|line| line[1] == 1).map(|line| line[0]).collect()
}

fn factorial(n: u64) -> u64 {
    (1..=n).product()
}

#[test]
fn gilberts_counts_are_classes_and_all_but_one_come_in_pairs() {
    let classes = column("quarter 2..12:2 --distinct", 1);
    assert_eq!(classes, [1, 3, 26, 596, 38171, 7083827]);
    assert_eq!(column("quarter 2..12:2", 1), classes.iter().map(|a| 2 * a - 1).collect_vec());
    assert_eq!(table("quarter 6 --distinct --by length"), [[6, 10], [8, 14], [10, 2]]);
}

#[test]
fn each_quartering_is_one_word() {
    let words = run("list quarter 6 --format path").ok();
    assert_eq!(words.lines().unique().count(), 51);
    assert!(words.lines().contains(&"DLLLLDDR"));
    for (side, words) in [(6, words.clone()), (5, run("list quarter 5 --format path").ok())] {
        words.lines().for_each(|word| {
            assert_eq!(run(&format!("verify quarter {side} --solution {word}")).ok(), "valid\n")
        });
    }
}

#[test]
fn gilberts_diagram_is_no_quartering() {
    let ran = Desk::new()
        .shell("echo aaabbb/abbbbb/aaabcb/dadccc/dadddc/dddccc | boardsat verify quarter 6 --solution -");
    ran.fails(1, "the pieces have 9, 10, 8 and 9 cells");
}

#[test]
fn some_quarterings_have_only_the_half_turn() {
    let cuts = "cut 6 --parts 4 --congruent";
    let listed = |arguments: &str| json_lines(&run(&format!("list {arguments} --json")).ok());
    let turned = listed("quarter 6");
    let mut half_turned = listed(&format!("{cuts} --symmetry rot180"));
    half_turned.retain(|cut| turned.iter().all(|quartering| quartering["grid"] != cut["grid"]));
    assert_eq!(half_turned.len(), 44);
    for grid in half_turned.iter().map(|cut| &cut["grid"]) {
        let is_cut_across = (0..6).all(|x| grid[2][x] != grid[3][x]);
        let is_cut_down = (0..6).all(|y| grid[y][2] != grid[y][3]);
        assert!(is_cut_across || is_cut_down, "{grid}");
    }
    let types = |options: &str| run(&format!("count {cuts} --by symmetry {options}")).ok();
    assert_eq!(types(""), "rot180 44\nrot90 50\nmirror 44\nall 1\n");
    assert_eq!(types("--distinct"), "rot180 11\nrot90 25\nmirror 11\nall 1\n");
}

#[test]
fn the_classic_quarterings_are_those_by_the_turn_and_the_halved_halves() {
    let classes = |arguments: String| column(&format!("{arguments} --distinct"), 0)[0];
    let classic =
        |n: u64| classes(format!("quarter {}", 2 * n)) + classes(format!("halve {n}x{}", 2 * n)) - 1;
    assert_eq!([1, 2, 3, 4, 5].map(classic), [1, 5, 37, 766, 43318]);
    assert_eq!(column("cut 2..6:2 --parts 4 --congruent --distinct", 1), [1, 6, 48]);
}

#[test]
fn toroidal_queens_follow_polya_and_monsky() {
    assert_eq!(solvable("place 1..14 --torus"), (1..=14).filter(|&n| gcd(n, 6) == 1).collect_vec());
    let monsky =
        |n: u64| n - u64::from(gcd(n, 6) > 1) - u64::from(n.is_multiple_of(3) || n.is_multiple_of(4));
    assert_eq!(maxima("1..13 --torus"), (1..=13).map(monsky).collect_vec());
}

#[test]
fn rooks_and_bishops_follow_their_formulas() {
    assert_eq!(column("place 1..10 --piece rook", 1), (1..=10).map(factorial).collect_vec());
    assert_eq!(maxima("2..9 --piece bishop"), (2..=9).map(|n| 2 * n - 2).collect_vec());
    let ways =
        |n: u64| if n % 2 == 1 { factorial(n) } else { (2u64.pow(n as u32 / 2) * factorial(n / 2)).pow(2) };
    assert_eq!(column("place 1..10 --torus --piece bishop", 1), (1..=10).map(ways).collect_vec());
}

#[test]
fn kings_fill_the_plane_as_claimed_and_odd_tori_better() {
    assert_eq!(maxima("1..9 --piece king"), (1..=9u64).map(|n| n.div_ceil(2).pow(2)).collect_vec());
    assert_eq!(maxima("2..9 --torus --piece king"), [1, 1, 4, 5, 9, 10, 16, 18]);
}

#[test]
fn odd_tori_hold_more_wazirs_and_ferzes_than_the_even_one_below() {
    for piece in ["wazir", "ferz"] {
        let most = maxima(&format!("2..7 --torus --piece {piece}"));
        assert_eq!([most[1], most[3], most[5]], [3, 5, 7].map(|n| n * (n - 1) / 2));
        assert!(most.chunks(2).all(|pair| pair[1] > pair[0]), "{most:?}");
    }
}

#[test]
fn toroidal_solutions_compose() {
    let desk = Desk::new();
    desk.shell("boardsat solve place 5 --torus -o five && boardsat solve place 7 --torus --json -o seven && boardsat solve place 4 -o plane").ok();
    for factors in ["five seven", "seven five"] {
        assert_eq!(
            desk.shell(&format!(
                "boardsat compose {factors} | boardsat verify place 35 --torus --solution -"
            ))
            .ok(),
            "valid\n"
        );
    }
    desk.run("compose five plane").fails(2, "attack each other");
}

/// Of the ways to give each of five queens one of the ten solutions, how many compose. An attack comes from two of the
/// five, so a way is composed only if what is known of its pairs does not decide it.
fn working_choices(are_inner: bool) -> usize {
    let ten = (0..5).cartesian_product([2, 3]);
    let ten = ten.map(|(start, step)| (0..5).map(|row| (start + step * row) % 5).join(" ")).collect_vec();
    let queen_of = |cell: &String| {
        let row = 25 - cell[1..].parse::<usize>().unwrap();
        if are_inner { row / 5 } else { row % 5 }
    };
    let mut peaceful = FxHashSet::default();
    let mut clashing = FxHashSet::default();
    let works = |choice: &Vec<usize>| {
        let pairs = choice.iter().copied().enumerate().array_combinations::<2>().collect_vec();
        if pairs.iter().any(|pair| clashing.contains(pair)) {
            return false;
        }
        if pairs.iter().all(|pair| peaceful.contains(pair)) {
            return true;
        }
        let chosen = choice.iter().map(|&solution| &ten[solution]).join("\n");
        let (one, several) = (("one", ten[0].as_str()), ("several", chosen.as_str()));
        let (outer, inner) = if are_inner { (one, several) } else { (several, one) };
        let verdict = boardsat::compose(outer, inner, "queen").unwrap().verdict;
        if verdict.fault.is_none() {
            peaceful.extend(pairs);
        } else {
            let attackers = verdict.cells.iter().map(queen_of).sorted();
            clashing.insert(attackers.map(|queen| (queen, choice[queen])).collect_array::<2>().unwrap());
        }
        verdict.fault.is_none()
    };
    (0..5).map(|_| 0..ten.len()).multi_cartesian_product().filter(works).count()
}

#[test]
fn a_block_may_seldom_hold_an_inner_solution_of_its_own() {
    assert_eq!(working_choices(true), 160);
}

#[test]
fn each_inner_queen_may_have_an_outer_solution_of_its_own() {
    assert_eq!(working_choices(false), 100_000);
}

#[test]
fn toroidal_queens_are_regular_up_to_eleven() {
    assert_eq!(solvable("place 1..13 --torus --irregular"), [13]);
    assert_eq!(column("place 1..12 --torus --regular", 1), column("place 1..12 --torus", 1));
    let counts =
        ["", "--regular", "--irregular"].map(|kind| column(&format!("place 13 --torus {kind}"), 0)[0]);
    assert_eq!(counts, [4524, 130, 4394]);
}

/// The classes of boards with so many cells within a square that have a quarter-turn tour, and are also `only`.
fn boards_with_a_tour(side: usize, cells: usize, only: &str) -> usize {
    let holes = side * side - cells;
    run(&format!("survey tour {side} --symmetry rot90 --holes {holes} --only solvable{only}"))
        .ok()
        .lines()
        .count()
}

#[test]
fn three_connected_boards_of_twenty_cells_with_holes_have_a_quarter_turn_tour() {
    assert_eq!(
        ["", ",connected", ",connected,holey"].map(|only| boards_with_a_tour(8, 20, only)),
        [66, 5, 3]
    );
}

/// A connected board of twelve cells with the quarter turn fits 7x7 about a cell, and 8x8 about a corner.
#[test]
fn after_the_ring_the_smallest_connected_board_with_a_quarter_turn_tour_has_sixteen_cells() {
    for (side, expected) in [(7, vec![(8, 1), (16, 2)]), (8, vec![])] {
        let sizes = (3..=16).map(|cells| (cells, boards_with_a_tour(side, cells, ",connected")));
        assert_eq!(sizes.filter(|size| size.1 > 0).collect_vec(), expected);
    }
}

#[test]
fn regular_solutions_exist_where_claimed_and_for_thirty_nightriders_too() {
    for (piece, coprime_to) in [("rook+nightrider", 3), ("bishop+nightrider", 2), ("queen+nightrider", 210)] {
        let expected = (1..=40).filter(|&n| gcd(n, coprime_to) == 1).collect_vec();
        assert_eq!(solvable(&format!("place 1..40 --torus --regular --piece {piece}")), expected, "{piece}");
    }
    assert_eq!(table("place 30 --torus --regular --piece nightrider"), [[240]]);
    assert_eq!(solvable("place 2..30 --torus --regular --piece rook --symmetry rot90"), [5, 13, 17, 25, 29]);
}

#[test]
fn gomory_needs_cells_of_opposite_colour() {
    run("solve tile 8 --remove a1,h8 --tiles domino").fails(1, "32 light cells, 30 dark");
    let mut pairs = [0, 0];
    for class in json_lines(&run("survey tile 8 --tiles domino --holes 2 --exists --json").ok()) {
        let differ = class["cells"].as_str().unwrap().bytes().map(u32::from).sum::<u32>() % 2;
        assert_eq!(class["count"], differ.to_string(), "{class}");
        pairs[differ as usize] += class["orbit"].as_u64().unwrap();
    }
    assert_eq!(pairs, [992, 1024]);
}

#[test]
fn golombs_trominoes() {
    let bent = run("survey tile 8 --tiles L3 --holes 1").ok();
    let by_count = bent.lines().sorted_by_key(|line| line[3..].parse::<u32>().unwrap()).collect_vec();
    assert_eq!((by_count.len(), by_count[0], by_count[9]), (10, "c2 5853", "a1 30355"));
    let straight = run("survey tile 8 --tiles I3 --holes 1").ok();
    assert_eq!(straight.lines().filter(|line| !line.ends_with(" 0")).collect_vec(), ["c3 356"]);
}

#[test]
fn cozens_and_moore() {
    assert_eq!(table("tour 7 --remove centre --symmetry rot90 --distinct"), [[64]]);
    assert_eq!(table("tour 7 --remove centre --symmetry rot90"), [[128]]);
    let survey = run("survey tour 8 --symmetry rot90 --holes 4").ok();
    let counts =
        survey.lines().map(|line| format!("{} {}", &line[..2], line.split(' ').nth(1).unwrap())).join(", ");
    assert_eq!(counts, "a1 1984, b1 368, c1 117, d1 356, b2 58, c2 0, d2 70, c3 14, d3 46, d4 120");
}

#[test]
fn quarter_turn_tours_need_the_right_number_of_cells() {
    assert_eq!(solvable("tour 6..14:2 --symmetry rot90"), [6, 10, 14]);
    assert!(solvable("tour 5..13:2 --symmetry rot90").is_empty());
    assert_eq!(solvable("tour 5..13:2 --remove centre --symmetry rot90"), [7, 9, 11, 13]);
    // With the centre and four more gone, a 7x7 board has lost 5 cells, which is not 1 + 8k.
    assert!(
        run("survey tour 7 --remove centre --symmetry rot90 --holes 4")
            .ok()
            .lines()
            .all(|line| line.ends_with(" 0"))
    );
    for board in
        [".xx../.xxxx/xx.xx/xxxx./..xx.", "13 --remove f6:h8", "\"$PROJECT/models/tour/clock-face.toml\""]
    {
        let puzzle = if board.contains("models") { "" } else { "tour" };
        assert_eq!(
            Desk::new().shell(&format!("boardsat count {puzzle} {board} --symmetry rot90 --exists")).ok(),
            "1\n"
        );
    }
}

#[test]
fn the_tours_of_six_by_six_have_three_types() {
    assert_eq!(run("count tour 6 --distinct --by symmetry").lines(), "none 1223;rot180 17;rot90 5");
}
