//! The results of `compare`, as pictures.

use boardsat::draw::{self, Curve, Look, Picture};
use itertools::Itertools;

use super::row::{Row, Standing, solved, standings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plot {
    Times,
    Cactus,
    Scaling,
}

impl Plot {
    pub const NAMES: [(&str, Plot); 3] =
        [("times", Plot::Times), ("cactus", Plot::Cactus), ("scaling", Plot::Scaling)];

    pub fn draw(self, rows: &[Row], limit: f64, look: &Look) -> Picture {
        let has_one_solver = rows.iter().map(|row| &row.solver).all_equal();
        let has_one_encoding = rows.iter().map(|row| &row.encoding).all_equal();
        let name = |row: &Row| match (has_one_solver, has_one_encoding) {
            (true, _) => row.encoding.clone(),
            (false, true) => row.solver.clone(),
            (false, false) => format!("{} {}", row.encoding, row.solver),
        };
        let curves = |points: fn(&Standing) -> Vec<(u32, f64)>, across| {
            let curve = |standing: &Standing| Curve {
                name: name(standing.rows[0]) + standing.caveat(),
                points: points(standing),
            };
            draw::curves(&standings(rows).iter().map(curve).collect_vec(), across, limit, look)
        };
        match self {
            Plot::Times => draw::plot(&rows.iter().map(timing).collect_vec(), look),
            Plot::Cactus => curves(solved_within, "runs that are each solved within that time"),
            Plot::Scaling => curves(medians, "side of the board, with the median time of its runs"),
        }
    }
}

fn timing(row: &Row) -> draw::Timing {
    draw::Timing {
        name: row.name() + row.caveat(),
        series: row.encoding.clone(),
        seconds: row.spread(),
        timed_out: row.is_timed_out(),
    }
}

fn solved_within(standing: &Standing) -> Vec<(u32, f64)> {
    (1..).zip(solved(&standing.runs).map(|run| run.seconds).sorted_by(f64::total_cmp)).collect()
}

/// A median that is unknown is the limit.
fn medians(standing: &Standing) -> Vec<(u32, f64)> {
    let median = |row: &Row| row.finished()[1].unwrap_or(row.spread()[2]);
    standing.rows.iter().map(|row| (row.size as u32, median(row))).sorted_by_key(|point| point.0).collect()
}
