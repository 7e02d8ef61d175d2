//! The README and `docs/` against the product. Every `console` block is run, and must print what it shows.

use std::fs;
use std::path::PathBuf;

use crate::{Desk, project};

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(project().join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "md"));
    pages.chain([project().join("README.md")]).collect()
}

/// A page on one line, so that it does not matter where its lines break.
fn prose(page: &str) -> String {
    fs::read_to_string(project().join(page)).unwrap().replace('\n', " ")
}

#[test]
fn the_commands_in_the_manual_print_what_it_says() {
    let mut commands = 0;
    for page in pages() {
        let (desk, text) = (Desk::new(), fs::read_to_string(&page).unwrap());
        std::os::unix::fs::symlink(project().join("models"), desk.path("models")).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let ran = desk.shell(command);
                assert!(ran.code <= 1, "{page:?}: {command}: {ran:?}");
                assert_eq!(ran.out.trim_end(), shown, "{page:?}: {command}");
                commands += 1;
            }
        }
    }
    assert!(commands > 30);
}

#[test]
fn every_link_leads_to_its_page_and_heading() {
    let anchor = |heading: &str| heading.trim().to_lowercase().replace(' ', "-").replace(['`', ','], "");
    let mut links = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let linked = fs::read_to_string(page.with_file_name(file)).expect(target);
            let mut headings = linked.lines().filter_map(|line| line.strip_prefix("## "));
            assert!(wanted.is_empty() || headings.any(|heading| anchor(heading) == wanted), "{target}");
            links += 1;
        }
    }
    assert!(links > 30);
}

#[test]
fn the_manual_claims_no_more_than_holds() {
    for (page, claim, truth) in [
        ("README.md", "fastest other tool", "general tools"),
        ("README.md", "unless you ask for `--proof`", "Special-purpose programs are faster"),
        ("docs/performance.md", "the same on every run", "`--max-memory`"),
        ("docs/claims.md", "false ones are in bold", "correction is in bold"),
        ("bench-results/records.md", "confirmed by frontier", "| First sweep | Second sweep |"),
    ] {
        assert!(!prose(page).contains(claim) && prose(page).contains(truth), "{page}: {truth}");
    }
}
