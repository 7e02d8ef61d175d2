//! The JSON that an encoder reads, by a reader that shares nothing with the product.

use boardsat::{Format, Settings};
use itertools::Itertools;
use serde_json::Value;

use crate::dimacs::Dimacs;
use crate::{count, model};

fn numbers(list: &Value) -> Vec<i32> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap() as i32).collect()
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn holds(made: &[u32], lit: i32) -> bool {
    made.contains(&lit.unsigned_abs()) == (lit > 0)
}

fn links_on(graph: &Value, made: &[u32]) -> Vec<Vec<i32>> {
    let is_on = |link: &&Value| holds(made, link["on"].as_i64().unwrap() as i32);
    each(&graph["links"]).filter(is_on).map(|link| numbers(&link["ends"])).collect()
}

fn is_connected(vertices: &[i32], links: &[Vec<i32>]) -> bool {
    let mut reached = Vec::from_iter(vertices.first().copied());
    while let Some(ends) = links.iter().find(|ends| reached.contains(&ends[0]) != reached.contains(&ends[1]))
    {
        reached.extend(ends);
    }
    !vertices.is_empty() && vertices.iter().all(|vertex| reached.contains(vertex))
}

fn are_components(rules: &Value, made: &[u32]) -> bool {
    let mut part_of = (0..rules["vertices"].as_i64().unwrap() as usize).collect_vec();
    for ends in links_on(rules, made) {
        let [old, new] = [ends[0], ends[1]].map(|end| part_of[end as usize]);
        part_of = part_of.into_iter().map(|part| if part == old { new } else { part }).collect();
    }
    let parts_of = |group: &Value| numbers(group).into_iter().map(|vertex| part_of[vertex as usize]);
    let parts = (0..part_of.len()).into_group_map_by(|&vertex| part_of[vertex]);
    let within = |key: &str, value: usize| {
        (numbers(&rules[key])[0]..=numbers(&rules[key])[1]).contains(&(value as i32))
    };
    let form = |part: &[usize], places: &Value| {
        let own = part.iter().map(|&vertex| numbers(places)[vertex]).sorted().collect_vec();
        own.iter().map(|place| place - own[0]).collect_vec()
    };
    let is_image = |part: &Vec<usize>| {
        each(&rules["places"]).any(|turn| form(&parts[&part_of[0]], turn) == form(part, &rules["places"][0]))
    };
    each(&rules["links"]).filter(|link| parts_of(&link["ends"]).all_equal()).count()
        == links_on(rules, made).len()
        && within("number", parts.len())
        && parts.values().all(|part| within("sizes", part.len()))
        && each(&rules["together"]).all(|group| parts_of(group).all_equal())
        && each(&rules["apart"]).all(|group| parts_of(group).all_unique())
        && (rules["equal"] == false || parts.values().map(Vec::len).all_equal())
        && (rules["places"].is_null() || parts.values().all(is_image))
}

fn meets(constraint: &Value, made: &[u32]) -> bool {
    let holding =
        || (0..).zip(numbers(&constraint["literals"])).filter(|&(_, lit)| holds(made, lit)).map(|own| own.0);
    let number = |key: &str| constraint[key].as_i64().unwrap() as i32;
    match constraint["kind"].as_str().unwrap() {
        "any-of" => holding().count() >= 1,
        "at-most-one" => holding().count() <= 1,
        "exactly-one" => holding().count() == 1,
        "odd" => holding().count() % 2 == 1,
        "even" => holding().count() % 2 == 0,
        "sum" => {
            let weight = holding().map(|place: i32| numbers(&constraint["weights"])[place as usize]).sum();
            (number("least")..=number("most")).contains(&weight)
        }
        "connected" => {
            let is_inside = |pair: &Vec<i32>| pair.iter().all(|end| holding().contains(end));
            is_connected(
                &holding().collect_vec(),
                &each(&constraint["pairs"]).map(numbers).filter(is_inside).collect_vec(),
            )
        }
        "spanning" => is_connected(&(0..number("vertices")).collect_vec(), &links_on(constraint, made)),
        "components" => are_components(constraint, made),
        "cycle" => {
            let links = links_on(constraint, made);
            let degrees = links.concat().into_iter().counts();
            let mut required =
                (0..).zip(each(&constraint["required"])).filter(|(_, is_required)| **is_required == true);
            degrees.values().all(|&degree| degree == 2)
                && required.all(|(vertex, _)| degrees.contains_key(&vertex))
                && is_connected(&links.concat(), &links)
        }
        other => panic!("{other}"),
    }
}

#[test]
fn the_constraints_are_the_puzzle_and_so_are_the_clauses_with_the_graphs() {
    for arguments in [
        "place 4",
        "place 3 --piece king --number 2",
        "place 3 --piece king --number 2 --distinct",
        "tile 3x4 --tiles domino --symmetry rot180",
        "tour 3 --piece wazir --length 6",
        "tour 2x3 --piece king",
        "quarter 4",
        "halve 2x4 --encoding view=cells",
        "cut 2x3 --equal --apart a1,b2",
        "cut 2x3 --parts 2 --together a1,c2",
        "cut 2x4 --parts 4 --congruent --no-turns",
    ] {
        let (question, settings, mut text) =
            (model(arguments).question().unwrap(), Settings::default(), Vec::new());
        question.export(Format::Json, &settings, &mut text).unwrap();
        let json: Value = serde_json::from_slice(&text).unwrap();
        let (variables, choices) =
            (json["variables"].as_u64().unwrap() as usize, each(&json["choices"]).count());
        let total = count(arguments, &settings).unwrap();

        let formula = Dimacs {
            variables,
            clauses: each(&json["clauses"]).map(numbers).collect(),
            choices,
            defining: choices,
        };
        // Only a graph may read the auxiliary variables.
        let shown = if each(&json["graphs"]).count() == 0 { choices } else { variables };
        let is_whole = |made: &Vec<u32>| {
            each(&json["graphs"]).all(|graph| {
                let present = (0..).zip(numbers(&graph["present"])).filter(|&(_, lit)| holds(made, lit));
                is_connected(&present.map(|own| own.0).collect_vec(), &links_on(graph, made))
            })
        };
        assert_eq!(
            formula.models(shown).into_keys().filter(is_whole).count().to_string(),
            total,
            "{arguments}"
        );

        let all = (1..=choices as u32).powerset();
        let solutions =
            all.filter(|made| each(&json["constraints"]).all(|constraint| meets(constraint, made)));
        let least_image = |made: Vec<u32>| {
            let image =
                |images| made.iter().map(|&var| numbers(images)[var as usize - 1] as u32).sorted().collect();
            each(&json["symmetries"]).map(image).min().unwrap_or(made)
        };
        assert_eq!(solutions.map(least_image).unique().count().to_string(), total, "{arguments}");
    }
}
