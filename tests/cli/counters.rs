//! A model counter's number is printed only where it is the exact count.

use crate::Desk;

/// Counts by backtracking, over all variables or, with `projects`, over those shown. `prints` is a format.
fn counter(desk: &Desk, name: &str, projects: bool, prints: &str) {
    let program = r#"
        function meets(v,   c, i, ok) {
            for (c = 1; c <= ending[v]; c++) {
                ok = 0
                for (i = 1; i <= size[v, c] && !ok; i++) ok = made[lit[v, c, i]]
                if (!ok) return 0
            }
            return 1
        }
        function count(v,   total, sign) {
            if (v > variables) return 1
            for (sign = -1; sign <= 1; sign += 2) {
                made[sign * v] = 1; made[-sign * v] = 0
                if (meets(v)) total += count(v + 1)
                if (projects && v > shown && total) return 1
            }
            return total
        }
        $1 == "p" { variables = $3 }
        $2 == "p" && $3 == "show" { shown = NF - 4 }
        $1 != "p" && $1 != "c" {
            last = 0
            for (i = 1; i < NF; i++) if ($i * $i > last * last) last = $i < 0 ? -$i : $i
            size[last, ++ending[last]] = NF - 1
            for (i = 1; i < NF; i++) lit[last, ending[last], i] = $i + 0
        }
        END { printf prints, count(1) }"#;
    desk.write("count.awk", program);
    let awk = format!("awk -v projects={} -v prints='{prints}' -f count.awk \"$1\"", u8::from(projects));
    desk.script(name, &format!("cd \"$(dirname \"$0\")\"; echo run >> runs; exec {awk}"));
}

#[test]
fn a_counter_that_ignores_the_projection_gets_a_formula_that_keeps_the_count() {
    let desk = Desk::new();
    for (name, prints) in [("d4", r"s %d\n"), ("sharpSAT", r"# solutions \n%d\n# END\n\ntime: 0.1s\n")] {
        counter(&desk, name, false, prints);
        for (puzzle, count) in
            [("quarter 4", "5\n"), ("tour 2x3 --piece king", "4\n"), ("place 4 --number 3", "24\n")]
        {
            assert_eq!(
                desk.run(&format!("count {puzzle} --counter ./{name}")).ok(),
                count,
                "{name} {puzzle}"
            );
        }
    }
    assert_eq!(desk.read("runs").lines().count(), 6);
    let ran = desk.run("count quarter 6 --counter ./d4 --encoding connectivity=elimination");
    ran.fails(4, "ignores the projection");
    assert_eq!(ran.out, "");
    desk.run("count place 4 --counter ./sharpSAT --encoding amo=ladder").fails(2, "ignores projection");
}

#[test]
fn a_counter_that_projects_is_tried_once_and_may_have_any_encoding() {
    let desk = Desk::new();
    counter(&desk, "ganak", true, r"c s exact arb int %d\n");
    assert_eq!(desk.run("count place 4..5 --counter ./ganak --encoding amo=commander").lines(), "4 2;5 10");
    assert_eq!(desk.read("runs").lines().count(), 3);
}

#[test]
fn an_estimate_is_never_printed() {
    let desk = Desk::new();
    for (name, script) in [
        ("counter", "echo 'c [appmc] Number of solutions is: 46*2**1'; echo s mc 92"),
        ("counter", "echo s SATISFIABLE; echo c s approx arb int 92"),
        ("counter", "if grep -q 'p cnf 10 ' $1; then echo s mc 1024; else echo s mc 92; fi"),
        ("approxmc", "echo s mc 1023"),
    ] {
        desk.script(name, script);
        let ran = desk.run(&format!("count place 8 --counter ./{name}"));
        ran.fails(4, "estimate");
        assert_eq!(ran.out, "");
    }
    desk.script("counter", "echo c s exact double int 12345678901234567000");
    desk.run("count place 8 --counter ./counter").fails(4, "no exact count");
    counter(&desk, "counter", true, r"s mc %d\n");
    assert_eq!(desk.run("count place 5 --counter ./counter").ok(), "10\n");
}
