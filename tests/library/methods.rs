//! The library heeds a model's `engine`, `encoding` and `expect`, as the command does.

use boardsat::{Engine, Error, Format, Model, Outcome, Settings, Solver};

use crate::{count, model, settings};

#[test]
fn a_models_engine_counts_unless_the_settings_name_one() {
    let mut broken = Settings::default();
    broken.solver = Solver::Program { path: "./no-such-solver".into(), arguments: Vec::new() };
    assert_eq!(count("place 6", &broken).unwrap(), "4");
    for keys in ["--engine sat", "--encoding amo=ladder"] {
        assert!(matches!(count(&format!("place 6 {keys}"), &broken), Err(Error::Solver(_))), "{keys}");
    }
    broken.engine = Engine::Search;
    assert_eq!(count("place 6 --engine sat", &broken).unwrap(), "4");
    for (keys, cause) in
        [("--engine sta", "did you mean 'sat'"), ("--engine search --encoding amo=ladder", "sat engine")]
    {
        assert!(
            count(&format!("place 6 {keys}"), &Settings::default()).unwrap_err().to_string().contains(cause)
        );
    }
    let swept = model("place 6 --engine frontier").question().unwrap();
    assert!(matches!(swept.solve(&Settings::default()), Ok(Outcome::Found(_))));
}

#[test]
fn a_models_encodings_fill_in_those_not_chosen() {
    let question = model("quarter 4 --encoding view=cells,connectivity=flow").question().unwrap();
    let exported = |settings: &Settings| {
        let mut text = Vec::new();
        question.export(Format::Dimacs, settings, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let mut settings = settings(Engine::Auto, 1);
    assert!(exported(&settings).contains("connectivity=flow"));
    settings.encodings.choose("connectivity", "crt").unwrap();
    assert!(exported(&settings).contains("connectivity=crt") && exported(&settings).contains("view cells"));
}

#[test]
fn a_count_must_be_what_the_model_expects() {
    let counts = |model: Model| -> Vec<_> {
        let counted = model.questions().unwrap().map(|question| question?.count(&Settings::default()));
        counted
            .map(|count| count.map(|count| count.total().to_string()).map_err(|error| error.to_string()))
            .collect()
    };
    let queens = |keys: &str| Model::parse(&format!("puzzle = 'place'\n{keys}")).unwrap();
    assert_eq!(counts(queens("board = 8\nexpect = 92")), [Ok("92".into())]);
    let wrong = queens("board = 8\nexpect = 93");
    assert_eq!(
        counts(wrong.clone().with("engine", "sat").unwrap()),
        [Err("the model expects 93, but the count is 92".into())]
    );
    assert_eq!(counts(wrong.with("distinct", "true").unwrap()), [Ok("12".into())]);
    assert_eq!(
        counts(queens("board = '4..5'\nexpect = '4 2; 5 11'")),
        [Ok("2".into()), Err("the model expects 5 11, but the count is 5 10".into())]
    );
    assert_eq!(counts(queens("board = 2\nby = 'number'\nexpect = '0 1; 1 4'")), [Ok("5".into())]);
}
