//! Running an outside program on a formula. No shell is involved, and nothing outlives the call.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustix::fs::Access;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use super::answer::{self, Answer, Notation, Variables};
use super::dialect::{self, Model};
use crate::base::{Control, Error, Result, limits, text};
use crate::cnf::export::CnfFile;

/// The exit status of clasp when it has a model, and knows that there is no other.
const CLASP_LAST_MODEL: i32 = 30;

/// Whether a solver that gave no answer has run out of memory. SIGKILL is how the system ends one that has.
pub fn is_out_of_memory(status: Option<ExitStatus>, said: &str) -> bool {
    const COMPLAINTS: [&str; 6] = [
        "out-of-memory",
        "out of memory",
        "outofmemory",
        "bad_alloc",
        "memory allocation",
        "cannot allocate memory",
    ];
    let last_lines = said.lines().tail(20).join("\n").to_lowercase();
    status.is_some_and(|status| status.signal() == Some(libc::SIGKILL))
        || COMPLAINTS.iter().any(|complaint| last_lines.contains(complaint))
}

pub fn out_of_memory(solver: &Path, status: Option<ExitStatus>) -> Error {
    let is_killed = status.is_some_and(|status| status.signal() == Some(libc::SIGKILL));
    let what = if is_killed { "was killed, as happens when memory runs out" } else { "ran out of memory" };
    Error::Undecided(format!("{} {what}", solver.display()))
}

#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(File::create(path).map_err(Error::writing(path))?);
    write(&mut out)?;
    out.flush().map_err(Error::writing(path))
}

/// A temporary folder with a formula in it.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn new(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Workspace> {
        let folder = tempfile::Builder::new().prefix("boardsat-").tempdir();
        let workspace = Workspace(folder.map_err(Error::writing(&env::temp_dir()))?);
        write_file(&workspace.file("formula.cnf"), write)?;
        Ok(workspace)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.file(name)).unwrap_or_default()).into_owned()
    }
}

/// A child in a process group of its own. Dropping it ends whatever it has started, too.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Running> {
        #[cfg(target_os = "linux")]
        tie_to_this_thread(command);
        command.process_group(0).spawn().map(Running)
    }

    /// A process that is dying already keeps its own status.
    pub fn end(&mut self) -> Option<ExitStatus> {
        // The group is gone already if the program ended well.
        _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        self.0.wait().ok()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

/// Linux can end a child even when this process is killed outright, and so runs no destructor.
#[cfg(target_os = "linux")]
fn tie_to_this_thread(command: &mut Command) {
    let tie = || Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec this makes one system call, and allocates nothing.
    unsafe { command.pre_exec(tie) };
}

impl Program {
    /// The name, with the version if it is a program known to print one.
    pub fn describe(&self, control: &Control) -> String {
        let version = || {
            dialect::of(&self.path).prints_version.then_some(())?;
            let workspace = Workspace::new(|_| Ok(())).ok()?;
            let asking = Program { path: self.path.clone(), arguments: Vec::new() };
            asking
                .run(&workspace, &["--version".into()], None, control, Some(Duration::from_secs(1)))
                .ok()?;
            let is_version = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) && word.len() < 20;
            workspace.read("stdout").split_whitespace().find(is_version).map(text::one_line)
        };
        [Some(self.path.display().to_string()), version()].into_iter().flatten().join(" ")
    }

    /// Solves the workspace's formula. The model, if there is one, has yet to be checked.
    pub fn solve(
        &self,
        workspace: &Workspace,
        variables: u32,
        proof: Option<&Path>,
        control: &Control,
    ) -> Result<Option<Vec<bool>>> {
        let model = dialect::of(&self.path).model;
        let result = (model == Model::InFile).then(|| workspace.file("result"));
        let mut program = self.clone();
        if let Model::OnRequest(option) = model {
            program.arguments.push(option.to_owned());
        }
        let status = program.run_on(workspace, result.as_deref().or(proof).as_slice(), control)?;
        let written = result.map(|_| workspace.read("result")).filter(|text| !text.trim().is_empty());
        let answer = answer::parse(
            &written.unwrap_or_else(|| workspace.read("stdout")),
            Variables::All(variables),
            Notation::Dimacs,
        );
        match (answer, status.code()) {
            // MiniSat leaves out the last variables if no clause has them.
            (Ok(Answer::Models(models)), Some(0 | 10 | CLASP_LAST_MODEL)) => {
                Ok(Some(models[0].iter().map(|&value| value == Some(true)).collect()))
            }
            (Ok(Answer::Unsatisfiable), Some(0 | 20)) => Ok(None),
            (Ok(Answer::Undecided), _) => {
                Err(Error::Undecided(format!("{} was undecided", self.path.display())))
            }
            _ if is_out_of_memory(Some(status), &(workspace.read("stdout") + &workspace.read("stderr"))) => {
                Err(out_of_memory(&self.path, Some(status)))
            }
            (Ok(_), _) => Err(self.failure("its exit status does not fit its answer", status, workspace)),
            (Err(cause), _) => {
                Err(self.failure(&format!("its answer is unreadable: {cause}"), status, workspace))
            }
        }
    }

    /// The formula that the program prints when it reads what `describe` writes.
    pub fn encode(
        &self,
        describe: impl FnOnce(&mut dyn Write) -> Result<()>,
        control: &Control,
    ) -> Result<CnfFile> {
        let workspace = Workspace::new(|_| Ok(()))?;
        write_file(&workspace.file("stdin"), describe)?;
        let status = self.run(&workspace, &[], None, control, None)?;
        let printed = workspace.file("stdout");
        let printed = File::open(&printed).map_err(Error::reading(&printed))?;
        if !status.success() {
            return Err(self.failure("it gave no formula", status, &workspace));
        }
        if printed.metadata().is_ok_and(|file| file.len() == 0) {
            return Err(self.failure("it printed nothing", status, &workspace));
        }
        CnfFile::read(printed, Path::new("the encoder's output"))
    }

    /// Runs the program on the workspace's formula, followed by these files.
    pub(super) fn run_on(
        &self,
        workspace: &Workspace,
        files: &[&Path],
        control: &Control,
    ) -> Result<ExitStatus> {
        let files = [workspace.file("formula.cnf").into()].into_iter().chain(files.iter().map(Into::into));
        self.run(workspace, &files.collect_vec(), None, control, None)
    }

    /// The same with the workspace as its folder, for a program that leaves files where it runs.
    pub(super) fn run_within(&self, workspace: &Workspace, control: &Control) -> Result<ExitStatus> {
        // A number or a bare word is an option's value, whatever files there are.
        let is_file = |argument: &str| {
            argument.contains(['/', '.']) && argument.parse::<f64>().is_err() && Path::new(argument).exists()
        };
        let from_anywhere = |argument: &String| match path::absolute(argument) {
            Ok(file) if is_file(argument) => file.to_string_lossy().into_owned(),
            _ => argument.clone(),
        };
        let program = Program {
            path: self.path.clone(),
            arguments: self.arguments.iter().map(from_anywhere).collect(),
        };
        program.run(
            workspace,
            &[workspace.file("formula.cnf").into()],
            Some(workspace.0.path()),
            control,
            None,
        )
    }

    /// The file that would be run, by a name that holds in any folder.
    fn located(&self) -> io::Result<PathBuf> {
        let may_run = |file: &Path| rustix::fs::access(file, Access::EXEC_OK);
        if self.path.as_os_str().as_encoded_bytes().contains(&b'/') {
            may_run(&self.path)?;
            return path::absolute(&self.path);
        }
        let folders = env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
        let mut files = env::split_paths(&folders).map(|folder| folder.join(&self.path));
        path::absolute(files.find(|file| file.is_file() && may_run(file).is_ok()).ok_or(Errno::NOENT)?)
    }

    fn run(
        &self,
        workspace: &Workspace,
        files: &[OsString],
        folder: Option<&Path>,
        control: &Control,
        patience: Option<Duration>,
    ) -> Result<ExitStatus> {
        let cannot_run =
            |cause: io::Error| Error::Solver(format!("cannot run {}: {cause}", self.path.display()));
        let output = |name| File::create(workspace.file(name)).map_err(cannot_run);
        let mut command = Command::new(self.located().map_err(cannot_run)?);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command.args(&self.arguments).args(files);
        command.stdin(File::open(workspace.file("stdin")).map_or_else(|_| Stdio::null(), Stdio::from));
        command.stdout(output("stdout")?).stderr(output("stderr")?);
        let mut running = Running::start(&mut command).map_err(cannot_run)?;
        let started = Instant::now();
        loop {
            match running.0.try_wait() {
                Ok(None) => {}
                Ok(Some(status)) => return Ok(status),
                // Where SIGCHLD is ignored the system keeps no status, and what was printed must do.
                Err(error) if Errno::from_io_error(&error) == Some(Errno::CHILD) => {
                    return Ok(ExitStatus::default());
                }
                Err(error) => return Err(cannot_run(error)),
            }
            control.check()?;
            let is_huge = |name| {
                fs::metadata(workspace.file(name)).is_ok_and(|file| file.len() > limits::ANSWER_BYTES.most)
            };
            if is_huge("stdout") || is_huge("stderr") || patience.is_some_and(|most| started.elapsed() > most)
            {
                return Err(Error::Solver(format!("{} went on without end", self.path.display())));
            }
            // Short runs are noticed quickly, and long ones cost little.
            std::thread::sleep(
                (started.elapsed() / 20).clamp(Duration::from_micros(100), Duration::from_millis(20)),
            );
        }
    }

    pub(super) fn failure(&self, cause: &str, status: ExitStatus, workspace: &Workspace) -> Error {
        let mut message = format!("{} failed: {cause} ({status})", self.path.display());
        for stream in ["stdout", "stderr"] {
            for line in workspace.read(stream).lines().tail(4) {
                message += &format!("\n  {stream}: {:.160}", text::one_line(line));
            }
        }
        Error::Solver(message)
    }
}
