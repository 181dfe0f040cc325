//! A server in a process of its own, on a free port of the loopback.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::client::{Client, Reply, eventually};

pub const BINARY: &str = env!("CARGO_BIN_EXE_knight-service");

pub struct Service {
    pub address: SocketAddr,
    child: Child,
    log: PathBuf,
}

/// A command that no setting of the surrounding shell can reach.
pub fn command(program: &str, settings: &[(&str, &str)]) -> Command {
    let mut command =
        if program == BINARY && is_root() { unprivileged() } else { Command::new(program) };
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("KNIGHT_")) {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG").env("PORT", "0").envs(settings.iter().copied());
    command
}

fn is_root() -> bool {
    fs::read_to_string("/proc/self/status").is_ok_and(|status| status.contains("\nUid:\t0\t"))
}

/// The service as the image's user. The relative path spares that user the folders above.
fn unprivileged() -> Command {
    let (mut command, (folder, name)) = (Command::new("setpriv"), BINARY.rsplit_once('/').unwrap());
    command.current_dir(folder).args([
        "--reuid=65532",
        "--regid=65532",
        "--clear-groups",
        &format!("./{name}"),
    ]);
    command
}

/// The address in the first line that a server logs.
pub fn address_in(line: &str) -> Option<SocketAddr> {
    let (_, rest) = line.split_once("127.0.0.1:")?;
    let (port, _) = rest.split_once(|character: char| !character.is_ascii_digit())?;
    Some(([127, 0, 0, 1], port.parse().ok()?).into())
}

impl Service {
    pub fn start(settings: &[(&str, &str)]) -> Self {
        Self::spawn(&mut command(BINARY, settings))
    }

    pub fn spawn(command: &mut Command) -> Self {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let name =
            format!("{}-{}.log", std::process::id(), STARTED.fetch_add(1, Ordering::Relaxed));
        let log = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let child = command.stdout(File::create(&log).unwrap()).spawn().unwrap();
        let address =
            eventually("the server listens", || address_in(&fs::read_to_string(&log).unwrap()));
        Self { address, child, log }
    }

    /// Takes over a server whose log goes elsewhere.
    pub fn adopt(child: Child, address: SocketAddr) -> Self {
        Self { address, child, log: PathBuf::new() }
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.connect().send(&format!("GET {path}"), &[], "").reply()
    }

    /// `route` is the part after `/knight/`.
    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Reply {
        self.connect().send(&format!("POST /knight/{route}"), &[], body).reply()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Waits for the log line of the request with this id.
    pub fn log_line(&self, request_id: &str) -> Value {
        eventually("the request is logged", || {
            let log = self.log();
            let mut lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            lines.find(|line| line["request_id"] == request_id)
        })
    }

    /// The whole number on one line of `/metrics`.
    pub fn metric(&self, series: &str) -> Option<u64> {
        self.get("/metrics")
            .text
            .lines()
            .find_map(|line| line.strip_prefix(series)?.trim().parse().ok())
    }

    #[track_caller]
    pub fn await_metric(&self, series: &str, value: u64) {
        eventually(&format!("{series} is {value}"), || {
            self.metric(series).filter(|&now| now == value)
        });
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The most memory that the process has held, where the system tells.
    pub fn peak_bytes(&self) -> Option<u64> {
        self.status("VmHWM:").map(|kibibytes| kibibytes * 1024)
    }

    /// The first number on a line of the process's status, under Linux.
    pub fn status(&self, name: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix(name))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn exit(&mut self) -> ExitStatus {
        eventually("the process exits", || self.child.try_wait().unwrap())
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait(), fs::remove_file(&self.log));
    }
}
