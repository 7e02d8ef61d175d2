//! Every `console` block of the README and `docs/` is run, and must print what it shows.

use std::fs;

use crate::{Desk, project};

#[test]
fn the_commands_in_the_manual_print_what_it_says() {
    let pages = fs::read_dir(project().join("docs")).unwrap().map(|page| page.unwrap().path());
    let mut commands = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
        .chain([project().join("README.md")])
    {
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
