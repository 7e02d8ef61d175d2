//! The calls that network and cluster file systems may lack. That is no reason not to count.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

/// Linux's own ENOTSUPP, which was never meant to leave the kernel. Cray's DVS gives it for a lock.
const KERNEL_NOT_SUPPORTED: i32 = 524;

pub fn is_unsupported(error: &io::Error) -> bool {
    const CODES: [i32; 6] =
        [libc::ENOSYS, libc::ENOLCK, libc::EOPNOTSUPP, libc::ENOTSUP, libc::EINVAL, KERNEL_NOT_SUPPORTED];
    error.raw_os_error().is_none_or(|code| CODES.contains(&code))
}

/// Waits until a file or a folder is on the disk, as far as the file system can tell.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = match file.sync_data() {
        // On macOS that is F_FULLFSYNC, and a mount that refuses it may still take the plain call.
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(Into::into),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Gives a draft a name that no file has yet.
pub fn rename_if_new(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let Err(failure) = draft.persist_noclobber(path) else { return Ok(()) };
    // Without an exclusive rename a hard link is tried, which some refuse with EPERM.
    if !is_unsupported(&failure.error) && failure.error.raw_os_error() != Some(libc::EPERM) {
        return Err(failure.error);
    }
    // Two processes may now both see no file. The later then replaces a whole file by a whole one.
    if path.exists() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Ok(failure.file.persist(path).map(drop)?)
}
