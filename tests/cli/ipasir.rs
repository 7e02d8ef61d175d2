//! IPASIR libraries: the real CaDiCaL, and that with faults put in.

use crate::{Desk, json_lines, signal, wait_until};

/// Passes each call on to CaDiCaL. The solver's `FAULT` comes at the call of `ipasir_solve` that `AT` says.
const FAULTY: &str = r#"
#include <ccadical.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static int solves, lies;
const char *ipasir_signature(void) { return "faulty"; }
void *ipasir_init(void) { return ccadical_init(); }
void ipasir_release(void *s) { ccadical_release(s); }
void ipasir_add(void *s, int lit) { ccadical_add(s, lit); }
void ipasir_assume(void *s, int lit) { ccadical_assume(s, lit); }
int ipasir_val(void *s, int lit) { return lies ? lit : ccadical_val(s, lit); }
int ipasir_solve(void *s) {
  FILE *calls = fopen("calls", "a");
  fprintf(calls, "%d\n", getpid());
  fclose(calls);
  puts("chatter");
  fflush(stdout);
  if (getenv("FAULT") && ++solves == atoi(getenv("AT"))) {
    const char *fault = getenv("FAULT");
    if (!strcmp(fault, "crash")) *(volatile int *)0 = 0;
    if (!strcmp(fault, "exit")) fputs("out of luck\n", stderr), exit(0);
    if (!strcmp(fault, "shrug")) return 0;
    if (!strcmp(fault, "hang")) for (;;) pause();
    lies = 1;
  }
  return ccadical_solve(s);
}
"#;

fn with_faulty_library() -> Desk {
    let desk = Desk::new();
    desk.write("faulty.c", FAULTY);
    desk.shell("cc -shared -fPIC faulty.c -o faulty.so -lcadical -lstdc++ -lm").ok();
    desk
}

#[test]
fn a_file_that_is_no_library_is_named() {
    let desk = Desk::new();
    desk.write("text.so", "no library");
    desk.run("count place 6 --solver text.so").fails(4, "text.so failed: it cannot be loaded");
    desk.run("solve place 6 --solver ./missing.so.1").fails(4, "No such file");
    desk.run("solve place 6 --solver text.so --solver-arg=-q").fails(2, "outside program");
    desk.run("solve place 3 --solver text.so --proof p").fails(2, "no call for a proof");
}

#[test]
#[ignore = "needs libcadical-dev and a C++ compiler"]
fn the_real_cadical_serves_every_verb() {
    let desk = Desk::new();
    desk.shell("c++ -shared -o libcadical.so -Wl,--whole-archive -l:libcadical.a -Wl,--no-whole-archive")
        .ok();
    let with = |arguments| desk.run(&format!("{arguments} --solver libcadical.so"));
    assert_eq!(with("count place 11").saying("libcadical.so cadical").ok(), "2680\n");
    assert_eq!(with("count tour 6 --distinct --threads 3").ok(), "1245\n");
    assert_eq!(with("count quarter 6 --plain --seed 3").ok(), "51\n");
    assert_eq!(with("list place 2 --number any --json").ok().lines().count(), 5);
    with("solve place 6 --torus")
        .fails(1, "libcadical.so reports the formula unsatisfiable, which was not checked");
    assert_eq!(json_lines(&with("compare place 8 --task count --json").ok())[0]["answer"], "92");
    desk.shell("boardsat export place 7 --encoding amo=ladder | grep -v ^c > f.cnf").ok();
    assert!(with("check place 7 --cnf f.cnf").ok().contains("does not keep the count"));

    desk.shell("echo 'int other;' | cc -shared -x c - -o other.so").ok();
    desk.run("count place 6 --solver other.so").fails(4, "ipasir_signature");
}

#[test]
#[ignore = "needs libcadical-dev and a C compiler"]
fn a_library_stays_alive_and_its_crash_costs_no_finished_work() {
    let desk = with_faulty_library();
    let count = "boardsat count place 11 --solver faulty.so --threads 1";
    assert_eq!(desk.shell(count).ok(), "2680\n");
    let calls = desk.read("calls").lines().count();
    assert_eq!(desk.shell("sort -u calls | wc -l; rm calls").ok(), "1\n");

    let crashed = desk.shell(&format!("FAULT=crash AT={} {count} --journal j", calls * 2 / 3));
    crashed.fails(4, "faulty.so failed: it crashed (signal: 11");
    assert_eq!(crashed.out, "");
    assert_eq!(desk.shell(&format!("rm calls; {count} --journal j")).ok(), "2680\n");
    assert!(desk.read("calls").lines().count() < calls / 2);

    for (fault, code, cause) in
        [("exit", 4, "stderr: out of luck"), ("lie", 4, "breaks clause"), ("shrug", 3, "undecided")]
    {
        desk.shell(&format!("FAULT={fault} AT=5 {count}")).fails(code, cause);
    }
    assert!(desk.leftovers().is_empty());
}

#[test]
#[ignore = "needs libcadical-dev and a C compiler"]
fn a_library_that_hangs_does_not_outlive_the_command() {
    let desk = with_faulty_library();
    for (name, code) in [("INT", Some(130)), ("KILL", None)] {
        desk.write("calls", "");
        let mut command = desk.prepare(crate::BINARY);
        let child = command
            .envs([("FAULT", "hang"), ("AT", "1")])
            .args("solve place 8 --solver faulty.so".split(' '))
            .spawn()
            .unwrap();
        wait_until(|| !desk.read("calls").is_empty());
        signal(&child, name);
        assert_eq!(child.wait_with_output().unwrap().status.code(), code);
        wait_until(|| {
            matches!(desk.shell("ps -o stat= -p $(cat calls)").out.trim().chars().next(), None | Some('Z'))
        });
    }
}

/// No host is set in this process.
#[test]
#[ignore = "needs libcadical-dev and a C++ compiler"]
fn a_program_without_a_host_loads_the_library_itself_and_can_stop_it() {
    use boardsat::{Engine, Error, Model, Settings, Solver, Stop};

    let desk = Desk::new();
    desk.shell("c++ -shared -o libcadical.so -Wl,--whole-archive -l:libcadical.a -Wl,--no-whole-archive")
        .ok();
    let mut settings = Settings::default();
    (settings.engine, settings.solver) = (Engine::Sat, Solver::Library { path: desk.path("libcadical.so") });
    assert_eq!(Model::new("place", "8").question().unwrap().count(&settings).unwrap().total(), 92u8.into());

    (settings.plain, settings.timeout) = (true, Some(std::time::Duration::from_millis(200)));
    let hopeless = Model::new("place", "24").with("torus", "true").unwrap().question().unwrap();
    assert!(matches!(hopeless.solve(&settings), Err(Error::Stopped(Stop::Timeout))));
    let hosts = || {
        std::fs::read_dir("/proc/self/task")
            .unwrap()
            .flatten()
            .filter(|task| {
                std::fs::read_to_string(task.path().join("comm")).is_ok_and(|name| name == "ipasir\n")
            })
            .count()
    };
    wait_until(|| hosts() == 0);
}
