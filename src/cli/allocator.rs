//! Ending in good order when the system refuses memory, as under `ulimit`, between two looks at the limit.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use boardsat::{Error, Stop};

use super::status::exit_code;

#[global_allocator]
static ALLOCATOR: Stopping = Stopping;

struct Stopping;

// SAFETY: each call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Stopping {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_stop(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_stop(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_stop(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn or_stop(block: *mut u8) -> *mut u8 {
    if block.is_null() { stop() } else { block }
}

/// Nothing here may allocate. Journals and finished lines are on the disk already.
#[cold]
fn stop() -> ! {
    drop(
        io::stderr().write_all(
            b"error: stopped at the memory limit of the system (see ulimit), which refused more\n",
        ),
    );
    signal_hook::low_level::exit(exit_code(&Error::Stopped(Stop::Memory)).into())
}
