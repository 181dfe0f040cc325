//! `openapi.yaml`, held against its own examples and against the service.

use std::collections::HashMap;
use std::sync::LazyLock;

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::Service;

const TEXT: &str = include_str!("../../openapi.yaml");

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| serde_norway::from_str(TEXT).unwrap());

static VALIDATORS: LazyLock<HashMap<String, Validator>> = LazyLock::new(|| {
    let mut schemas = DOCUMENT["components"]["schemas"].clone();
    tighten(&mut schemas);
    let validator = |name: &String| {
        let schema = json!({"$ref": format!("#/components/schemas/{name}"), "components": {"schemas": schemas}});
        (name.clone(), jsonschema::draft7::new(&schema).unwrap())
    };
    schemas.as_object().unwrap().keys().map(validator).collect()
});

/// Turns `nullable` into JSON Schema, holds `int64` to its range, and closes every object so that no field goes undocumented.
fn tighten(schema: &mut Value) {
    schema.as_array_mut().into_iter().flatten().for_each(tighten);
    let Some(members) = schema.as_object_mut() else { return };
    if members.contains_key("properties") {
        members.insert("additionalProperties".into(), false.into());
    }
    if members.get("format").is_some_and(|it| it == "int64") {
        members.entry("maximum").or_insert(i64::MAX.into());
    }
    if members.remove("nullable").is_some() {
        members["type"] = json!([members["type"], "null"]);
    }
    members.values_mut().for_each(tighten);
}

#[track_caller]
pub fn assert_conforms(schema: &str, value: &Value) {
    if let Err(error) = VALIDATORS[schema].validate(value) {
        panic!("not a {schema}: {error}");
    }
}

fn schema_name(content: &Value) -> &str {
    content["schema"]["$ref"].as_str().unwrap().rsplit('/').next().unwrap()
}

/// The request's content and the answer's.
fn contents(route: &str) -> [&'static Value; 2] {
    let operation = &DOCUMENT["paths"][format!("/knight/{route}")]["post"];
    [&operation["requestBody"], &operation["responses"]["200"]]
        .map(|part| &part["content"]["application/json"])
}

#[track_caller]
pub fn assert_answer_conforms(route: &str, answer: &Value) {
    assert_conforms(schema_name(contents(route)[1]), answer);
}

pub fn example_requests(route: &str) -> impl Iterator<Item = &'static Value> {
    contents(route)[0]["examples"].as_object().unwrap().values().map(|example| &example["value"])
}

#[test]
fn each_example_request_gets_its_example_answer() {
    let service = Service::start(&[]);
    for route in crate::ROUTES {
        let [requests, answers] = contents(route);
        for (name, example) in requests["examples"].as_object().unwrap() {
            assert_conforms(schema_name(requests), &example["value"]);
            assert_eq!(
                service.answer(route, &example["value"]),
                answers["examples"][name]["value"]
            );
        }
    }
}

#[test]
fn the_example_problem_is_a_real_one() {
    let example = &DOCUMENT["components"]["responses"]["Refused"]["content"]["application/problem+json"]
        ["example"];
    let id = format!("X-Request-Id: {}", example["request_id"].as_str().unwrap());
    let request = r#"{"source": [8, 8], "destination": [1, 1]}"#;
    assert_eq!(
        &Service::start(&[]).connect().send(crate::SHORTEST, &[&id], request).reply().json(),
        example
    );
}

#[test]
fn null_in_every_optional_field_means_left_out() {
    let service = Service::start(&[]);
    let nulls = |schema: &str| -> Value {
        let fields = DOCUMENT["components"]["schemas"][schema]["properties"].as_object().unwrap();
        fields.keys().map(|name| (name.clone(), Value::Null)).collect()
    };
    for (route, required) in [
        ("shortest", json!({"source": "a1", "destination": "h8"})),
        ("batch", json!({"pairs": [{"source": "a1", "destination": "h8"}]})),
        ("map", json!({"source": "a1"})),
        ("map", json!({"sources": ["a1"]})),
        ("reach", json!({"sources": ["a1"], "max_distance": 1})),
        ("nearest", json!({"sources": ["a1"], "destinations": ["h8"]})),
        ("table", json!({"sources": ["a1", "h8"]})),
        ("tour", json!({})),
        ("trip", json!({"source": "a1", "stops": ["h8"]})),
    ] {
        let schema = schema_name(contents(route)[0]);
        let mut request = nulls(schema);
        request.as_object_mut().unwrap().extend(required.as_object().unwrap().clone());
        for board in [Value::Null, nulls("Board")] {
            request["board"] = board;
            assert_conforms(schema, &request);
            assert_eq!(service.answer(route, &request), service.answer(route, &required));
        }
    }
}

#[test]
fn every_documented_page_is_served() {
    let service = Service::start(&[]);
    let paths = DOCUMENT["paths"].as_object().unwrap();
    for (path, _) in paths.iter().filter(|(_, methods)| methods.get("get").is_some()) {
        assert_eq!(service.get(path).status, 200, "{path}");
    }
    assert_eq!(service.get("/openapi.yaml").text, TEXT);
    assert_eq!(DOCUMENT["info"]["version"], env!("CARGO_PKG_VERSION"));
    assert!(
        service.get("/docs/changelog").text.contains(concat!(env!("CARGO_PKG_VERSION"), "</h2>"))
    );
    for probe in ["/health", "/ready"] {
        assert_eq!(
            service.get(probe).json(),
            json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})
        );
    }
    assert!(service.get("/").headers["content-security-policy"].starts_with("default-src 'none'"));
}
