//! What runs in a host: loading the library, and answering requests.
//!
//! A request is a list of numbers, of which the first says what is asked. Each list or reply is sent after its length.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{self, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

/// Has no reply. It releases the solver, so that the next request starts a new one.
pub const RESET: i32 = 0;
/// Then come the number of assumptions, the assumptions, and the new clauses, each closed by 0. The reply is a
/// byte of status, and for a model a byte for each variable up to the last that was ever named.
pub const SOLVE: i32 = 1;

pub const SATISFIABLE: u8 = 10;
pub const UNSATISFIABLE: u8 = 20;

type Handle = *mut c_void;

/// The calls that are used. They are valid for as long as the library is loaded.
struct Library {
    signature: unsafe extern "C" fn() -> *const c_char,
    init: unsafe extern "C" fn() -> Handle,
    release: unsafe extern "C" fn(Handle),
    add: unsafe extern "C" fn(Handle, i32),
    assume: unsafe extern "C" fn(Handle, i32),
    solve: unsafe extern "C" fn(Handle) -> c_int,
    val: unsafe extern "C" fn(Handle, i32) -> i32,
    set_terminate: Option<unsafe extern "C" fn(Handle, Handle, extern "C" fn(Handle) -> c_int)>,
    _loaded: libloading::Library,
}

impl Library {
    fn load(path: &Path) -> Result<Library, libloading::Error> {
        // The loader would not look for a bare name in the current folder.
        let path = if path.exists() { &Path::new(".").join(path) } else { path };
        // SAFETY: the types are those of ipasir.h.
        unsafe {
            let loaded = libloading::Library::new(path)?;
            Ok(Library {
                signature: *loaded.get("ipasir_signature")?,
                init: *loaded.get("ipasir_init")?,
                release: *loaded.get("ipasir_release")?,
                add: *loaded.get("ipasir_add")?,
                assume: *loaded.get("ipasir_assume")?,
                solve: *loaded.get("ipasir_solve")?,
                val: *loaded.get("ipasir_val")?,
                set_terminate: loaded.get("ipasir_set_terminate").ok().map(|call| *call),
                _loaded: loaded,
            })
        }
    }
}

struct Instance<'a> {
    library: &'a Library,
    handle: Handle,
    /// Not every library can be asked about a variable beyond this.
    last_variable: i32,
}

impl<'a> Instance<'a> {
    fn new(library: &'a Library, socket: &'a UnixStream) -> Self {
        // SAFETY: the callback gets the socket, which outlives the solver.
        unsafe {
            let handle = (library.init)();
            if let Some(set_terminate) = library.set_terminate {
                set_terminate(handle, std::ptr::from_ref(socket).cast_mut().cast(), is_closed);
            }
            Instance { library, handle, last_variable: 0 }
        }
    }

    fn solve(&mut self, clauses: &[i32], assumptions: &[i32]) -> Vec<u8> {
        let named = clauses.iter().chain(assumptions).map(|lit| lit.abs());
        self.last_variable = named.fold(self.last_variable, i32::max);
        let Instance { library, handle, last_variable } = *self;
        // SAFETY: the handle is live, every clause is closed, and values are asked for only after a model.
        unsafe {
            for &lit in clauses {
                (library.add)(handle, lit);
            }
            for &lit in assumptions {
                (library.assume)(handle, lit);
            }
            let mut reply = vec![u8::try_from((library.solve)(handle)).unwrap_or(0)];
            if reply[0] == SATISFIABLE {
                reply.extend(
                    (1..=last_variable).map(|variable| u8::from((library.val)(handle, variable) > 0)),
                );
            }
            reply
        }
    }
}

impl Drop for Instance<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is never used again.
        unsafe { (self.library.release)(self.handle) }
    }
}

/// Whether nobody waits for the reply any more. Solvers ask very often, so the system is asked only now and then.
extern "C" fn is_closed(socket: Handle) -> c_int {
    // SAFETY: `Instance::new` gave the solver this socket.
    let socket = unsafe { &*socket.cast::<UnixStream>() };
    // Writing nothing fails only once the other end is closed.
    (fastrand::u8(..) == 0 && Write::write(&mut &*socket, &[]).is_err()).into()
}

/// Loads the library and solves for the process that started this one, until that hangs up.
pub fn serve(library: &Path) -> io::Result<()> {
    answer(library, &io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Sends the library's signature, and then answers until the socket closes. A failure to load is the error.
pub fn answer(path: &Path, socket: &UnixStream) -> io::Result<()> {
    let library = Library::load(path).map_err(|error| {
        io::Error::other(std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string))
    })?;
    // SAFETY: a signature is a string that ends in NUL.
    send(unsafe { CStr::from_ptr((library.signature)()) }.to_bytes(), socket)?;
    let (mut requests, mut instance) = (BufReader::new(socket), None);
    while let Ok(request) = receive(&mut requests) {
        let numbers: Vec<i32> = bytemuck::pod_collect_to_vec(&request);
        if let [SOLVE, assumed, lits @ ..] = &numbers[..] {
            let (assumptions, clauses) = lits.split_at(*assumed as usize);
            send(
                &instance.get_or_insert_with(|| Instance::new(&library, socket)).solve(clauses, assumptions),
                socket,
            )?;
        } else {
            instance = None;
        }
    }
    Ok(())
}

pub fn send(message: &[u8], mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&[&message.len().to_ne_bytes(), message].concat())
}

pub fn receive(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = usize::to_ne_bytes(0);
    stream.read_exact(&mut length)?;
    let (length, mut message) = (usize::from_ne_bytes(length), Vec::new());
    // The length is not trusted with an allocation.
    if stream.take(length as u64).read_to_end(&mut message)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(message)
}
