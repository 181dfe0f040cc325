//! A bare HTTP/1.1 client, so that tests can also misbehave: stop half way, drip, or never read.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// By lower-case name.
    pub headers: HashMap<String, String>,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

pub struct Client(BufReader<TcpStream>);

/// `target` is a method and a path, and each of `headers` a whole line.
pub fn head(target: &str, headers: &[&str], length: usize) -> String {
    let headers = headers.iter().flat_map(|&line| [line, "\r\n"]).collect::<String>();
    format!("{target} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n")
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect_timeout(&address, TIMEOUT).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.0.get_mut().write_all(bytes.as_ref())
    }

    /// Sends the whole body before reading anything, as most clients do.
    pub fn send(&mut self, target: &str, headers: &[&str], body: impl AsRef<[u8]>) -> &mut Self {
        self.write(head(target, headers, body.as_ref().len())).unwrap();
        self.write(body).unwrap();
        self
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = self.0.by_ref().lines().map(Result::unwrap);
        let status = lines.next().expect("closed with no response")[9..12].parse().unwrap();
        let headers: HashMap<_, _> = (lines.take_while(|line| !line.is_empty()))
            .map(|line| {
                line.split_once(": ")
                    .map(|(name, value)| (name.to_owned(), value.to_owned()))
                    .unwrap()
            })
            .collect();
        let mut body = vec![0; headers["content-length"].parse().unwrap()];
        self.0.read_exact(&mut body).unwrap();
        Reply { status, headers, text: String::from_utf8(body).unwrap() }
    }

    /// Reads until the server closes the connection, and returns how many bytes came.
    pub fn read_until_closed(&mut self) -> usize {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert_eq!(error.kind(), io::ErrorKind::ConnectionReset, "the connection stayed open");
        }
        rest.len()
    }
}

/// Polls until `check` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(started.elapsed() < TIMEOUT, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
