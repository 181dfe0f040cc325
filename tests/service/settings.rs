//! Start-up, the health check, and CORS.

use crate::process::{BINARY, command};
use crate::{SHORTEST, Service};

#[test]
fn a_bad_value_stops_start_up_and_names_its_variable() {
    for (variable, value) in [
        ("PORT", "70000"),
        ("KNIGHT_HOST", "my host"),
        ("KNIGHT_WORKERS", "0"),
        ("KNIGHT_MAX_BODY_BYTES", "16MB"),
        ("KNIGHT_DEADLINE_MS", "-1"),
        ("KNIGHT_CORS_ORIGINS", "https://example.com/"),
        ("KNIGHT_CORS_ORIGINS", "https://example.com,*"),
        ("KNIGHT_LOG_FORMAT", "xml"),
        ("RUST_LOG", "verbose"),
    ] {
        let output = command(BINARY, &[(variable, value)]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{variable}");
        assert!(message.contains(variable) && message.contains(value), "{message}");
    }
}

#[test]
fn a_flag_overrides_its_variable() {
    let service = Service::spawn(
        command(BINARY, &[("KNIGHT_MAX_BODY_BYTES", "1")]).arg("--max-body-bytes=100"),
    );
    service.assert_serves();
}

#[test]
fn every_variable_is_documented() {
    let help =
        String::from_utf8(command(BINARY, &[]).arg("--help").output().unwrap().stdout).unwrap();
    let variables: Vec<&str> =
        help.split("[env: ").skip(1).filter_map(|rest| rest.split('=').next()).collect();
    assert!(variables.contains(&"KNIGHT_WORKERS"));
    for variable in variables {
        assert!(
            include_str!("../../docs/operations.md").contains(&format!("| `{variable}` |")),
            "{variable}"
        );
    }
}

#[test]
fn the_healthcheck_follows_the_service_and_a_taken_port_is_named() {
    let service = Service::start(&[]);
    let port = service.address.port().to_string();
    let healthcheck = || {
        let settings = [("PORT", port.as_str()), ("KNIGHT_HOST", "0.0.0.0")];
        command(BINARY, &settings).arg("healthcheck").output().unwrap().status.code()
    };
    assert_eq!(healthcheck(), Some(0));
    let second = command(BINARY, &[("PORT", &port)]).output().unwrap();
    assert!(!second.status.success() && String::from_utf8(second.stderr).unwrap().contains(&port));
    drop(service);
    assert_eq!(healthcheck(), Some(1));
}

#[test]
fn cors_is_for_the_listed_origins_on_errors_too() {
    let origin = "Origin: https://b.example";
    let error_for =
        |service: &Service| service.connect().send(SHORTEST, &[origin], "").reply().headers;
    for (origins, allowed) in [("", None), ("https://a.example", None), ("*", Some("*"))] {
        let headers = error_for(&Service::start(&[("KNIGHT_CORS_ORIGINS", origins)]));
        assert_eq!(headers.get("access-control-allow-origin").map(String::as_str), allowed);
    }

    let service =
        Service::start(&[("KNIGHT_CORS_ORIGINS", "https://a.example, https://b.example")]);
    let headers = error_for(&service);
    assert_eq!(headers["access-control-allow-origin"], "https://b.example");
    assert!(headers["access-control-expose-headers"].contains("x-request-id"));
    let asking = [
        origin,
        "Access-Control-Request-Method: POST",
        "Access-Control-Request-Headers: content-type",
    ];
    let preflight = service.connect().send("OPTIONS /knight/shortest", &asking, "").reply();
    assert_eq!(
        (preflight.status, preflight.headers["access-control-allow-headers"].as_str()),
        (200, "content-type")
    );
    assert!(preflight.headers.contains_key("x-request-id"));
}

#[test]
fn origins_are_normalised_to_what_browsers_send() {
    let origins = "https://a.example:443, *://b.example, http://c.example:080, http://[0:0::1]:81, https://d.example:x, http://127.1, capacitor://localhost, https://xn--bcher-kva.example, http://a_b";
    let service = Service::start(&[("KNIGHT_CORS_ORIGINS", origins)]);
    for origin in [
        "https://a.example",
        "http://b.example",
        "https://b.example",
        "http://c.example",
        "http://[::1]:81",
        "http://127.0.0.1",
        "capacitor://localhost",
        "https://xn--bcher-kva.example",
        "http://a_b",
    ] {
        let reply = service.connect().send(SHORTEST, &[&format!("Origin: {origin}")], "").reply();
        assert_eq!(reply.headers["access-control-allow-origin"], origin);
    }
    crate::client::eventually("the unusable one is named", || {
        service.log().contains("`https://d.example:x`").then_some(())
    });
}

#[test]
fn sizes_take_units_and_help_shows_them_in_groups() {
    for size in ["2KiB", "2 KiB", "2048"] {
        let service = Service::start(&[("KNIGHT_MAX_BODY_BYTES", size)]);
        let status =
            |length| service.post("shortest", format!("{:length$}", crate::CHESSBOARD)).status;
        assert_eq!([2048, 2049].map(status), [200, 413]);
    }
    let help =
        String::from_utf8(command(BINARY, &[]).arg("--help").output().unwrap().stdout).unwrap();
    assert!(help.contains("[default: 16MiB]") && help.contains("\nNetwork:\n"), "{help}");
}

#[test]
fn a_preflight_that_is_not_allowed_names_the_setting() {
    let asking = ["Origin: https://a.example", "Access-Control-Request-Method: POST"];
    let reply = Service::start(&[]).connect().send("OPTIONS /knight/shortest", &asking, "").reply();
    crate::assert_mentions(&reply.problem(405, "method_not_allowed"), "KNIGHT_CORS_ORIGINS");
}

#[cfg(target_os = "linux")]
#[test]
fn threads_follow_the_workers_and_the_process_is_not_root() {
    // Tokio takes this variable for the host's cores.
    let service = Service::start(&[("KNIGHT_WORKERS", "1"), ("TOKIO_WORKER_THREADS", "64")]);
    service.assert_serves();
    assert!(service.status("Threads:").unwrap() <= 5);
    assert_ne!(service.status("Uid:").unwrap(), 0);
}
