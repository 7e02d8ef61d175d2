//! One scene as PNG and as TikZ.

use itertools::Itertools;
use resvg::tiny_skia::Pixmap;

use crate::Desk;
use crate::pictures::texts;

const TITLE: &str = r"\relax 50% <b> & \\ %% <<&&\ {$x^^M~#1}";

/// One picture of each kind, with the files that they read.
fn gallery() -> (Desk, Vec<&'static str>) {
    let desk = Desk::new();
    desk.write("typed", "Q.../.Q../..Q./...Q");
    desk.write("foreign.toml", "title = 'Эйлер α ≤ β ♞ %\\'\npuzzle = 'place'\nboard = 4");
    let pictures = vec![
        "solve quarter 8",
        "solve halve 6 --mono",
        "solve place 7 --torus",
        "solve place 5 --army king:2,knight:1,nightrider:1",
        "solve tile 6x10 --tiles pentominoes --colour-by shape --mono",
        "solve tile 5 --tiles S4 --gaps --number max",
        "solve tile 8 --remove a1 --tiles I3",
        "solve tour 10 --symmetry rot90 --style lines --mono --bare",
        "solve tour 5 --cylinder --open --directed --style lines",
        "solve tour 6 --style numbers",
        "solve tile 1x3000 --tiles domino --bare",
        "solve foreign.toml",
        "verify place 4 --solution typed",
        "list place 6",
        "list place 3",
        "heat place 6",
        "heat quarter 6",
        "survey tile 5 --tiles L3 --holes 1",
        "compare place 4 --repeat 1",
        "compare place 4..5 --repeat 1 --plot scaling",
    ];
    (desk, pictures)
}

fn draw(desk: &Desk, arguments: &str, file: &str) {
    let ran = desk.run(&format!("{arguments} -o {file}"));
    assert!(ran.code < 2, "{ran:?}");
}

fn pixels(desk: &Desk, file: &str) -> Pixmap {
    Pixmap::load_png(desk.path(file)).unwrap()
}

/// The mean colour of each ninth of a picture.
fn ninths(picture: &Pixmap) -> Vec<f64> {
    let (mut sums, width, height) = (vec![0.0; 27], picture.width() as usize, picture.height() as usize);
    for (index, pixel) in picture.pixels().iter().enumerate() {
        let ninth = 3 * (3 * (index / width) / height) + 3 * (index % width) / width;
        for (channel, level) in [pixel.red(), pixel.green(), pixel.blue()].into_iter().enumerate() {
            sums[3 * ninth + channel] += 9.0 * f64::from(level) / (width * height) as f64;
        }
    }
    sums
}

fn compile(desk: &Desk, name: &str) {
    let log = desk.shell(&format!("pdflatex -halt-on-error -interaction=nonstopmode {name}")).ok();
    assert!(log.contains("(1 page") && !log.contains("Overfull") && !log.contains("incomplete"), "{log}");
}

#[test]
fn every_picture_is_a_png_with_ink_on_it() {
    let (desk, pictures) = gallery();
    for arguments in pictures {
        draw(&desk, arguments, "p.png");
        let picture = pixels(&desk, "p.png");
        assert!(
            picture.width() <= 32_000 && picture.pixels().iter().all(|pixel| pixel.is_opaque()),
            "{arguments}"
        );
        assert!(picture.pixels().iter().any(|pixel| pixel.green() < 100), "{arguments}");
    }
}

#[test]
fn a_png_has_a_piece_on_each_cell_that_holds_one() {
    let desk = Desk::new();
    draw(&desk, "solve place 5 --bare", "p.png");
    let (picture, board) = (pixels(&desk, "p.png"), desk.run("solve place 5").ok());
    assert_eq!((picture.width(), picture.height()), (3 * 206, 3 * 206));
    for (cell, mark) in (0..).zip(board.split_whitespace()) {
        let (left, top) = (3 * (8 + 40 * (cell % 5)), 3 * (8 + 40 * (cell / 5)));
        let mut inside = (left..left + 90).cartesian_product(top..top + 90);
        assert_eq!(inside.any(|(x, y)| picture.pixel(x, y).unwrap().red() < 100), mark == "Q");
    }
}

#[test]
fn a_title_of_markup_is_text_in_svg_and_is_drawn_in_png() {
    let desk = Desk::new();
    let ink = |title: &str| {
        desk.write("m.toml", format!("title = '{title}'\npuzzle = 'place'\nboard = 4"));
        draw(&desk, "solve m.toml", "p.svg");
        draw(&desk, "solve m.toml", "p.png");
        assert_eq!(texts(&desk.read("p.svg"))[0], title);
        let picture = pixels(&desk, "p.png");
        let heading = &picture.pixels()[..3 * 33 * picture.width() as usize];
        let edges = heading.chunks(picture.width() as usize).flat_map(|row| [row[0], row[row.len() - 1]]);
        assert!(edges.map(|pixel| pixel.red()).all(|red| red == 255), "{title} is cut off");
        heading.iter().filter(|pixel| pixel.red() < 128).count()
    };
    // Each sign leaves its ink, so none was taken for markup.
    let whole = ink(TITLE);
    for sign in ['\\', '%', '<', '&'] {
        assert!(ink(&TITLE.replace(sign, "")) + 200 < whole, "{sign}");
    }
}

#[test]
#[ignore = "needs pdflatex with TikZ, and poppler"]
fn the_tikz_of_every_picture_compiles_and_looks_like_its_png() {
    let (desk, pictures) = gallery();
    for arguments in pictures {
        draw(&desk, arguments, "p.tex");
        compile(&desk, "p.tex");
        // Times differ from run to run, a strip is thinner than any page, and an empty sheet is all in another font.
        if ["compare", "1x3000", "list place 3"].iter().any(|kind| arguments.contains(kind)) {
            continue;
        }
        draw(&desk, arguments, "p.png");
        desk.shell("pdftoppm -png -r 600 -singlefile p.pdf page").ok();
        for (page, png) in ninths(&pixels(&desk, "page.png")).into_iter().zip(ninths(&pixels(&desk, "p.png")))
        {
            assert!((page - png).abs() < 9.0, "{arguments}: {page} against {png}");
        }
    }
}

#[test]
#[ignore = "needs pdflatex with TikZ, and poppler"]
fn a_title_of_markup_is_text_in_tikz_alone_and_in_a_paper() {
    let desk = Desk::new();
    desk.write("m.toml", format!("title = '{TITLE}'\npuzzle = 'place'\nboard = 4"));
    draw(&desk, "solve m.toml", "queens.tex");
    draw(&desk, "solve place 4 --piece rook", "rooks.tex");
    desk.write(
        "paper.tex",
        r"\documentclass{article}\usepackage{tikz}\begin{document}
          Before \par\input{queens}\par\input{rooks}\par after \end{document}",
    );
    let letters =
        |text: &str| text.replace('ˆ', "^").replace('˜', "~").split_whitespace().collect::<String>();
    for name in ["queens", "paper"] {
        compile(&desk, name);
        let text = desk.shell(&format!("pdftotext -raw {name}.pdf -")).ok();
        assert!(
            letters(&text).contains(&letters(TITLE)) && text.contains("after") == (name == "paper"),
            "{text}"
        );
    }
}
