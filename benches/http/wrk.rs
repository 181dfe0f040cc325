//! Load from `wrk`, on the loopback and for a fixed time.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::process::Service;

#[derive(Clone, Copy)]
pub struct Load {
    pub connections: u32,
    pub seconds: u32,
}

pub fn requests_per_second(service: &Service, route: &str, body: &str, load: Load) -> f64 {
    let script = Path::new(env!("CARGO_TARGET_TMPDIR")).join("request.lua");
    let lua = format!(
        "wrk.method = 'POST'\nwrk.headers['Content-Type'] = 'application/json'\nwrk.body = [==[{body}]==]"
    );
    fs::write(&script, lua).unwrap();
    let output = Command::new("wrk")
        .args(["--threads", "1", "--duration", &load.seconds.to_string()])
        .args(["--connections", &load.connections.to_string(), "--script"])
        .arg(script)
        .arg(format!("http://{}/knight/{route}", service.address))
        .output()
        .expect("this benchmark needs wrk on the PATH");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    report
        .lines()
        .find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok())
        .expect(&report)
}
