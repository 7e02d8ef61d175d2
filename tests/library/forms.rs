//! Each kind of value, written in each form and with each surrounding, is read back as it was.

use std::collections::BTreeMap;

use boardsat::{Format, Model, Note, Outcome, Settings};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::model;

/// A number for each place, or nothing.
type Grid = Vec<Vec<Option<usize>>>;
type Fields = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Board,
    BoardAmongWalls,
    Tile,
    Regions,
    PartOfPlacement,
    PartOfTiling,
    PartOfTour,
    Placement,
    Army,
    Tiling,
    Tour,
}

use Kind::*;

const KINDS: [Kind; 11] = [
    Board,
    BoardAmongWalls,
    Tile,
    Regions,
    PartOfPlacement,
    PartOfTiling,
    PartOfTour,
    Placement,
    Army,
    Tiling,
    Tour,
];

/// A value with a blank place. A board or a tile reaches every side of its frame.
fn random_grid(kind: Kind, rng: &mut Rng) -> Grid {
    let (rows, columns) = (rng.usize(3..=5), rng.usize(4..=6));
    // Two numbers in each row are no coordinates, if they have blanks beside them.
    let is_sparse = matches!(kind, Regions | PartOfTour) && rng.bool();
    let mut entry = |y: usize, x: usize| {
        let is_hole = (y, x) == (0, 0);
        let snake = y * columns + if y.is_multiple_of(2) { x } else { columns - 1 - x };
        let is_kept =
            if is_sparse { x == 1 || x == 3 } else { !is_hole && (y == 1 || x == 1 || rng.usize(..3) > 0) };
        match kind {
            Board => is_kept.then_some(1),
            // Marks that only the first row has might be a title.
            BoardAmongWalls => (is_kept && (y, x) != (2, 0)).then_some(1),
            Tile => (y == 1 || x == 1 || y == 2 && is_kept).then_some(1),
            Placement | PartOfPlacement => {
                (!is_hole && (x == y || x == 1 && y == 0 || !is_kept)).then_some(1)
            }
            Army => is_kept.then_some(1 + (x + y) % 2),
            Regions => is_kept.then(|| rng.usize(1..=4)),
            Tiling => (!is_hole).then_some(1 + y + 3 * usize::from(x >= 2)),
            PartOfTiling => (!is_hole && (x >= 2 || y == 1)).then_some(1 + y + 3 * usize::from(x >= 2)),
            Tour => (!is_hole).then_some(snake),
            PartOfTour => is_kept.then_some(snake),
        }
    };
    (0..rows).map(|y| (0..columns).map(|x| entry(y, x)).collect()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Marks,
    Doubled,
    Integers,
    Floats,
    Scientific,
}

fn spelt(kind: Kind, grid: &Grid, spelling: Spelling) -> Fields {
    let has_zeros = matches!(kind, Board | BoardAmongWalls | Tile | Placement | PartOfPlacement | Army);
    let mark = |entry: Option<usize>| match (kind, entry) {
        (BoardAmongWalls, None) => 'W',
        (_, None) => '-',
        (Board | Tile, _) => 'x',
        (BoardAmongWalls, _) => '.',
        (Placement | PartOfPlacement, _) => 'Q',
        (Army, Some(number)) => ['K', 'R'][number - 1],
        (_, Some(number)) => char::from(b'f' + number as u8),
    };
    let field = |&entry: &Option<usize>| match (spelling, entry.or(has_zeros.then_some(0))) {
        (Spelling::Marks, Some(number)) if matches!(kind, Tour | PartOfTour) => number.to_string(),
        (Spelling::Doubled, Some(number)) if matches!(kind, Tour | PartOfTour) => format!("{number:02}"),
        (Spelling::Marks, _) => mark(entry).to_string(),
        (Spelling::Doubled, _) => mark(entry).to_string().repeat(2),
        (Spelling::Integers, None) if kind != Regions => "-1".into(),
        (_, None) => "nan".into(),
        (Spelling::Integers, Some(number)) => number.to_string(),
        (Spelling::Floats, Some(number)) => format!("{number}.0"),
        (Spelling::Scientific, Some(number)) => format!("{:.3e}", number as f64).replace('e', "e+0"),
    };
    grid.iter().map(|row| row.iter().map(field).collect()).collect()
}

/// The forms that can hold these fields, by name.
fn forms(kind: Kind, fields: &Fields) -> Vec<(&'static str, String)> {
    let width = fields.iter().flatten().map(String::len).max().unwrap();
    let rows = |field: &dyn Fn(&str) -> String, [left, between, right]: [&str; 3]| {
        fields
            .iter()
            .map(|row| format!("{left}{}{right}", row.iter().map(|f| field(f)).join(between)))
            .collect_vec()
    };
    let is_blank = |field: &str| ["-", "--", "nan"].contains(&field);
    let plain = |field: &str| field.to_owned();
    let aligned = |field: &str| format!("{field:>width$}");
    let emptied = |field: &str| if is_blank(field) { String::new() } else { field.to_owned() };
    let padded = |field: &str| aligned(&emptied(field));
    let quoted = |field: &str| format!("\"{field}\"");
    let value = |null: &str, quote: char, field: &str| match field.parse::<f64>() {
        _ if is_blank(field) => null.to_owned(),
        Ok(_) => field.to_owned(),
        Err(_) => format!("{quote}{field}{quote}"),
    };
    let json = |field: &str| value("null", '"', field);
    let python = |field: &str| value("None", '\'', field);
    let rule =
        |ends: &str| format!("{ends}{}", format!("{}{ends}", "-".repeat(width + 2)).repeat(fields[0].len()));
    let barred = rows(&padded, ["| ", " | ", " |"]);
    let mut forms = vec![
        ("commas", rows(&plain, ["", ",", ""]).join("\n")),
        ("commas and spaces", rows(&aligned, ["", ", ", ","]).join("\n")),
        ("empty fields", rows(&emptied, ["", ";", ""]).join("\n")),
        ("quotes", rows(&quoted, ["", ",", ""]).join("\n")),
        ("tabs", rows(&emptied, ["", "\t", ""]).join("\n")),
        ("bars", barred.join("\n")),
        ("rules", format!("{0}\n{1}\n{0}", rule("+"), barred.join(&format!("\n{}\n", rule("+"))))),
        (
            "box",
            barred
                .join(&format!("\n{}\n", rule("┼")))
                .replace('|', "│")
                .replace("--", "──")
                .replace("─-", "──"),
        ),
        ("JSON", format!("[{}]", rows(&json, ["[", ",", "]"]).join(","))),
        ("indented JSON", format!("[\n{}\n]", rows(&json, ["  [\n    ", ",\n    ", "\n  ]"]).join(",\n"))),
        ("Python", format!("grid = [\n{}\n]", rows(&python, ["    [", ", ", "],"]).join("\n"))),
        ("tuples", format!("({})", rows(&python, ["(", ", ", ")"]).join(", "))),
        ("a list a line", rows(&python, ["[", ", ", "]"]).join("\n")),
        ("NumPy's print", format!("[{}]", rows(&python, ["[", " ", "]"]).join("\n "))),
        (
            "NumPy's repr",
            format!("array([{}], dtype=object)", rows(&python, ["[", ", ", "]"]).join(",\n       ")),
        ),
    ];
    // Doubled marks may be the rows of several tiles, in arrays or side by side.
    if kind == Tile && width == 2 {
        forms.retain(|(_, text)| !text.contains(['[', '(']));
    } else {
        forms.push(("spaces", rows(&aligned, ["", " ", ""]).join("\n")));
        forms.push(("uneven spaces", rows(&plain, ["  ", "  ", ""]).join("\n")));
        forms.push(("a frame", rows(&aligned, ["| ", " ", " |"]).join("\n")));
    }
    if width == 1 {
        forms.push(("packed", rows(&plain, ["", "", ""]).join("\n")));
        forms.push(("one word", rows(&plain, ["", "", ""]).join("/")));
        forms.push(("strings", format!("{:?}", rows(&plain, ["", "", ""]))));
    }
    // Among walls, a frame is one too.
    forms.retain(|(name, _)| (kind, *name) != (BoardAmongWalls, "a frame"));
    let ranked = |rows: Vec<String>, between: &str| {
        rows.iter().zip((1..=rows.len()).rev()).map(|(row, rank)| format!("{rank}{between}{row}")).join("\n")
    };
    let files =
        |between: &str| ('a'..).take(fields[0].len()).map(|file| aligned(&file.to_string())).join(between);
    if kind != Tile {
        forms.push(("labels", format!("{}\n  {}", ranked(rows(&aligned, ["", " ", ""]), " "), files(" "))));
        let indexed = rows(&emptied, ["", ",", ""]).into_iter().zip(0..).map(|(row, y)| format!("{y},{row}"));
        forms.push(("pandas", format!(",{}\n{}", (0..fields[0].len()).join(","), indexed.format("\n"))));
        let body = ranked(barred, " ").lines().map(|row| format!("| {row}")).join("\n");
        forms.push(("Markdown", format!("|   | {} |\n|---{}\n{body}", files(" | "), rule("|"))));
    }
    forms
}

/// The lines above and below a body, each of which must be named in a note.
fn surroundings(grid: &Grid) -> Vec<[String; 2]> {
    let size = format!("{} {}", grid.len(), grid[0].len());
    let around = [
        ["", ""],
        ["My puzzle", ""],
        ["EXAMPLE", ""],
        ["# saved on Monday\n# by hand", ""],
        ["Puzzle 7:\n", "\nSolutions found: 1"],
        [&size, ""],
        [&format!("// from the book\n{size}"), "stars=1"],
        ["```", "```"],
        ["Here it is\n```text", "```\nThanks for looking"],
    ];
    around.map(|lines| lines.map(str::to_owned)).into()
}

fn remarks(notes: &[Note]) -> String {
    notes.iter().join("\n")
}

/// What a text of this kind is taken for, and the notes.
fn read(kind: Kind, grid: &Grid, text: &str) -> boardsat::Result<(Grid, String)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("text");
    std::fs::write(&path, text).unwrap();
    let file = path.to_str().unwrap();
    let size = format!("{}x{}", grid.len(), grid[0].len());
    let (columns, count) =
        (grid[0].len(), |kind| grid.concat().iter().filter(|&&at| at == Some(kind)).count());
    let tiles =
        format!("monomino,domino{}", if columns > 4 { format!(",1x{}", columns - 2) } else { "".into() });
    let arguments = match kind {
        Board => format!("place board={file} number=0"),
        BoardAmongWalls => format!("place board={file} number=0 cells=.1"),
        Tile => format!("tile board={size} tiles={file} gaps=true no-turns=true"),
        Regions => format!("place board={size} may-attack=true number=any quota={file}=1"),
        PartOfPlacement => format!("place board={size} may-attack=true number={} complete={file}", count(1)),
        PartOfTiling => format!("tile board={size} tiles={tiles} complete={file}"),
        PartOfTour => format!("tour board={size} remove=nw piece=king open=true complete={file}"),
        Placement => format!("place board={size} may-attack=true number=any"),
        Army => format!("place board={size} may-attack=true army=king:{},rook:{}", count(1), count(2)),
        Tiling => format!("tile board={size} remove=nw tiles={tiles}"),
        Tour => format!("tour board={size} remove=nw piece=wazir open=true"),
    };
    let (puzzle, options) = arguments.split_once(' ').unwrap();
    let options = options.split(' ').map(|option| option.split_once('=').unwrap());
    let options = options.map(|(key, value)| (key, vec![value.to_owned()])).collect_vec();
    let question = Model::from_command(puzzle, &options, || unreachable!())?.0.question()?;
    let (settings, mut notes) = (Settings::default(), remarks(question.notes()));
    let numbers = |grid: Vec<Vec<Option<u32>>>| {
        grid.into_iter().map(|row| row.into_iter().map(|at| at.map(|at| at as usize)).collect()).collect()
    };
    let read = match kind {
        Placement | Army | Tiling | Tour => {
            let report = question.ask(&settings).verify("it", text)?;
            notes = remarks(&report.notes);
            assert_eq!(report.answer.fault, None, "{text}");
            numbers(report.answer.figure.grid())
        }
        Board | BoardAmongWalls | Tile | PartOfPlacement => match question.solve(&settings)? {
            Outcome::Found(solution) => numbers(solution.grid()),
            Outcome::Impossible(reason) => panic!("{text}: {reason}"),
        },
        // These show only in the clauses.
        Regions | PartOfTiling | PartOfTour => {
            let mut cnf = Vec::new();
            question.export(Format::Dimacs, &settings, &mut cnf)?;
            let clauses = str::from_utf8(&cnf).unwrap().lines().filter(|line| !line.starts_with('c'));
            vec![clauses.flat_map(str::bytes).map(|byte| Some(byte.into())).collect()]
        }
    };
    // What is stored of it must mean the same.
    let stored = Model::parse(&question.to_toml())?;
    assert_eq!(stored.question()?.describe(), question.describe(), "{text}");
    Ok((read, notes))
}

/// What `read` must give, where that can be told without reading anything.
fn expected(kind: Kind, grid: &Grid) -> Option<Grid> {
    let map = |entry: &dyn Fn(Option<usize>) -> Option<usize>| {
        Some(grid.iter().map(|row| row.iter().map(|&at| entry(at)).collect()).collect())
    };
    match kind {
        Board | BoardAmongWalls | Tile => map(&|at| at.map(|_| 0)),
        Placement | PartOfPlacement | Army => map(&|at| at.or(Some(0))),
        Tour => map(&|at| at),
        Regions | PartOfTiling | PartOfTour | Tiling => None,
    }
}

#[test]
fn every_kind_is_read_back_from_every_form_and_surrounding() {
    use Spelling::*;
    let (mut rng, mut failures) = (Rng::with_seed(1), BTreeMap::new());
    let cases = iproduct!(KINDS, [Marks, Doubled, Integers, Floats, Scientific]).collect_vec();
    // Their number has no factor in common with the step, so a part of them has each kind and spelling.
    let wanted = cases.len() * crate::tape::config(100).cases.max(20) as usize / 100;
    for (kind, spelling) in cases.into_iter().cycle().step_by(6).take(wanted) {
        let grid = random_grid(kind, &mut rng);
        let plain = spelt(kind, &grid, Marks).iter().map(|row| row.join(" ")).join("\n");
        let expected = expected(kind, &grid).unwrap_or_else(|| read(kind, &grid, &plain).unwrap().0);
        for (form, body) in forms(kind, &spelt(kind, &grid, spelling)) {
            for [above, below] in surroundings(&grid) {
                let text = format!("{above}\n{body}\n{below}\n");
                let failure = match read(kind, &grid, &text) {
                    Err(error) => error.to_string(),
                    Ok((read, _)) if read != expected => {
                        format!("misread as {:?}", read[0].iter().take(9).collect_vec())
                    }
                    Ok((_, notes)) if above.lines().chain(below.lines()).all(|line| notes.contains(line)) => {
                        continue;
                    }
                    Ok((_, notes)) => format!("the notes are {notes}"),
                };
                failures.entry((kind, form)).or_insert(format!("{kind:?}, {form}:\n{text}{failure}\n"));
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.values().join("\n"));
}

#[test]
fn a_row_that_has_lost_a_field_is_refused_for_every_kind() {
    let mut rng = Rng::with_seed(2);
    for (_, kind) in iproduct!(0..5, KINDS) {
        let mut grid = random_grid(kind, &mut rng);
        let mut fields = spelt(kind, &grid, Spelling::Integers);
        // A drawing may be ragged, unless it writes out the gaps at the end of some row.
        if matches!(kind, Board | BoardAmongWalls | Tile) {
            *fields[0].last_mut().unwrap() = "0".into();
            *grid[0].last_mut().unwrap() = None;
        }
        let y = rng.usize(1..fields.len());
        fields[y].remove(rng.usize(..4));
        for (form, text) in forms(kind, &fields) {
            if ["commas", "quotes", "JSON", "NumPy's print"].contains(&form) {
                let error = read(kind, &grid, &text).expect_err(&text).to_string();
                assert!(error.contains(&format!("row {} is short", y + 1)), "{kind:?}\n{text}\n{error}");
            }
        }
    }
}

#[test]
fn lists_of_numbers_get_the_verdict_of_their_grid() {
    let (mut rng, mut verdicts) = (Rng::with_seed(3), [0; 2]);
    for _ in 0..60 {
        let n = rng.usize(4..=7);
        let mut columns = (0..n).collect_vec();
        rng.shuffle(&mut columns);
        let attack = |[(a, x), (b, y)]: [(usize, &usize); 2]| a.abs_diff(b) * x.abs_diff(*y) == 2;
        let is_valid = !columns.iter().enumerate().array_combinations().any(attack);
        verdicts[usize::from(is_valid)] += 1;
        let pairs = |first: usize, form: &dyn Fn(usize, usize) -> String, between: &str| {
            columns.iter().enumerate().map(|(y, x)| form(y + first, x + first)).join(between)
        };
        let bits = iproduct!(0..n, 0..n).map(|(y, x)| u8::from(columns[y] == x)).collect_vec();
        let atoms = pairs(1, &|y, x| format!("at({y},{x})"), " ");
        let question = model(&format!("place {n} --piece knight")).question().unwrap();
        for text in [
            format!("[{}]", pairs(0, &|y, x| format!("({y}, {x})"), ", ")),
            format!("{{{}}}", pairs(1, &|y, x| format!("({x}, {y})"), ", ")),
            format!("[{}]", pairs(0, &|y, x| format!("[{y},{x}]"), ",")),
            format!("[{}]", pairs(0, &|y, x| format!("(np.int64({y}), np.int64({x}))"), ", ")),
            pairs(1, &|y, x| format!("({y},{x})"), " "),
            format!("{n}\n{}", pairs(1, &|y, x| format!("{y} {x}"), "\n")),
            format!("row,column\n{}", pairs(0, &|y, x| format!("{y},{x}"), "\n")),
            pairs(1, &|y, x| format!("at({y},{x})."), "\n"),
            format!(
                "clingo version 5.6.2\nSolving...\nAnswer: 1\n{atoms}\nSATISFIABLE\n\nModels       : 1+\nTime   : 0.003s (Solving: 0.00s)"
            ),
            format!("q = {columns:?};\n----------\n=========="),
            format!("{bits:?}"),
            bits.iter().join(" "),
            bits.iter().join(""),
            bits.iter().join("\n"),
        ] {
            let verdict = question.verify(&text, &Settings::default()).expect(&text);
            assert_eq!(verdict.is_ok(), is_valid, "{text}");
        }
    }
    assert!(verdicts.iter().all(|&times| times > 5), "{verdicts:?}");
}
