//! The scripts pass any argument and any folder through unchanged.

use crate::{BINARY, Desk, Ran};

const FOLDER: &str = "-50%a {}";
const TILES: &str = "{} %j 'bent'";

const SWEEP: &str = "3 swept quarter 10 --distinct --engine frontier";

fn count_with(script: &str, desk: &Desk) -> String {
    desk.write(TILES, "xx\nx.");
    let line = format!(
        "PATH=$PWD:$PATH \"$PROJECT/scripts/{script}\" 3 '{FOLDER}' tile 4x6 --tiles \"{TILES}:any\""
    );
    desk.shell(&line).ok()
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_gnu_parallel_script_counts_in_shards() {
    let desk = Desk::new();
    assert_eq!(count_with("parallel-count.sh", &desk), "18\n");
    assert!(desk.path(FOLDER).join("3.journal").exists());
    assert_eq!(
        desk.shell("\"$PROJECT/scripts/parallel-count.sh\" 6 shards place 17 --torus").ok(),
        "140692\n"
    );
    assert_eq!(
        desk.shell(&format!("BOARDSAT_EAGER=1 \"$PROJECT/scripts/parallel-count.sh\" {SWEEP}")).ok(),
        "38171\n"
    );
    assert!(desk.read("swept/3.journal").contains("parts") && !desk.path("swept/scratch").exists());
}

/// The stand-in runs each task at once, and fills in the name of its log as Slurm does.
fn with_slurm() -> Desk {
    let desk = Desk::new();
    desk.script(
        "sbatch",
        r#"tasks=1
        while [ "$1" != /dev/stdin ]; do
            case $1 in --array=1-*) tasks=${1#*1-};; --output=*) log=${1#*=};; esac
            shift
        done
        shift; job=$(mktemp); cat > $job
        for task in $(seq $tasks); do
            name=$(printf %s "$log" | sed "s/%%/\x01/g; s/%a/$task/g; s/\x01/%/g")
            SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$task sh $job "$@" > "$name" 2>&1 || exit
        done
        echo 7"#,
    );
    desk
}

fn submit(arguments: &str, desk: &Desk) -> Ran {
    desk.shell(&format!("BOARDSAT_EAGER=1 PATH=$PWD:$PATH \"$PROJECT/scripts/slurm-count.sh\" {arguments}"))
}

#[test]
fn the_slurm_script_submits_rounds_until_a_sweep_is_done() {
    let desk = with_slurm();
    submit(SWEEP, &desk).ok();
    assert_eq!(desk.read("swept/count"), "38171\n");
    assert!(desk.read("swept/3.journal").contains("parts") && !desk.path("swept/scratch").exists());
}

#[test]
fn the_rounds_end_when_they_get_no_further() {
    let desk = with_slurm();
    // As if each node had its own disk. Of two uses of an option, the last counts.
    desk.script(
        "boardsat",
        &format!("[ $1 != count ] || set -- \"$@\" --scratch $SLURM_ARRAY_TASK_ID; exec '{BINARY}' \"$@\""),
    );
    assert_ne!(submit(SWEEP, &desk).code, 0);
    assert!(desk.read("swept/merge.log").contains("1,2,3 (unfinished)"));
}

#[test]
fn shards_that_began_to_search_go_on_so() {
    let desk = with_slurm();
    desk.shell("mkdir swept; boardsat count quarter 10 --distinct --engine frontier --shard 2/3 --journal swept/2.journal").ok();
    let searched = desk.read("swept/2.journal");
    submit(SWEEP, &desk).ok();
    assert_eq!((desk.read("swept/count"), desk.read("swept/2.journal")), ("38171\n".into(), searched));
}

#[test]
fn the_slurm_script_counts_in_shards() {
    let desk = with_slurm();
    count_with("slurm-count.sh", &desk);
    assert_eq!(desk.read(&format!("{FOLDER}/count")), "18\n");
    assert!(desk.read(&format!("{FOLDER}/3.log")).contains("finished shard 3/3"));
}

#[test]
fn a_script_says_which_program_it_lacks() {
    let desk = with_slurm();
    for script in ["slurm-count.sh", "parallel-count.sh"] {
        desk.shell(&format!("PATH=$PWD \"$BASH\" \"$PROJECT/scripts/{script}\" 2 shards place 8"))
            .fails(2, "boardsat is not on PATH");
    }
    assert!(!desk.path("shards").exists());
}
