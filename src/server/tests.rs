//! Panics, which no request can cause in the real binary. All else is tested through it.

#[expect(dead_code, reason = "shared with the tests of the binary")]
#[path = "../../tests/common/client.rs"]
mod client;

use axum::routing::post;
use clap::Parser;

use super::*;
use client::Client;

#[test]
fn a_panic_costs_one_500_and_no_worker() {
    let settings =
        Settings::parse_from(["knight-service", "--host=127.0.0.1", "--port=0", "--workers=1"]);
    let in_search = async |State(pool): State<Arc<WorkerPool>>, body| {
        pool.run(
            &crate::query::Route {
                name: "",
                example: "",
                has_picture: false,
                ends: crate::query::EndFields::NONE,
                answer: |_, _| panic!("secret"),
            },
            crate::query::Format::Json,
            body,
        )
        .await
    };
    // It takes the body, as a body left unread would close the connection.
    let in_handler = async |_: api::RequestBody| -> &str { panic!("secret") };
    let faulty =
        Router::new().route("/search", post(in_search)).route("/handler", post(in_handler));
    let metrics = Arc::new(Metrics::new().unwrap());
    let (app, pool) = app(faulty, Arc::clone(&metrics), &settings);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(async { Listener::bind(&settings, metrics) }).unwrap();
    let mut client = Client::connect(listener.address().unwrap());
    runtime.spawn(listener.serve(app, std::future::pending()));

    let small = r#"{"source": "a1", "destination": "h8"}"#.to_owned();
    let large = small.clone() + &" ".repeat(20_000);
    for (target, body) in
        [("POST /search", &small), ("POST /search", &large), ("POST /handler", &small)]
    {
        let reply = client.send(target, &["X-Request-Id: doomed"], body).reply();
        assert_eq!((reply.status, &reply.json()["code"]), (500, &"internal".into()));
        assert_eq!(reply.json()["request_id"], "doomed");
        assert!(!reply.text.contains("secret"));
        assert_eq!(client.send("POST /knight/shortest", &[], body).reply().json()["distance"], 6);
    }
    assert_eq!(pool.quota.used(), 0);
}
