//! Formulas as plain numbers, and their models by brute force, with no code of the product's.

use std::collections::BTreeMap;

use boardsat::{CnfFile, Format, Question, Settings};
use fastrand::Rng;
use itertools::Itertools;

/// For each assignment that has a model, as its true variables, whether it has several.
pub type Models = BTreeMap<Vec<u32>, bool>;

#[derive(Clone)]
pub struct Dimacs {
    pub variables: usize,
    pub clauses: Vec<Vec<i32>>,
    /// The choices, and how many of them are not derived.
    pub choices: usize,
    pub defining: usize,
}

impl Dimacs {
    pub fn of(question: &Question, settings: &Settings) -> boardsat::Result<Dimacs> {
        let (mut cnf, mut map) = (Vec::new(), Vec::new());
        question.ask(settings).export(Format::Dimacs, Some(&mut cnf), Some(&mut map))?;
        let (cnf, map) = (String::from_utf8(cnf).unwrap(), String::from_utf8(map).unwrap());
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().unwrap()).filter(|&lit| lit != 0).collect();
        let choices = map.lines().filter(|line| line.starts_with("{\"var\"")).collect_vec();
        let is_derived = |line: &str| {
            ["holds", "side", "fixed", "position", "length"]
                .iter()
                .any(|kind| line.contains(&format!("\"kind\":\"{kind}\"")))
        };
        Ok(Dimacs {
            variables: cnf.split(' ').nth(2).unwrap().parse().unwrap(),
            clauses: cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect(),
            choices: choices.len(),
            defining: choices.iter().filter(|line| !is_derived(line)).count(),
        })
    }

    pub fn text(&self) -> String {
        let lines = self.clauses.iter().map(|clause| format!("{}\n", clause.iter().chain(&[0]).join(" ")));
        format!("p cnf {} {}\n{}", self.variables, self.clauses.len(), lines.format(""))
    }

    pub fn file(&self) -> CnfFile {
        CnfFile::read(self.text().as_bytes(), "formula".as_ref()).unwrap()
    }

    /// The same formula with its auxiliary variables negated, and perhaps in another order, so that it shares
    /// few clauses with an export.
    pub fn disguised(&self, rng: Option<&mut Rng>) -> Dimacs {
        let mut images = (0..=self.variables as i32).collect_vec();
        if let Some(rng) = rng {
            rng.shuffle(&mut images[self.defining + 1..]);
        }
        let image = |&lit: &i32| match lit.unsigned_abs() as usize {
            variable if variable <= self.defining => lit,
            variable => -lit.signum() * images[variable],
        };
        Dimacs {
            clauses: self.clauses.iter().map(|clause| clause.iter().map(image).collect()).collect(),
            ..self.clone()
        }
    }

    /// The same formula with all its variables shuffled and some negated, and the image of each, from 1 on.
    pub fn renumbered(&self, rng: &mut Rng) -> (Dimacs, Vec<i32>) {
        let mut images =
            (1..=self.variables as i32).map(|var| if rng.u8(..4) == 0 { -var } else { var }).collect_vec();
        rng.shuffle(&mut images);
        images.insert(0, 0);
        let image = |&lit: &i32| lit.signum() * images[lit.unsigned_abs() as usize];
        let clauses = self.clauses.iter().map(|clause| clause.iter().map(image).collect()).collect();
        (Dimacs { clauses, ..self.clone() }, images)
    }

    /// On the first `shown` variables.
    pub fn models(&self, shown: usize) -> Models {
        let mut models = BTreeMap::new();
        self.extend(vec![0; self.variables + 1], shown, &mut models);
        models
    }

    /// Returns the models that it found, and stops at two once the shown variables are set.
    fn extend(&self, mut values: Vec<i32>, shown: usize, models: &mut Models) -> usize {
        if !self.propagate(&mut values) {
            return 0;
        }
        let Some(open) = (1..=self.variables).find(|&variable| values[variable] == 0) else {
            let made = (1..=shown as u32).filter(|&variable| values[variable as usize] > 0).collect();
            let has_several =
                models.entry(made).and_modify(|has_several| *has_several = true).or_insert(false);
            return 1 + usize::from(*has_several);
        };
        let mut found = 0;
        for value in [1, -1] {
            if open <= shown || found < 2 {
                values[open] = value;
                found += self.extend(values.clone(), shown, models);
            }
        }
        found
    }

    fn propagate(&self, values: &mut [i32]) -> bool {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for clause in &self.clauses {
                let truth = |lit: i32| values[lit.unsigned_abs() as usize] * lit.signum();
                let mut alive = clause.iter().copied().filter(|&lit| truth(lit) >= 0);
                match (alive.next(), alive.next()) {
                    (None, _) => return false,
                    (Some(lit), None) if truth(lit) == 0 => {
                        (values[lit.unsigned_abs() as usize], has_changed) = (lit.signum(), true)
                    }
                    _ => {}
                }
            }
        }
        true
    }
}

pub fn random_literal(variables: usize, rng: &mut Rng) -> i32 {
    rng.i32(1..=variables as i32) * if rng.bool() { 1 } else { -1 }
}

/// One slip, such as a person might make.
pub fn mutate(formula: &mut Dimacs, rng: &mut Rng) {
    let index = rng.usize(..formula.clauses.len());
    let (clause, other) = (&mut formula.clauses[index], random_literal(formula.variables, rng));
    let place = rng.usize(..clause.len());
    match rng.usize(..6) {
        0 => drop(formula.clauses.remove(index)),
        1 => formula
            .clauses
            .push((0..rng.usize(1..=4)).map(|_| random_literal(formula.variables, rng)).collect()),
        2 => clause[place] = -clause[place],
        3 => clause[place] = other,
        4 => clause.push(other),
        _ => drop(clause.remove(place)),
    }
}

/// The lines of the export's map that name a choice, with these images for their variables.
pub fn map_under(images: &[i32], question: &Question, settings: &Settings) -> String {
    let mut map = Vec::new();
    question.ask(settings).export(Format::Dimacs, None, Some(&mut map)).unwrap();
    let renumbered = |mut entry: serde_json::Value| {
        entry["var"] = images[entry["var"].as_u64()? as usize].into();
        Some(entry)
    };
    let entries = serde_json::Deserializer::from_slice(&map).into_iter().map(Result::unwrap);
    entries.filter_map(renumbered).join("\n")
}
