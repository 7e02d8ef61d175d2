//! Solutions in every form that people type get the verdict of the plain grid, or none.

use boardsat::Settings;
use fastrand::Rng;
use itertools::Itertools;

use crate::model;

/// Whether it is a solution, or why it was refused.
fn verdict(arguments: &str, text: &str) -> Result<bool, String> {
    let judged = model(arguments).question().unwrap().verify(text, &Settings::default());
    judged.map(|verdict| verdict.is_ok()).map_err(|error| error.to_string())
}

/// Every form that shows where each piece stands.
fn forms(grid: &[Vec<bool>]) -> Vec<String> {
    let n = grid.len();
    let rows = |piece: &'static str, empty: &'static str, between: &'static str| {
        grid.iter().map(move |row| row.iter().map(|&has| if has { piece } else { empty }).join(between))
    };
    let letters = |between: &str| ('a'..).take(n).join(between);
    let ranked = |rows: &mut dyn Iterator<Item = String>, between: &str| {
        rows.enumerate().map(|(y, row)| format!("{:>2}{between}{row}\n", n - y)).join("")
    };
    let rule = format!("\n+{}\n", "---+".repeat(n));
    let chequered = |[piece, light, dark]: [&str; 3]| {
        let mark = |x: usize, y: usize| if grid[y][x] { piece } else { [light, dark][(x + y) % 2] };
        (0..n).map(|y| (0..n).map(|x| mark(x, y)).join("")).join("\n")
    };
    let fen = rows("N", "1", "").map(|row| {
        let runs = row.chars().dedup_with_count();
        runs.map(|(times, mark)| if mark == '1' { times.to_string() } else { "N".repeat(times) }).join("")
    });
    let cells = (0..n).cartesian_product(0..n).filter(|&(y, x)| grid[y][x]);
    let cells = cells.map(|(y, x)| format!("{}{}", char::from(b'a' + x as u8), n - y)).collect_vec();
    let mut forms = vec![
        rows("N", ".", "").join("/"),
        rows("n", "-", "").join("\n"),
        rows("N", ".", " ").map(|row| row.trim_end_matches(" .").to_owned()).join("\n"),
        rows("1", "0", " ").join("\n"),
        rows("N", "", "\t").join("\n"),
        rows("N", "", ",").join("\n"),
        rows("N", " ", "|").join("\n"),
        rows("N", " ", "|").map(|row| format!("|{row}|")).join("\n"),
        rows("N", ".", " ").map(|row| format!("| {row} |")).join("\n"),
        rule.clone() + &rows("N", " ", " | ").map(|row| format!("| {row} |{rule}")).join(""),
        format!("My knights\n{}   {}", ranked(&mut rows("N", ".", " "), " "), letters(" ")),
        format!("   {}\n{}", letters(""), ranked(&mut rows("N", ".", ""), " ")),
        format!(",{}\n{}", letters(","), ranked(&mut rows("N", "", ","), ",")),
        format!("|   | {} |\n|{}\n", letters(" | "), "---|".repeat(n + 1))
            + &ranked(&mut rows("♞", " ", " | "), " | ").lines().map(|row| format!("|{row} |\n")).join(""),
        chequered(["N", ".", "#"]),
        chequered(["🐴", "⬜\u{fe0f}", "⬛\u{fe0f}"]),
        format!("{} w - - 0 1", fen.collect_vec().join("/")),
        format!("Solution:\n```\n{}\n```", cells.join(", ")),
        cells.iter().map(|cell| format!("N{cell}")).join("\n"),
        format!("{cells:?}"),
        format!("[{}]", rows("1", "0", ", ").map(|row| format!("[{row}]")).join(",\n ")),
        format!("[{}]", rows("1", "0", " ").map(|row| format!("[{row}]")).join("\n ")),
        format!("[{}]", rows("'N'", "None", ", ").map(|row| format!("[{row}]")).join(", ")),
        format!("{:?}", rows("N", ".", "").collect_vec()),
    ];
    forms.extend(["X", "*", "#", "o", "🟩"].map(|ground| rows("N", ground, " ").join("\n")));
    forms
}

#[test]
fn every_form_of_a_random_placement_gets_its_true_verdict() {
    let (mut rng, mut verdicts) = (Rng::with_seed(1), [0; 2]);
    for _ in 0..150 {
        let n = rng.usize(3..=11);
        let cells = rng.choose_multiple((0..n).cartesian_product(0..n), rng.clone().usize(2..=n));
        let grid = (0..n).map(|y| (0..n).map(|x| cells.contains(&(y, x))).collect_vec()).collect_vec();
        let attack = |[a, b]: [&(usize, usize); 2]| a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2;
        let is_valid = !cells.iter().array_combinations().any(attack);
        // The given cell pins the orientation.
        let given = format!("{}{}", char::from(b'a' + cells[0].1 as u8), n - cells[0].0);
        let arguments = format!("place {n} --piece knight --number {} --given {given}", cells.len());
        for form in forms(&grid) {
            assert_eq!(verdict(&arguments, &form), Ok(is_valid), "{arguments}\n{form}");
        }
        verdicts[usize::from(is_valid)] += 1;
    }
    assert!(verdicts.iter().all(|&times| times > 30), "{verdicts:?}");
}

#[test]
fn permutations_tours_and_tilings_are_read_in_their_forms() {
    let ring = "tour 3 --remove centre";
    for (arguments, text, expected) in [
        ("place 4", "2 4 1 3", true),
        ("place 4", "[1, 3, 0, 2]", true),
        ("place 4", "2413", true),
        ("place 4", "Four queens\n2\n4\n1\n3\n", true),
        ("place 4", "(1, 2, 3, 4)", false),
        ("place 4", "2 2 1 3", false),
        ("place 4", "b4 b4 a2 c1", false),
        (ring, "a1 c2 a3 b1 c3 a2 c1 b3", true),
        (ring, "1. Na1 2. Nc2 3. Na3 4. Nb1 5. Nc3 6. Na2 7. Nc1 8. Nb3 9. Na1", true),
        (ring, "a1-c2, c2-a3, a3-b1, b1-c3, c3-a2, a2-c1, c1-b3, b3-a1", true),
        (ring, "A1 -> C2 -> A3 -> B1 -> C3 -> A2 -> C1 -> B3", true),
        (ring, "a1 c2 a3 b1 c3 a2 c1", false),
        (ring, "a1 c2 a1 c2 a3 b1 c3 a2 c1 b3", false),
        (ring, "a1 c2 a3 b1 c3 a2 b3 c1", false),
        (ring, "[[1,4,7],[6,null,2],[3,8,5]]", true),
        (ring, "|1|4|7|\n|6| |2|\n|3|8|5|", true),
        (ring, "3 | 1 4 7\n2 | 6 X 2\n1 | 3 8 5\n  +------\n    a b c", true),
        ("tour 3x2 --piece wazir", "3 4\n2 5\n1 6", true),
        ("tile 2x3 --tiles L3", "  a b c\n2 a a b\n1 a b b", true),
        ("tile 2x3 --tiles L3", "A1 A1 B2\nA1 B2 B2", true),
        ("tile 2x3 --tiles L3", "🟥🟥🟦\n🟥🟦🟦", true),
        ("tile 2x6 --tiles domino", "Answer\naabbcc\nddeeff", true),
        ("tile 2x3 --remove a2,c1 --tiles domino", "Xaa\nbbX", true),
        ("tile 2x3 --remove a2,c1 --tiles domino", "aab\n.bb", false),
        ("place 4 --remove a4,d1", "XQ..\n...Q\nQ...\n..QX", true),
        ("place 4 --remove a4,d1", " Q..\n...Q\nQ...\n..Q", true),
        ("place 4", ".W..\n...X\nY...\n..Z.", true),
        ("place 4", "4\n.Q..\n...Q\nQ...\n..Q.", true),
        ("place 4", "Figure 1\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", true),
        (ring, "01 04 07\n06 XX 02\n03 08 05", true),
        (ring, "0 3 6\n5 -1 1\n2 7 4", true),
        (ring, "1 4 7\n6 9 2\n3 8 5", false),
        (ring, "[(0,0), (1,2), (2,0), (0,1), (2,2), (1,0), (0,2), (2,1), (0,0)]", true),
        (ring, "[(0,0), (1,2), (0,1), (2,0), (2,2), (1,0), (0,2), (2,1)]", false),
        (ring, "at(4,1,2) at(1,1,1) at(2,2,3) at(3,3,1) at(5,3,3) at(6,2,1) at(7,1,3) at(8,3,2)", true),
        ("tour 2x3 --remove a1 --piece wazir --open", "0 0\n0 1\n0 2\n1 2\n1 1", true),
        ("tile 2x3 --tiles L3", "[[(0,0), (0,1), (1,0)], [(0,2), (1,1), (1,2)]]", true),
        ("tile 2x3 --tiles L3", "[[(0,0), (0,1), (0,2)], [(1,0), (1,1), (1,2)]]", false),
        ("tile 2x3 --tiles L3", "c(1,1,a) c(1,2,a) c(2,1,a) c(1,3,b) c(2,2,b) c(2,3,b)", true),
        ("tile 2x3 --tiles L3", "\"a,1\",\"a,1\",\"a,2\"\n\"a,1\",\"a,2\",\"a,2\"", true),
        ("tile 2x3 --remove a2,c1 --tiles domino", "-1 0 0\n1 1 -1", true),
        ("place 3 --army king:2,rook:1", "king(1,1) king(1,3) rook(3,2)", true),
        ("place 4 --remove a4", "3@..\n...@\n@...\n..@.", true),
        ("place 4 --remove a4", "1100\n0001\n1000\n0010", false),
        ("place 1x3 --piece king --number 2", "[1, 0, 1]", true),
        ("place 2 --piece rook", "x = [| 0, 1\n | 1, 0\n |];", true),
        ("place 2 --piece rook", "║ 2 ║ R ║   ║\n║ 1 ║   ║ R ║", true),
        ("tour 2x3 --piece wazir --length 4", "║1║2║ ║\n║4║3║ ║", true),
        ("quarter 6", "The cut:\nDLLLLDDR", true),
        ("place 4", "Test\n.Q..\n...Q\nQ...\n..Q.", true),
    ] {
        assert_eq!(verdict(arguments, text), Ok(expected), "{text}");
    }
}

#[test]
fn text_with_no_one_reading_gets_no_verdict() {
    let knights = "place 3 --piece knight --number 3";
    for (arguments, text, cause) in [
        ("place 4", "Q...\n.Q..\n...Q\nQ...\n..Q.", "5 rows"),
        ("place 4", "....\n.Q..\n...Q\nQ...\n..Q.", "5 rows"),
        ("place 4", "0 0 0 0\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "5 rows"),
        ("place 4", "5 Q...\n4 .Q..\n3 ...Q\n2 Q...\n1 ..Q.", "5 rows"),
        ("tour 3 --remove centre", "9 10 11\n1 4 7\n6 . 2\n3 8 5", "4 rows"),
        ("tile 2x4 --tiles domino", "eeff\naabb\nccdd", "3 rows"),
        ("tile 2x4 --tiles domino", "abcd\nabcd\nabcd", "a row too many"),
        (knights, "N\n  N\nN", "may hide cells"),
        (knights, "N N\nN..\n...", "may hide cells"),
        (knights, ",,\nN,N,N\n,,\n,,", "4 rows"),
        ("place 4", "oxoo\nooox\nxooo\nooxo", "which of"),
        ("place 4", "xQ..\n...Q\nQ..x\n..Q.", "which of"),
        ("place 4 --given b4", "2 4 1 3", "name the cells"),
        ("place 4 --given b4", "  a b c d\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .", "rank 1 at the top"),
        ("place 4 --remove a4 --piece rook --number 2", "..R\n..R\n.\n.", "short row"),
        ("tile 1x3 --remove a1 --tiles domino", "XXX", "mark the hole"),
        ("place 4 --given b4", "(0,1) (1,3) (2,0) (3,2)", "name the cells"),
        ("place 4", "(0,1) (1,3) (2,0) (3,7)", "do not fit the 4x4 board"),
        ("place 2 --piece rook", "[(0,0), (1,1)]", "rows or coordinates"),
        ("place 4", "row(1) queen(1,2)", "of one sort"),
        ("tour 3 --remove centre", "move(1,1,2,3) move(2,3,3,1)", "such as at(N,X,Y)"),
        ("place 4", "[[0,1,0,0],[0,0,0,1],[1,0", "never closed"),
        ("place 4", "[[0 1 ... 0]\n [0 0 ... 1]]", "no whole row"),
        ("place 4", "{\"status\": \"none\"}", "no key 'grid'"),
        ("place 4", "\n\n", "nothing in it"),
        ("place 3 --number 2", "|Q|.|.|\n|..|Q|\n|.|.|.|", "row 2 is short"),
        ("place 4", "[0, 1, 0, 0, 0, 0, 0, 1]", "no list that fits the board"),
        ("place 4 --number 2", "│Q\n│\n││Q\n│", "may hide cells"),
        ("place 4", "Q . Q", "no list that fits the board, and no grid; write a grid of Q"),
        ("place 2", "Q.\n.Q\nSecond one\n.Q\nQ.", "line 3, column 1: these words stand among the rows"),
        ("tour 2 --piece king", "1 2 4 3", "row by row, or the indices"),
        ("tile 2 --tiles domino", " _ _\n| | |\n|_|_|", "walls, but no names"),
        ("place 4", "2 4 1 9", "do not fit"),
        ("place 4", "1Q2/3K/Q3/2Q1", "second kind"),
        ("place 4", "1Q2/3Q/Q4/2Q1", "has 5 cells"),
        ("place 4", "b4, d3, a2, e1", "off the board"),
        ("tour 3 --remove centre", "a1-c2 a1-b3 a3-c2 a3-b1 c3-b1 c3-a2 c1-a2 c1-b3", "in the order"),
    ] {
        let judged = verdict(arguments, text);
        assert!(judged.as_ref().is_err_and(|error| error.contains(cause)), "{text}: {judged:?}");
    }
}
