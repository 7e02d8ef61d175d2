//! File systems that lack locks, syncs or exclusive renames, as those of clusters do.

use crate::Desk;

/// Runs a program in which every lock, sync, exclusive rename and hard link fails.
const MOUNT: &str = r#"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#define FAIL(call, code) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | code)
int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        FAIL(SYS_renameat2, EOPNOTSUPP), FAIL(SYS_linkat, EPERM),
        FAIL(SYS_flock, LOCK), FAIL(SYS_fsync, SYNC), FAIL(SYS_fdatasync, SYNC),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
    return execvp(words[1], words + 1);
}
"#;

fn mounted(lock: &str, sync: &str) -> Desk {
    let desk = Desk::new();
    desk.write("mount.c", MOUNT);
    desk.shell(&format!("cc -DLOCK={lock} -DSYNC={sync} mount.c -o mount")).ok();
    desk
}

#[test]
#[ignore = "needs a C compiler"]
fn what_a_mount_lacks_does_not_stop_a_count() {
    for (lock, sync) in [("ENOSYS", "EINVAL"), ("524", "EOPNOTSUPP")] {
        let desk = mounted(lock, sync);
        let there = |arguments: &str| desk.shell(&format!("BOARDSAT_EAGER=1 ./mount boardsat {arguments}"));
        there("count place 8 --shard 1/1 --journal j --scratch split").saying("cannot lock").ok();
        assert_eq!(there("merge j").saying("cannot lock").ok(), "92\n");
        assert_eq!(there("count quarter 10 --engine frontier --journal k --scratch parts").ok(), "76341\n");
        assert!(desk.read("k").contains("parts"));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_sync_that_fails_for_another_reason_is_an_error() {
    mounted("ENOSYS", "EIO").shell("./mount boardsat count place 8 --journal j").fails(2, "cannot write j");
}
