//! Pictures for a terminal: colours, outlines, chess symbols, and the cells' names along the edges.

use itertools::Itertools;
use textwrap::core::display_width;

use super::arcs::Arcs;
use super::{palette, plain};
use crate::board::{Cell, Frame, Offset};
use crate::puzzle::{Figure, Solution};

/// Indexed by which arms there are: 1 up, 2 right, 4 down, 8 left.
const JOINTS: [char; 16] = [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

struct Picture<'a> {
    solution: &'a Solution,
    frame: Frame,
    words: &'a [String],
    fills: &'a [u32],
    width: usize,
    layer: i32,
}

/// One solution in the colours of a terminal.
pub fn terminal(solution: &Solution) -> String {
    let (frame, mut words) = (solution.board.frame, plain::words(solution));
    let mut fills = palette::fills(solution);
    let mut moves = String::new();
    match solution.figure {
        Figure::Pieces { .. } => {
            let symbol = |cell| solution.piece_on(cell).map_or(' ', |(_, symbol)| symbol).into();
            words = (0..frame.area() as Cell).map(symbol).collect();
        }
        Figure::Tour { .. } => {
            let arcs = Arcs::of(solution);
            for (stop, &cell) in arcs.stops.iter().enumerate().filter(|_| arcs.number > 1) {
                fills[cell as usize] = palette::FILLS[arcs.at(stop)];
            }
        }
        Figure::Links => match arms(solution) {
            Some(arms) => words = arms.into_iter().map(|arms| JOINTS[arms].into()).collect(),
            None => moves = plain::links(solution),
        },
        Figure::Regions | Figure::Colours(_) => {}
    }
    let width = words.iter().map(|word| word.chars().count()).max().unwrap_or(1) + 2;
    let picture = |layer| Picture { solution, frame, words: &words, fills: &fills, width, layer };
    let lines = match solution.layers() {
        Some(_) => side_by_side(
            (0..frame.layers).map(|layer| format!("  layer {}\n", layer + 1) + &picture(layer).lines()),
        ),
        None if frame.grid().is_rectilinear() => picture(0).lines(),
        None => Picture { width: width.next_multiple_of(2), ..picture(0) }.sheared_lines(),
    };
    let caption = plain::caption(solution).map(|caption| caption + "\n");
    caption.unwrap_or_default() + &lines + &moves
}

/// As many in a row as a usual terminal has room for.
fn side_by_side(blocks: impl Iterator<Item = String>) -> String {
    const COLUMNS: usize = 80;
    let blocks = blocks.collect_vec();
    let width = blocks.iter().flat_map(|block| block.lines()).map(display_width).max().unwrap_or(0) + 2;
    let mut text = String::new();
    for row in blocks.chunks((COLUMNS / width).max(1)) {
        let lines = row.iter().map(|block| block.lines().collect_vec()).collect_vec();
        for y in 0..lines[0].len() {
            let padded =
                lines.iter().map(|own| own[y].to_owned() + &" ".repeat(width - display_width(own[y])));
            text += &format!("{}\n", padded.collect::<String>().trim_end());
        }
    }
    text
}

/// For each cell of the frame, the index of its joint, unless some link is not through a side of a square.
fn arms(solution: &Solution) -> Option<Vec<usize>> {
    let frame = solution.board.frame;
    let mut arms = vec![0; frame.area()];
    let sides = [-Offset::DOWN, Offset::RIGHT, Offset::DOWN, -Offset::RIGHT];
    let arm = |step: Offset| sides.iter().position(|&side| side == step);
    for &[from, to] in &solution.links {
        let step = frame.shortest_step(from, to);
        arms[from as usize] |= 1 << arm(step)?;
        arms[to as usize] |= 1 << arm(frame.way_back(from, step))?;
    }
    frame.grid().is_rectilinear().then_some(arms)
}

impl Picture<'_> {
    fn lines(&self) -> String {
        let Frame { rows, cols, .. } = self.frame;
        let (margin, width) = (rows.to_string().len(), self.width);
        // Only regions need lines between their cells.
        let has_line = |at: i32, end: i32| self.solution.figure == Figure::Regions || at == 0 || at == end;
        let mut text = String::new();
        for y in 0..=rows {
            let row = |line: &dyn Fn(i32) -> String, cell: &dyn Fn(i32) -> String| -> String {
                (0..=cols)
                    .flat_map(|x| [has_line(x, cols).then(|| line(x)), (x < cols).then(|| cell(x))])
                    .flatten()
                    .collect()
            };
            if has_line(y, rows) {
                text += &format!("{:margin$} {}\n", "", row(&|x| self.joint(x, y), &|x| self.above(x, y)));
            }
            if y < rows {
                text += &format!(
                    "{:>margin$} {}\n",
                    rows - y,
                    row(&|x| self.left_of(x, y), &|x| self.cell(x, y))
                );
            }
        }
        let name =
            |x| format!("{}{:^width$}", if has_line(x, cols) { " " } else { "" }, Frame::column_name(x));
        text + &format!("{:margin$} {}\n", "", (0..cols).map(name).collect::<String>().trim_end())
    }

    /// Hexagons, as bricks in a wall. Their colours and words are all that tells the regions apart.
    fn sheared_lines(&self) -> String {
        let Frame { rows, cols, .. } = self.frame;
        let margin = rows.to_string().len();
        let edge = if self.frame.is_wrapped() { "┆" } else { " " };
        let mut text = String::new();
        for y in 0..rows {
            let indent = (rows - y) as usize * self.width / 2 + margin;
            let cells = (0..cols).map(|x| self.cell(x, y)).join("");
            text += &format!("{}\n", format!("{:>indent$} {edge}{cells}{edge}", rows - y).trim_end());
        }
        let names =
            (0..cols).map(|x| format!("{:>width$} ", Frame::column_name(x), width = self.width - 1)).join("");
        text + &format!("{:margin$}  {}\n", "", names.trim_end())
    }

    /// The cell at a place, which does not wrap.
    fn at(&self, x: i32, y: i32) -> Option<Cell> {
        let position = Offset::new(x, y, self.layer);
        if self.frame.contains(position) { self.solution.board.at(position) } else { None }
    }

    fn has_wall(&self, (x0, y0): (i32, i32), (x1, y1): (i32, i32)) -> bool {
        let side = |x, y| match self.solution.figure {
            Figure::Regions => self.at(x, y).map(|cell| self.solution.label(cell)),
            _ => ((0..self.frame.cols).contains(&x) && (0..self.frame.rows).contains(&y)).then_some(0),
        };
        side(x0, y0) != side(x1, y1)
    }

    fn painted(&self, text: String, x: i32, y: i32) -> String {
        // The 6x6x6 cube of the 256 colours, which every terminal has.
        let level = |channel: u8| {
            if channel < 115 { u32::from(channel >= 48) } else { (u32::from(channel) - 35) / 40 }
        };
        let Some(cell) = self.at(x, y) else { return text };
        let [_, red, green, blue] = self.fills[cell as usize].to_be_bytes().map(level);
        format!("\x1b[38;5;16;48;5;{}m{text}\x1b[0m", 16 + 36 * red + 6 * green + blue)
    }

    fn cell(&self, x: i32, y: i32) -> String {
        let word = self.at(x, y).map_or("", |cell| &self.words[cell as usize]);
        self.painted(format!("{word:>width$} ", width = self.width - 1), x, y)
    }

    fn left_of(&self, x: i32, y: i32) -> String {
        let is_joined = self.frame.geometry.surface.joined_edges()[0] && (x == 0 || x == self.frame.cols);
        if is_joined && self.frame.geometry.flip().is_some() && y == self.frame.rows / 2 {
            if x == 0 { "↑" } else { "↓" }.into()
        } else if self.has_wall((x - 1, y), (x, y)) {
            if is_joined { "┆" } else { "│" }.into()
        } else {
            self.painted(" ".into(), x, y)
        }
    }

    fn above(&self, x: i32, y: i32) -> String {
        let is_joined = self.frame.geometry.surface.joined_edges()[1] && (y == 0 || y == self.frame.rows);
        let wall = if is_joined { "┄" } else { "─" };
        if self.has_wall((x, y - 1), (x, y)) {
            wall.repeat(self.width)
        } else {
            self.painted(" ".repeat(self.width), x, y)
        }
    }

    fn joint(&self, x: i32, y: i32) -> String {
        let around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
        match (0..4).map(|arm| usize::from(self.has_wall(around[arm], around[(arm + 1) % 4])) << arm).sum() {
            0 => self.painted(" ".into(), x, y),
            arms => JOINTS[arms].into(),
        }
    }
}
