//! Boards, tiles, models and solutions give one result, however editors and spreadsheets save them.

use itertools::Itertools;

use crate::Desk;

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn as_editors_save(text: &str) -> Vec<Vec<u8>> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n").into(),
        format!("\n{text}\n\n").into(),
        format!("\u{feff}{}", text.trim_end()).into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        latin_1(text),
    ]
}

/// A title, and a field for each character of the other lines. Dots are empty fields.
fn as_spreadsheets_save(text: &str) -> Vec<String> {
    let (title, grid) = text.split_once('\n').unwrap();
    let mut sheets = Vec::new();
    for (separator, quote, spare) in itertools::iproduct!([",", ";", "\t"], ["", "\""], [0, 2]) {
        let width = grid.lines().map(str::len).max().unwrap() + spare;
        let line = |fields: Vec<String>| {
            let field = |x| {
                fields
                    .get(x)
                    .filter(|&field| field != ".")
                    .map_or(String::new(), |f| format!("{quote}{f}{quote}"))
            };
            (0..width).map(field).join(separator) + "\r\n"
        };
        let rows =
            grid.lines().chain(vec![""; spare]).map(|row| line(row.chars().map(String::from).collect()));
        sheets.push(line(vec![title.into()]) + &rows.collect::<String>());
    }
    sheets
}

#[test]
fn every_kind_of_file_survives_every_way_of_saving() {
    let desk = Desk::new();
    for (command, text, result) in [
        ("count tile f --tiles domino", "Brett für Müller\n.xx.\nxxxx\nxxxx\n.xx.\n", "8\n"),
        ("count place f --cells o --piece rook", "Pólya\n###\nooo\nooo\n", "0\n"),
        ("count place 4 --piece rook+king --quota f=1", "Régions\nAABB\nACCB\nCCDB\nCDDD\n", "1\n"),
        ("count place 5 --complete f", "Début\nQ....\n.....\n.....\n.....\n...Q.\n", "1\n"),
        ("count tile 3x4 --tiles f", "Pièces\nx.\nx.\nxx\n\nOO\nOO\n\n.J\n.J\nJJ\n", "6\n"),
        ("verify place 4 --solution f", "Vier Damen für dich\n.Q..\n...Q\nQ...\n..Q.\n", "valid\n"),
        (
            "verify place 4 --piece knight --number 2 --solution f",
            "Deux cavaliers\n.N..\n....\n....\n..N.\n",
            "valid\n",
        ),
        ("verify tour 3 --remove centre --solution f", "Tour à trou\n147\n6.2\n385\n", "valid\n"),
        ("verify tile 2x3 --tiles L3 --solution f", "Deux pièces\naab\nabb\n", "valid\n"),
    ] {
        for form in
            as_spreadsheets_save(text).into_iter().map(|sheet| sheet.replace('\r', "")).chain([text.into()])
        {
            let saved = as_editors_save(&form);
            // Each sheet in one way, and the plain text in all.
            for bytes in saved.iter().step_by(if form == text { 1 } else { 6 }) {
                desk.write("f", bytes);
                let ran = desk.run(command);
                assert_eq!(ran.out, result, "{command}: {:?}: {ran:?}", String::from_utf8_lossy(bytes));
            }
        }
    }
}

#[test]
fn every_list_survives_every_editor() {
    let desk = Desk::new();
    for (command, text, result) in [
        ("count tile f --tiles domino", "Plateau à deux\n[[0, 1, 1],\n [1, 1, 0]]\n", "1\n"),
        ("count tile 2x3 --tiles f", "[[1, 1], [1, 0]]\n\n[[1, 1], [0, 1]]\n", "2\n"),
        ("count tile 2x3 --tiles f", "Côte à côte\nxx  xx\nx    x\n", "2\n"),
        ("count tile 2x3 --tiles f", "L x2\nxx\nx\n", "2\n"),
        ("count place 2 --piece rook --quota f=1", "[['a', 'b'],\n ['b', 'a']]\n\nstars=1\n", "0\n"),
        ("verify place 4 --solution f", "Answer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nSATISFIABLE\n", "valid\n"),
        ("verify place 4 --solution f", "4\n0 1\n1 3\n2 0\n3 2\n", "valid\n"),
        ("verify place 4 --solution f", "q = [2, 4, 1, 3];\n----------\n", "valid\n"),
        ("count f", "Voilà\n```toml\npuzzle = 'place'\nboard = 4\n```\n", "2\n"),
    ] {
        for bytes in as_editors_save(text) {
            desk.write("f", &bytes);
            let ran = desk.run(command);
            assert_eq!(ran.out, result, "{command}: {:?}: {ran:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_model_keeps_its_title_and_its_drawing() {
    let desk = Desk::new();
    let model =
        "title = 'Pólya à Zürich'\npuzzle = 'tile'\ntiles = 'L3'\nboard = \"\"\"\nx.x\nxxx\nx..\n\"\"\"\n";
    for bytes in as_editors_save(model) {
        desk.write("m.toml", &bytes);
        let ran = desk.run("export m.toml");
        let is_latin_1 = bytes == latin_1(model);
        assert_eq!(ran.err.contains("as UTF-8 to keep every letter"), is_latin_1);
        let cnf = ran.ok();
        assert_eq!(cnf.contains("title Pólya à Zürich\n"), !is_latin_1, "{cnf}");
        assert!(cnf.contains("the 3x3 board less 3 cells"), "{cnf}");
    }
}

#[test]
fn a_mark_that_is_not_utf_8_is_never_taken_for_another_or_for_a_title() {
    let desk = Desk::new();
    for (command, text, result) in [
        ("count tile f --tiles domino", "····\n·xx·\n·xx·\n", "2\n"),
        ("count tile f --tiles domino", "×,×,·\n×,×,·\n", "2\n"),
        ("count tile f --tiles monomino --cells x --by symmetry", "·x·xx·x\nxxxxxxx\nxxx·x··\n", "none 1\n"),
        ("count place f --piece rook --cells x", "···\nxx\nxx\n", "0\n"),
        ("count tile 2x4 --tiles f:any", "··×\n×××\n\nxx\nxx\n", "3\n"),
        ("verify place 3 --piece knight --number 1 --solution f", "···\n·x·\n···\n", "valid\n"),
        ("verify place 2 --number 1 --solution f", "[['·', 'Q'], ['·', '·']]", "valid\n"),
        ("verify tile 2x3 --remove a2,c1 --tiles domino --solution f", "·aa\nbb·\n", "valid\n"),
    ] {
        desk.write("f", text);
        assert_eq!(desk.run(command).ok(), result, "{command}");
        desk.write("f", latin_1(text));
        let ran = desk.run(command);
        assert!(ran.code == 2 && ran.err.contains("save the file as UTF-8"), "{command}: {ran:?}");
    }
}
