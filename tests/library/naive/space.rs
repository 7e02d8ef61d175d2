//! The grids and surfaces. Hexagons are measured in their picture, and every move is made on the unrolled surface.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Cell, Map, Puzzle, Rides, Shape};

/// By rows.
pub type Matrix = [[i32; 3]; 3];

pub const IDENTITY: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

/// A layer counts as so many rows, so that a cube is a pair of numbers like any other cell.
const LAYER: i32 = 10_000;

pub fn cell([x, y, z]: [i32; 3]) -> Cell {
    (x, y + LAYER * z)
}

pub fn split((x, rest): Cell) -> [i32; 3] {
    let z = (rest + LAYER / 2).div_euclid(LAYER);
    [x, rest - LAYER * z, z]
}

pub fn turned(matrix: Matrix, place: Cell) -> Cell {
    let [x, y, z] = split(place);
    cell(matrix.map(|[a, b, c]| a * x + b * y + c * z))
}

pub fn product(outer: Matrix, inner: Matrix) -> Matrix {
    outer.map(|row| [0, 1, 2].map(|column| (0..3).map(|k| row[k] * inner[k][column]).sum()))
}

pub fn flat([a, b, c, d]: [i32; 4]) -> Matrix {
    [[a, b, 0], [c, d, 0], [0, 0, 1]]
}

pub fn normalised(cells: impl Iterator<Item = Cell> + Clone) -> Shape {
    let low = cell([0, 1, 2].map(|axis| cells.clone().map(|own| split(own)[axis]).min().unwrap()));
    cells.map(|(x, y)| (x - low.0, y - low.1)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grid {
    Squares,
    Hexagons,
    Cubes,
}

const SQUARE_TURNS: [(&str, [i32; 4]); 8] = [
    ("identity", [1, 0, 0, 1]),
    ("rot90", [0, -1, 1, 0]),
    ("rot180", [-1, 0, 0, -1]),
    ("rot270", [0, 1, -1, 0]),
    ("mirror-lr", [-1, 0, 0, 1]),
    ("mirror-ud", [1, 0, 0, -1]),
    ("diagonal", [0, -1, -1, 0]),
    ("antidiagonal", [0, 1, 1, 0]),
];

/// The rotation by so many degrees, clockwise, after a mirror in the level axis if one is asked for.
fn hexagonal(degrees: i32, is_mirrored: bool) -> Matrix {
    let height = 0.75f64.sqrt();
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    let image = |x: f64, y: f64| {
        let (right, down) = (x - y / 2.0, y * if is_mirrored { -height } else { height });
        let (right, down) = (cos * right - sin * down, sin * right + cos * down);
        [right + down / height / 2.0, down / height].map(|along| along.round() as i32)
    };
    let ([a, c], [b, d]) = (image(1.0, 0.0), image(0.0, 1.0));
    flat([a, b, c, d])
}

fn cubic_turns() -> Vec<(String, Matrix)> {
    let negated = |matrix: Matrix| matrix.map(|row| row.map(|entry| -entry));
    let power = |matrix: Matrix, times: usize| std::iter::repeat_n(matrix, times).fold(IDENTITY, product);
    let square = |name: &str| flat(SQUARE_TURNS.iter().find(|turn| turn.0 == name).unwrap().1);
    let cycle = [[0, 0, 1], [1, 0, 0], [0, 1, 0]];
    let mut rotations = vec![("identity".to_owned(), IDENTITY)];
    let mut others = vec![("inversion".to_owned(), negated(IDENTITY))];
    for (times, (axis, mirror)) in
        [("", "mirror-fb"), ("-lr", "mirror-lr"), ("-ud", "mirror-ud")].into_iter().enumerate()
    {
        let about = |matrix| product(product(power(cycle, times), matrix), power(cycle, 3 - times));
        rotations
            .extend(["rot90", "rot180", "rot270"].map(|name| (format!("{name}{axis}"), about(square(name)))));
        others.push((mirror.to_owned(), negated(about(square("rot180")))));
        for [name, other] in [["diagonal", "antidiagonal"], ["antidiagonal", "diagonal"]] {
            rotations.push((format!("rot180-{name}{axis}"), negated(about(square(other)))));
            others.push((format!("{name}{axis}"), about(square(name))));
        }
    }
    for ((times, corner), thirds) in iproduct!(["nw", "ne", "se", "sw"].into_iter().enumerate(), 1..=2) {
        let [there, back] = [times, 4 - times].map(|times| power(square("rot90"), times));
        rotations.push((
            format!("rot{}-{corner}", 120 * thirds),
            product(product(there, power(cycle, thirds)), back),
        ));
    }
    let inverted = rotations.iter().filter(|turn| turn.0 != "identity" && !turn.0.starts_with("rot180"));
    others
        .extend(inverted.map(|(name, matrix)| (format!("{name}-inverted"), negated(*matrix))).collect_vec());
    [rotations, others].concat()
}

impl Grid {
    /// The identity first, and then the other rotations.
    pub fn turns(self) -> &'static [(String, Matrix)] {
        static TURNS: std::sync::LazyLock<[Vec<(String, Matrix)>; 3]> = std::sync::LazyLock::new(|| {
            let name = |degrees| if degrees == 0 { "identity".into() } else { format!("rot{degrees}") };
            let rotations = (0..360).step_by(60).map(|degrees| (name(degrees), hexagonal(degrees, false)));
            let axes = ["mirror-ud", "diagonal", "mirror60", "mirror-lr", "antidiagonal", "mirror150"];
            let mirrors =
                axes.into_iter().zip(0..).map(|(name, sixths)| (name.into(), hexagonal(-60 * sixths, true)));
            let of_squares = SQUARE_TURNS.map(|(name, entries)| (name.to_owned(), flat(entries))).to_vec();
            [of_squares, rotations.chain(mirrors).collect(), cubic_turns()]
        });
        &TURNS[self as usize]
    }

    pub fn matrix(self, name: &str) -> Option<Matrix> {
        self.turns().iter().find(|turn| turn.0 == name).map(|turn| turn.1)
    }

    /// How many of them a tile takes: by default, under `--no-flips` and under `--no-turns`.
    pub fn freedoms(self) -> [usize; 3] {
        [[8, 4, 1], [12, 6, 1], [24, 24, 1]][self as usize]
    }

    /// Every leap that is as long as the one with this name on a chessboard, and on cubes as slanted.
    pub fn all_ways(self, leaps: &[(Cell, i32)]) -> Rides {
        let mut rides = Vec::new();
        for &(leap, range) in leaps {
            let [a, b, c] = split(leap);
            let depth = if self == Grid::Cubes { 3 } else { 0 };
            let is_like = |&[x, y, z]: &[i32; 3]| match self {
                Grid::Hexagons => x * x - x * y + y * y == a * a + a * b + b * b,
                _ => [x, y, z].map(i32::abs).iter().sorted().eq([a, b, c].iter().sorted()),
            };
            let steps = iproduct!(-6..=6, -6..=6, -depth..=depth).map(<[i32; 3]>::from);
            rides.extend(steps.filter(is_like).map(|step| (cell(step), range)));
        }
        rides
    }

    /// The same, where a piece that goes all around has the long diagonals of a box too.
    pub fn rides(self, name: &str, leaps: &[(Cell, i32)]) -> Rides {
        let is_all_around = self == Grid::Cubes && ["king", "queen", "amazon"].contains(&name);
        let long = is_all_around.then(|| (cell([1, 1, 1]), leaps[0].1));
        self.all_ways(&leaps.iter().copied().chain(long).collect_vec())
    }

    pub fn sides(self) -> Vec<Cell> {
        self.all_ways(&[((1, 0), 1)]).into_iter().map(|ride| ride.0).collect()
    }

    /// The lines of `--by symmetry`, in order.
    #[rustfmt::skip]
    pub fn types(self) -> &'static [&'static str] {
        match self {
            Grid::Squares => &["none", "rot180", "rot90", "mirror", "diagonal", "mirrors", "diagonals", "all"],
            Grid::Hexagons => &[
                "none", "rot180", "mirror-lr", "mirror-ud", "rot120", "mirror-lr+mirror-ud", "rot60",
                "rot120+mirror-lr", "rot120+mirror-ud", "all",
            ],
            Grid::Cubes => &[
                "none", "rot180", "diagonal", "mirror-lr", "inversion", "rot180-diagonal", "rot120-nw",
                "rot90", "rot90-inverted", "rot180+diagonal", "rot180+rot180-lr", "rot180+mirror-lr",
                "rot180+mirror-fb", "mirror-fb+diagonal", "diagonal+inversion", "rot180+rot180-diagonal",
                "rot120-nw-inverted", "rot120-ne+diagonal", "rot120-nw+rot180-diagonal", "rot90+diagonal",
                "rot90+rot180-lr", "rot90+mirror-fb", "rot180+diagonal-lr", "mirror-lr+rot90-inverted",
                "rot180+mirror-fb+diagonal", "rot180+rot180-lr+mirror-lr", "rot180+rot120-nw",
                "rot180-diagonal+diagonal-lr", "rot90+rot180-lr+diagonal", "rot90+rot90-lr",
                "rot120-nw+diagonal", "rot120-nw+mirror-lr", "all",
            ],
        }
    }

    /// The index of the type of a group of turns. Some turn carries the generators in its name into the group, which they
    /// fill.
    pub fn type_of(self, group: &[Matrix]) -> usize {
        let is_of_type = |name: &&str| {
            let name = match *name {
                "mirror" => "mirror-lr",
                "mirrors" => "mirror-lr+mirror-ud",
                "diagonals" => "diagonal+antidiagonal",
                "none" => "identity",
                "all" => return group.len() == self.turns().len(),
                name => name,
            };
            let generators = name.split('+').map(|name| self.matrix(name).unwrap()).collect_vec();
            let mut own = BTreeSet::from([IDENTITY]);
            while let Some(new) =
                iproduct!(&own, &generators).map(|(&a, &b)| product(a, b)).find(|new| !own.contains(new))
            {
                own.insert(new);
            }
            let is_within = |by: Matrix| {
                generators
                    .iter()
                    .all(|&turn| group.iter().any(|&other| product(by, turn) == product(other, by)))
            };
            own.len() == group.len() && self.turns().iter().any(|turn| is_within(turn.1))
        };
        if group.len() == 1 { 0 } else { self.types().iter().position(is_of_type).unwrap() }
    }
}

impl Puzzle {
    pub fn sides(&self) -> [i32; 3] {
        [self.cols, self.rows, self.layers]
    }

    /// All its places, holes too.
    pub fn frame(&self) -> BTreeSet<Cell> {
        iproduct!(0..self.cols, 0..self.rows, 0..self.layers).map(|own| cell(own.into())).collect()
    }

    pub fn shorter_side(&self) -> usize {
        self.rows.min(self.cols).min(if self.grid == Grid::Cubes { self.layers } else { i32::MAX }) as usize
    }

    pub fn is_joined(&self) -> [bool; 3] {
        [self.wraps.0, self.wraps.1, self.wraps.1 && self.grid == Grid::Cubes]
    }

    /// Where a point of the unrolled surface lies in the frame, if there are so many points to a cell. Each time that it
    /// crosses a twisted join, it turns over.
    fn land(&self, mut point: [i32; 3], fineness: i32) -> [i32; 3] {
        for axis in (0..3).filter(|&axis| self.is_joined()[axis]) {
            let rounds = (point[axis] + fineness / 2).div_euclid(fineness * self.sides()[axis]);
            point[axis] -= rounds * fineness * self.sides()[axis];
            if axis == 0 && self.is_twisted && rounds % 2 != 0 {
                point[1] = fineness * (self.rows - 1) - point[1];
            }
        }
        point
    }

    pub fn add(&self, a: Cell, b: Cell) -> Cell {
        cell(self.land(split((a.0 + b.0, a.1 + b.1)), 1))
    }

    /// One spelling for the steps that lead to the same cell from everywhere, and the same way up.
    pub(super) fn wrap(&self, step: Cell) -> Cell {
        let mut step = split(step);
        for axis in (0..3).filter(|&axis| self.is_joined()[axis]) {
            let rounds = if axis == 0 && self.is_twisted { 2 } else { 1 };
            step[axis] = step[axis].rem_euclid(rounds * self.sides()[axis]);
        }
        cell(step)
    }

    /// Whether the map is one of the surface: it carries a point within a cell and its twin beyond each join to twins.
    pub fn keeps_joins(&self, map: Map) -> bool {
        const FINENESS: i32 = 20;
        let point = [1, 3, if self.grid == Grid::Cubes { 2 } else { 0 }];
        let image = |point: [i32; 3]| {
            let turned = split(turned(map.matrix, cell(point)));
            self.land([0, 1, 2].map(|axis| turned[axis] + FINENESS * split(map.shift)[axis]), FINENESS)
        };
        (0..3).filter(|&axis| self.is_joined()[axis]).all(|axis| {
            let mut twin = point;
            twin[axis] += FINENESS * self.sides()[axis];
            if axis == 0 && self.is_twisted {
                twin[1] = FINENESS * (self.rows - 1) - twin[1];
            }
            image(twin) == image(point)
        })
    }
}
