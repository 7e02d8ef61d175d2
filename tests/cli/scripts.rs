//! The scripts pass any argument and any folder through unchanged.

use crate::Desk;

const FOLDER: &str = "-50%a {}";
const TILES: &str = "{} %j 'bent'";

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
}

/// The stand-in runs each task at once, and fills in the name of its log as Slurm does.
#[test]
fn the_slurm_script_counts_in_shards() {
    let desk = Desk::new();
    desk.script(
        "sbatch",
        r#"tasks=1
        while [ "$1" != /dev/stdin ]; do
            case $1 in --array=1-*) tasks=${1#*1-};; --output=*) log=${1#*=};; esac
            shift
        done
        shift; cat > job
        for task in $(seq $tasks); do
            name=$(printf %s "$log" | sed "s/%%/\x01/g; s/%a/$task/g; s/\x01/%/g")
            SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=$task sh job "$@" > "$name" 2>&1 || exit
        done
        echo 7"#,
    );
    count_with("slurm-count.sh", &desk);
    assert_eq!(desk.read(&format!("{FOLDER}/count")), "18\n");
    assert!(desk.read(&format!("{FOLDER}/3.log")).contains("finished shard 3/3"));
}
