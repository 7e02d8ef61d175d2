//! The picture of a colouring argument.

use super::look::Look;
use super::page::{self, CELL};
use super::palette::{FILLS, LIGHT_SQUARE, Paint};
use super::panel::Panel;
use super::picture::Picture;
use super::scene::{Colour, INK, Item, Scene, Text, WHITE};
use super::{grid, margins};
use crate::board::{Board, Frame, Geometry, Offset};
use crate::puzzle::Colouring;

/// The dark and the light cells, where there are only two colours.
const CHEQUER: [Colour; 2] = [FILLS[0], LIGHT_SQUARE];
const SMALL: f64 = 14.0;

/// The board in the colours of the argument, with how many cells have each, and the argument in words.
///
/// ```
/// use boardsat::{Model, Reason, draw};
///
/// let question = Model::new("tile", "8").with("tiles", "domino")?.with("remove", "a1,h8")?.question()?;
/// let Err(Reason::Colouring(why)) = question.ask(&Default::default()).solve()?.answer else { panic!() };
/// assert!(draw::colouring(&why, &Default::default()).svg().contains(">30 cells<"));
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn colouring(colouring: &Colouring, look: &Look) -> Picture {
    let Colouring { board, colours, ends, .. } = colouring;
    let mut census = vec![0; colours.iter().flatten().max().map_or(0, |last| last + 1).max(2)];
    for colour in board.cells().filter_map(|cell| colours[cell as usize]) {
        census[colour] += 1;
    }
    let painter = Painter { colours: census.len(), is_mono: look.mono };
    let mut scene = painter.board(board, colours);
    scene.extend(ends.iter().map(|&end| grid::ring(&board.frame, end)));
    let board = margins::named(board, scene, look);
    if look.bare {
        return Picture::new(board, look);
    }
    let columns = (board.width.max(9.0 * CELL) / (0.6 * SMALL)) as usize;
    let argument = Panel::paragraph(&format!("No solution: {colouring}."), columns, SMALL, INK);
    Picture::new(Panel::stack([board, painter.legend(&census), argument.padded(0.0, 8.0)]), look)
}

struct Painter {
    colours: usize,
    is_mono: bool,
}

impl Painter {
    fn paint(&self, colour: Option<usize>) -> Paint {
        match colour {
            None => Paint::plain(WHITE),
            Some(colour) if self.colours == 2 => Paint::plain(CHEQUER[colour]),
            // The numbers do what hatching would.
            Some(colour) => Paint::plain(Paint::of_kind(colour, self.colours, self.is_mono).colour),
        }
    }

    /// More than two colours are numbered, as the books do it.
    fn board(&self, board: &Board, colours: &[Option<usize>]) -> Scene {
        let mut scene = grid::cells(board, |cell| self.paint(colours[cell as usize]));
        scene.extend([grid::hairlines(board), grid::rim(board)]);
        for cell in board.cells().filter(|_| self.colours > 2) {
            let Some(colour) = colours[cell as usize] else { continue };
            let number = Text::new(&(colour + 1).to_string(), page::middle(&board.frame, cell), 17.0);
            scene.push(number.coloured(self.paint(Some(colour)).ink()).item());
        }
        scene
    }

    /// A cell of each colour, above the number of such cells.
    fn legend(&self, census: &[usize]) -> Panel {
        let single = Board::full(Frame::with_sides(Offset::ONE, Geometry::PLANE));
        let mut legend = Panel::default();
        for (colour, &cells) in census.iter().enumerate() {
            let cell = margins::panel(&single, self.board(&single, &[Some(colour)]), 1.0).scaled(0.6);
            let key = Panel::stack([
                cell,
                Panel::paragraph(&crate::base::text::plural(cells, "cell"), 99, SMALL, INK),
            ]);
            legend.scene.push(Item::moved(key.scene, (legend.width, 0.0)));
            (legend.width, legend.height) = (legend.width + key.width, key.height);
        }
        legend
    }
}
