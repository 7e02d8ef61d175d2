//! Random problems, each compared with its truth table.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use boardsat::encoding::Encodings;
use boardsat::{BigUint, Choice, CustomQuestion, Engine, Error, Format, Line, Problem, Settings};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use varisat::ExtendFormula;

use crate::rules::{Rule, rule};
use crate::samples::is_uniform;
use crate::tape::check;
use crate::{ENGINES, settings};

#[derive(Clone, Debug)]
struct Case {
    /// The points and the grade of each choice.
    choices: Vec<(Vec<(i32, i32)>, u32)>,
    rules: Vec<Rule>,
    /// One permutation of the choices.
    images: Vec<Choice>,
}

fn case() -> impl Strategy<Value = Case> {
    (1..=9u32).prop_flat_map(|len| {
        let choices = vec((vec((-2..2, -2..2), 0..3), 0..3u32), len as usize);
        let images = Just((0..len).collect_vec()).prop_shuffle();
        (choices, vec(rule(len), 0..4), images).prop_map(|(choices, rules, images)| Case {
            choices,
            rules,
            images,
        })
    })
}

impl Case {
    fn problem(&self) -> Problem {
        let mut problem = Problem::new();
        for (points, grade) in self.choices.clone() {
            let choice = problem.choice(points);
            problem.grade(choice, grade);
        }
        for rule in &self.rules {
            rule.state(&mut problem);
        }
        problem
    }

    fn with_symmetry(&self) -> Problem {
        let mut problem = self.problem();
        problem.symmetry((0..).zip(self.images.clone()));
        problem
    }

    /// By the truth table. Bit c of a set says whether choice c is made.
    fn solutions(&self) -> Vec<u32> {
        (0..1 << self.choices.len()).filter(|&set| self.rules.iter().all(|rule| rule.holds(set))).collect()
    }

    fn by_grade(&self, sets: impl IntoIterator<Item = u32>) -> BTreeMap<u32, BigUint> {
        let grade =
            |set: u32| (0..).zip(&self.choices).map(|(choice, (_, grade))| (set >> choice & 1) * grade).sum();
        sets.into_iter().counts_by(grade).into_iter().map(|(grade, count)| (grade, count.into())).collect()
    }

    fn orbit(&self, set: u32) -> BTreeSet<u32> {
        let image =
            |set: &u32| (0..).zip(&self.images).map(|(choice, image)| (set >> choice & 1) << image).sum();
        std::iter::successors(Some(set), |last| Some(image(last)).filter(|&next| next != set)).collect()
    }

    fn classes(&self) -> BTreeSet<u32> {
        self.solutions().into_iter().map(|set| *self.orbit(set).first().unwrap()).collect()
    }

    /// With all the images of its first rule, and grades that the permutation keeps.
    fn made_symmetric(mut self) -> Case {
        self.rules.truncate(1);
        let mut power = self.images.clone();
        while !power.is_sorted() {
            self.rules.extend(self.rules.first().map(|rule| rule.moved(&power)));
            power = power.iter().map(|&choice| self.images[choice as usize]).collect();
        }
        for choice in 0..self.choices.len() {
            let least = self.orbit(1 << choice).first().unwrap().ilog2();
            self.choices[choice].1 = self.choices[least as usize].1;
        }
        self
    }
}

fn as_set(values: &[bool]) -> u32 {
    values.iter().positions(|&value| value).map(|choice| 1 << choice).sum()
}

/// What another solver finds in the export, each model decoded. With `whole`, all the variables tell models apart.
fn decoded_models(problem: &Problem, settings: &Settings, whole: bool) -> Vec<u32> {
    let (mut cnf, mut solver, mut found) = (Vec::new(), varisat::Solver::new(), Vec::new());
    problem.export(Format::Dimacs, settings, &mut cnf).unwrap();
    solver.add_dimacs_cnf(&cnf[..]).unwrap();
    for choice in problem.choices().map(|choice| varisat::Var::from_index(choice as usize)) {
        solver.add_clause(&[choice.positive(), choice.negative()]);
    }
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        found.push(as_set(
            &problem.decode(&format!("s SATISFIABLE\nv {} 0", model.iter().join(" "))).unwrap().unwrap(),
        ));
        let telling = if whole { &model[..] } else { &model[..problem.choices().len()] };
        solver.add_clause(&telling.iter().map(|&lit| !lit).collect_vec());
    }
    found.into_iter().sorted().collect()
}

#[test]
fn random_problems_have_the_solutions_of_their_truth_tables() {
    check(1500, case(), |case| {
        let (problem, expected) = (case.problem(), case.solutions());
        for engine in ENGINES {
            assert_eq!(problem.count(&settings(engine, 1)).unwrap(), expected.len().into(), "{engine:?}");
            assert_eq!(
                problem.count_by_grade(&settings(engine, 1)).unwrap(),
                case.by_grade(expected.clone()),
                "{engine:?}"
            );
        }
        for engine in [Engine::Sat, Engine::Search] {
            let mut listed = Vec::new();
            let keep = |values: &[bool]| {
                listed.push(as_set(values));
                ControlFlow::Continue(())
            };
            problem.list(&settings(engine, 1), keep).unwrap();
            assert_eq!(listed.into_iter().sorted().collect_vec(), expected, "{engine:?}");
            let found = problem.solve(&settings(engine, 1)).unwrap();
            assert!(
                found.map_or(expected.is_empty(), |values| expected.contains(&as_set(&values))),
                "{engine:?}"
            );
        }
    });
}

#[test]
fn the_heat_and_the_samples_of_random_problems_follow_their_truth_tables() {
    check(600, (case(), any::<bool>(), any::<u64>()), |(case, is_symmetric, seed)| {
        let case = if is_symmetric { case.made_symmetric() } else { case };
        let (problem, solutions) =
            (if is_symmetric { case.with_symmetry() } else { case.problem() }, case.solutions());
        let uses = |choice| solutions.iter().filter(|&&set| set >> choice & 1 == 1).count().into();
        let expected: Vec<BigUint> = problem.choices().map(uses).collect();
        for engine in ENGINES {
            let mut settings = settings(engine, 1);
            settings.seed = seed;
            assert_eq!(problem.heat(&settings).unwrap(), expected, "{engine:?}");
            let drawn = problem.sample(10 * solutions.len().max(5), &settings).unwrap();
            let drawn = drawn.iter().map(|values| as_set(values)).collect_vec();
            assert_eq!(drawn.is_empty(), solutions.is_empty(), "{engine:?}");
            assert!(drawn.is_empty() || is_uniform(&solutions, &drawn), "{engine:?}");
        }
    });
}

#[test]
fn the_export_of_a_random_problem_has_its_solutions_under_every_encoding() {
    let encodings = Encodings::default();
    let exportable = encodings.iter().filter(|encoding| encoding.is_exportable()).collect_vec();
    check(1500, (case(), 0..exportable.len()), |(case, index)| {
        let (mut settings, encoding) = (Settings::default(), exportable[index]);
        settings.encodings.choose("connectivity", "order").unwrap();
        settings.encodings.choose(encoding.key(), encoding.name()).unwrap();
        assert_eq!(
            decoded_models(&case.problem(), &settings, encoding.keeps_count()),
            case.solutions(),
            "{}",
            encoding.name()
        );
    });
}

/// The same exclusions for each value make the values interchangeable, unless a further rule tells them apart.
#[test]
fn choices_among_values_have_the_solutions_of_their_truth_tables() {
    let exclusions = vec(vec(0..4usize, 2..4), 0..4);
    let problems =
        (1..=3usize).prop_flat_map(|values| (Just(values), prop::option::of(rule(4 * values as u32))));
    check(400, (problems, exclusions), |((values, further), exclusions)| {
        let mut problem = Problem::new();
        let domains = (0..4).map(|x| problem.choice_among(values, [(x, 0)])).collect_vec();
        let rivals = |(members, value): (&Vec<usize>, usize)| {
            members.iter().map(|&member| domains[member][value]).collect()
        };
        let mut rules =
            iproduct!(&exclusions, 0..values).map(rivals).map(Rule::AtMostOne).chain(further).collect_vec();
        for rule in &rules {
            rule.state(&mut problem);
        }
        rules.extend(domains.iter().cloned().map(Rule::ExactlyOne));
        let solutions =
            (0..1 << (4 * values)).filter(|&set| rules.iter().all(|rule| rule.holds(set))).collect_vec();
        for engine in ENGINES {
            assert_eq!(problem.count(&settings(engine, 1)).unwrap(), solutions.len().into(), "{engine:?}");
            let found = problem.solve(&settings(engine, 1)).unwrap();
            assert!(
                found.map_or(solutions.is_empty(), |values| solutions.contains(&as_set(&values))),
                "{engine:?}"
            );
        }
    });
}

#[test]
fn a_true_symmetry_gives_the_classes_and_changes_no_count() {
    check(800, case().prop_map(Case::made_symmetric), |case| {
        let (problem, solutions, classes) = (case.with_symmetry(), case.solutions(), case.classes());
        for engine in ENGINES {
            let settings = settings(engine, 1);
            assert_eq!(problem.count(&settings).unwrap(), solutions.len().into(), "{engine:?}");
            assert_eq!(problem.count_classes(&settings).unwrap(), classes.len().into(), "{engine:?}");
            assert_eq!(
                problem.count_classes_by_grade(&settings).unwrap(),
                case.by_grade(classes.clone()),
                "{engine:?}"
            );
        }
        let mut settings = settings(Engine::Sat, 1);
        assert_eq!(problem.solve(&settings).unwrap().is_some(), !solutions.is_empty());
        settings.break_symmetry = Some(true);
        let survivors = decoded_models(&problem, &settings, false);
        assert_eq!(
            survivors.into_iter().map(|set| *case.orbit(set).first().unwrap()).collect::<BTreeSet<_>>(),
            classes
        );
    });
}

#[test]
fn a_wrong_symmetry_is_an_error_and_never_a_wrong_count() {
    check(2000, (case(), any::<bool>()), |(mut case, is_nearly_symmetric)| {
        if is_nearly_symmetric {
            case = case.made_symmetric();
            case.rules.pop();
        }
        for choice in &mut case.choices {
            choice.1 = 0;
        }
        let (problem, solutions, search) =
            (case.with_symmetry(), case.solutions(), settings(Engine::Search, 1));
        match (problem.count(&search), problem.count_classes(&search)) {
            (Ok(count), Ok(classes)) => {
                assert!(
                    solutions.iter().flat_map(|&set| case.orbit(set)).all(|image| solutions.contains(&image))
                );
                assert_eq!((count, classes), (solutions.len().into(), case.classes().len().into()));
            }
            (Err(Error::Input(cause)), Err(Error::Input(_))) => {
                assert!(cause.starts_with("symmetry 1 is not one"))
            }
            other => panic!("{other:?}"),
        }
    });
}

#[test]
fn random_problems_have_their_best_grades_and_their_classes_listed_and_drawn() {
    check(
        300,
        (case().prop_map(Case::made_symmetric), 0..ENGINES.len(), any::<bool>()),
        |(case, engine, is_min)| {
            let settings = settings(ENGINES[engine], 1);
            let classes = case.with_symmetry().question().unwrap().distinct().unwrap();
            let least = |values: &[bool]| *case.orbit(as_set(values)).first().unwrap();
            let mut listed = Vec::new();
            let keep = |_: &CustomQuestion, values: Vec<bool>| {
                listed.push(least(&values));
                Ok(())
            };
            classes.ask(&settings).list(u64::MAX, keep).unwrap();
            assert_eq!(listed.into_iter().sorted().collect_vec(), Vec::from_iter(case.classes()));

            let best = if is_min { classes.min() } else { classes.max() }.unwrap();
            let mut grades = case.by_grade(case.classes());
            let expected = if is_min { grades.pop_first() } else { grades.pop_last() };
            let count = best.clone().by_grade().ask(&settings).count().unwrap().answer;
            assert_eq!(
                count.rows(),
                Vec::from_iter(expected.clone().map(|(grade, count)| (Some(Line::Number(grade)), count)))
            );
            let is_best = |_: &CustomQuestion, values: Vec<bool>| {
                assert!(case.classes().contains(&least(&values)));
                assert_eq!(
                    case.by_grade([as_set(&values)]).into_keys().next(),
                    expected.as_ref().map(|best| best.0)
                );
                Ok(())
            };
            assert_eq!(best.ask(&settings).sample(3, is_best).unwrap().answer.is_ok(), expected.is_some());
        },
    );
}
