//! What each verb draws, read from its SVG, and users' text in everything that is written.

use itertools::Itertools;

use crate::Desk;

pub fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

pub fn picture(arguments: &str) -> String {
    let desk = Desk::new();
    desk.run(&format!("{arguments} -o p.svg")).ok();
    desk.read("p.svg")
}

#[test]
fn a_contact_sheet_numbers_every_solution() {
    assert_eq!(
        texts(&picture("list quarter 6 --distinct")),
        (1..=26).map(|number| number.to_string()).collect_vec()
    );
}

#[test]
fn the_quarters_of_a_symmetric_tour_have_their_own_colours() {
    let colours = |svg: String| {
        svg.lines()
            .filter(|line| line.contains("stroke-linecap=\"round\""))
            .map(|line| line[..40].to_owned())
            .unique()
            .count()
    };
    assert_eq!(colours(picture("solve tour 7 --remove centre --symmetry rot90")), 4);
    assert_eq!(colours(picture("solve tour 5x6")), 1);
}

#[test]
fn joined_edges_are_marked_and_pieces_are_chess_symbols() {
    assert!(
        picture("solve place 5 --torus").contains("stroke-dasharray")
            && !picture("solve place 5").contains("stroke-dasharray")
    );
    assert_eq!(picture("solve place 5 --piece rook").matches('♜').count(), 5);
}

#[test]
fn a_heat_map_shows_each_count_on_its_whole_class() {
    assert_eq!(
        texts(&picture("survey tile 8 --tiles I3 --holes 1")).iter().filter(|text| *text == "356").count(),
        4
    );
}

#[test]
fn verify_rings_the_cells_at_fault() {
    let desk = Desk::new();
    desk.write("typed", "Q.\n.Q");
    desk.run("verify place 2 --solution typed -o p.svg").fails(1, "attack");
    assert_eq!(desk.read("p.svg").matches("<circle").count(), 2);
}

#[test]
fn a_title_stays_text() {
    let desk = Desk::new();
    desk.write("m.toml", "title = \"=1+1, <b>&\\\"x\\\"\\n1 0\\u0007\"\npuzzle = 'place'\nboard = 4");
    let title = "=1+1, <b>&\"x\" 1 0 ";
    for verb in ["solve", "list", "compare"] {
        desk.run(&format!("{verb} m.toml -o p.svg")).ok();
        assert_eq!(texts(&desk.read("p.svg"))[0], title);
    }
    assert!(desk.run("export m.toml").ok().contains(&format!("\nc boardsat title {title}\n")));
    assert!(desk.run("compare m.toml --format csv").ok().contains("\n\"'=1+1, <b>&\"\"x\"\" 1 0 \",4x4,"));
}

#[test]
fn a_heat_map_has_the_counts_of_cells_or_a_line_for_each_move_or_seam_in_use() {
    assert_eq!(texts(&picture("heat place 8")).iter().filter(|text| *text == "18").count(), 8);
    // Far from its ends, a row of kings has one on a cell in 2 / (5 + sqrt(5)) of its 10^313 placements.
    assert_eq!(texts(&picture("heat place 1x1500 --piece king --number any"))[700], "27.6%");
    // The legend has five lines of its own.
    let lines = |arguments: &str| {
        let svg = picture(arguments);
        let round = svg.lines().filter(|line| line.contains("stroke-linecap=\"round\""));
        assert!(texts(&svg).contains(&"100%".to_owned()));
        round.map(|line| line.matches('M').count()).sum::<usize>() - 5
    };
    assert_eq!(lines("heat tour 3 --remove centre"), 8);
    assert_eq!(lines("heat tour 4"), 0);
    assert_eq!(lines("heat quarter 2"), 4);
    assert_eq!(lines("heat tile 1x6 --tiles domino"), 2);
}

#[test]
fn the_sheet_of_a_survey_has_each_board_that_is_kept_with_its_count() {
    assert_eq!(texts(&picture("survey tile 3 --tiles domino --holes 1 --only connected")), ["4", "0", "2"]);
    let holey = picture("survey tour 8 --symmetry rot90 --holes 44 --only solvable,connected,holey");
    assert_eq!(
        (texts(&holey), holey.matches("<circle").count()),
        (["2", "1", "1"].map(String::from).to_vec(), 60)
    );
}
