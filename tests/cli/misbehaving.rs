//! Solvers that are silent, hang, lie or crash.

use crate::{Desk, signal, wait_until};

#[test]
fn a_bad_solver_is_reported_with_its_status_and_last_lines() {
    let desk = Desk::new();
    for (script, code, cause) in [
        ("exit 0", 4, "no status line"),
        ("echo 'no licence' >&2; exit 7", 4, "(exit status: 7)\n  stderr: no licence"),
        ("echo 'out of memory' >&2; exit 7", 3, "ran out of memory"),
        ("kill -SEGV $$", 4, "SIGSEGV"),
        ("echo s SATISFIABLE; echo v 1 2 3 0; exit 10", 4, "breaks clause"),
        ("echo s SATISFIABLE; echo v 1 -2; exit 10", 4, "cut short"),
        ("echo s UNSATISFIABLE; exit 10", 4, "does not fit"),
        ("echo s UNKNOWN", 3, "undecided"),
    ] {
        desk.script("solver", script);
        for verb in ["solve", "count", "list"] {
            let ran = desk.run(&format!("{verb} place 8 --solver ./solver"));
            ran.fails(code, cause);
            assert_eq!(ran.out, "");
        }
    }
    desk.run("solve place 8 --solver no-such-solver").fails(4, "cannot run no-such-solver");
    assert!(desk.leftovers().is_empty());
}

#[test]
fn a_false_refutation_or_count_is_caught_by_a_cross_check() {
    let desk = Desk::new();
    desk.script("denier", "echo s UNSATISFIABLE; exit 20");
    desk.run("count place 8 --solver ./denier --cross-check").fails(4, "counts 92");
    desk.run("solve place 8 --torus --solver ./denier --proof p.drat").fails(4, "wrote no proof");
    desk.script("counter", "echo c s exact arb int 91");
    assert_eq!(desk.run("count place 8 --counter ./counter").ok(), "91\n");
    desk.run("count place 8 --counter ./counter --cross-check").fails(4, "counts 92");
    desk.script("counter", "printf 'c s exact arb int 9'");
    desk.run("count place 8 --counter ./counter").fails(4, "no exact count");
}

#[test]
fn arguments_reach_the_solver_with_no_shell_between() {
    let desk = Desk::new();
    desk.script("my solver", "printf '%s\\n' \"$1\" \"$2\" > seen; echo s UNSATISFIABLE; exit 20");
    desk.run("solve place 3 --solver './my solver' --solver-arg '$HOME; *' --solver-arg --fast")
        .fails(1, "no solution");
    assert_eq!(desk.read("seen"), "$HOME; *\n--fast\n");
}

#[test]
fn a_hanging_solver_and_its_children_are_ended_and_its_files_removed() {
    let stops = [("--timeout 2s", None, 3), ("", Some("INT"), 130)];
    for (option, name, code) in
        stops.into_iter().chain(["TERM", "HUP", "QUIT", "USR1"].map(|name| ("", Some(name), 143)))
    {
        let desk = Desk::new();
        desk.script("solver", "sleep 600 & echo $! > pid.new; mv pid.new pid; wait");
        // A signal that is ignored stays so, and a shell's background jobs ignore some.
        let mut command = desk.prepare("env");
        let arguments =
            format!("--default-signal boardsat solve place 8 --solver ./solver -o result {option}");
        let child = command.args(arguments.split_whitespace()).spawn().unwrap();
        wait_until(|| desk.path("pid").exists());
        name.inspect(|name| signal(&child, name));
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code));
        // An orphan that nobody has reaped yet is dead too.
        wait_until(|| {
            matches!(desk.shell("ps -o stat= -p $(cat pid)").out.trim().chars().next(), None | Some('Z'))
        });
        assert!(desk.leftovers().is_empty() && !desk.path("result").exists());
    }
}

#[test]
fn a_solver_does_not_outlive_a_kill() {
    let desk = Desk::new();
    desk.script("solver", "echo $$ > pid.new; mv pid.new pid; exec sleep 600");
    let mut child = desk.start("solve place 8 --solver ./solver");
    wait_until(|| desk.path("pid").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until(|| {
        matches!(desk.shell("ps -o stat= -p $(cat pid)").out.trim().chars().next(), None | Some('Z'))
    });
}

#[test]
fn each_glucose_is_asked_for_its_model_in_its_own_way() {
    let desk = Desk::new();
    desk.script("glucose", "echo s SATISFIABLE; echo 1 0 > $2; exit 10");
    desk.script("glucose-syrup", "echo s SATISFIABLE; [ $1 != -model ] || echo v 1 0; exit 10");
    for name in ["glucose", "glucose-syrup"] {
        assert_eq!(desk.run(&format!("solve place 1 --solver ./{name}")).ok(), "Q\n");
    }
}

#[test]
fn a_parent_that_ignores_its_children_does_not_break_ours() {
    let desk = Desk::new();
    desk.script("solver", "echo s SATISFIABLE; echo v 1 0; exit 10");
    for (arguments, printed) in [("solve place 1", "Q"), ("compare place 1 --repeat 1", "found")] {
        let ran =
            desk.shell(&format!("env --ignore-signal=CHLD boardsat {arguments} --plain --solver ./solver"));
        assert!(ran.ok().contains(printed));
    }
}
