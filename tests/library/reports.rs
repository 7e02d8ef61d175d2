//! What an inquiry reports besides its answer, and the journals that it keeps.

use boardsat::{Engine, Error, Method, Note, Reason, Settings};

use crate::{model, settings};

#[test]
fn a_report_has_the_methods_the_notes_and_the_reason() {
    let mut checked = settings(Engine::Search, 1);
    checked.cross_check = true;
    let report = model("quarter 5").question().unwrap().ask(&checked).count().unwrap();
    assert!(
        matches!(&report.methods[..], [Method::Search, Method::Confirmed { by }] if by.starts_with("frontier"))
    );
    assert_eq!(report.notes, [Note::Reading("the centre cell of an odd board is left out".into())]);

    let report =
        model("tile 3 --tiles domino").question().unwrap().ask(&Settings::default()).solve().unwrap();
    assert!(matches!(report.answer, Err(Reason::Argument(_))) && report.engine().is_none());
}

#[test]
fn a_journal_serves_only_its_own_whole_count() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::default());
    let [queens, kings] = ["place 6 --number max", "place 6 --number max --piece king"]
        .map(|words| model(words).spec().unwrap());
    let whole = queens.journal(&folder.path().join("whole"), None, &settings).unwrap();
    let part = queens.journal(&folder.path().join("part"), Some("1/2".parse().unwrap()), &settings).unwrap();
    let count = |spec: &boardsat::Spec, journal| spec.question()?.ask(&settings).keeping(journal)?.count();

    assert_eq!(count(&queens, &whole).unwrap().answer.total(), 4u32.into());
    assert_eq!(count(&queens, &whole).unwrap().methods, [Method::Journal]);
    assert!(matches!(count(&kings, &whole), Err(Error::Input(_))));
    assert!(matches!(count(&queens, &part), Err(Error::Input(_))));
    assert!(kings.count_shard(&part, None, &settings, drop).is_err());
    assert!(queens.count_shard(&whole, None, &settings, drop).is_err());
}

#[test]
fn each_question_of_a_survey_is_stored_with_its_holes() {
    let (question, settings) =
        (model("tile 4 --tiles domino --remove a1").question().unwrap(), Settings::default());
    let surveyed = question.ask(&settings).survey(1, |_, report| {
        let stored = boardsat::Model::parse(&report.question.to_toml())?.question()?;
        assert_eq!(
            (stored.describe(), stored.count(&settings)?),
            (report.question.describe(), report.answer)
        );
        Ok(())
    });
    assert_eq!(surveyed.unwrap().answer, 9);
}

#[test]
fn a_view_that_no_puzzle_offers_is_refused_when_it_is_chosen() {
    let refusal = Settings::default().encodings.choose("view", "cels").unwrap_err();
    assert_eq!(refusal.to_string(), "unknown view 'cels'; did you mean 'cells'?");
}
