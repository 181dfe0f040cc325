//! Answers as SVG.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::{CHESSBOARD, Reply, Service, assert_mentions};

const SVG: &str = "Accept: image/svg+xml";
/// The side of a square.
const UNIT: i64 = 40;

type Numbers = BTreeMap<[i64; 2], i64>;

fn picture(service: &Service, route: &str, request: &Value) -> Reply {
    service.connect().send(&format!("POST /knight/{route}"), &[SVG], request.to_string()).reply()
}

/// The column and the row in the picture of each text in a group, and what it says.
fn texts<'d>(svg: &'d Document<'_>, class: &str) -> Vec<([i64; 2], &'d str)> {
    let group = svg.descendants().find(|it| it.attribute("class") == Some(class)).unwrap();
    let place = |text: Node<'_, '_>| {
        ["x", "y"].map(|it| text.attribute(it).unwrap().parse::<i64>().unwrap().div_euclid(UNIT))
    };
    group
        .children()
        .filter(|it| it.has_tag_name("text"))
        .map(|it| (place(it), it.text().unwrap()))
        .collect()
}

/// The numbered squares, as a reader finds them by the coordinates.
fn numbers(svg: &Document<'_>) -> Numbers {
    let (rows, columns): (Vec<_>, Vec<_>) =
        texts(svg, "coordinates").into_iter().partition(|([x, _], _)| *x < 0);
    let is_chessboard = columns[0].1 == "a";
    let square = |[x, y]: [i64; 2]| {
        let (([first_x, _], column), ([_, first_y], row)) = (columns[0], rows[0]);
        let row: i64 = row.parse().unwrap();
        if is_chessboard {
            [x, row - 1 - (y - first_y)]
        } else {
            [column.parse::<i64>().unwrap() + x - first_x, row + y - first_y]
        }
    };
    texts(svg, "numbers")
        .into_iter()
        .map(|(place, text)| (square(place), text.parse().unwrap()))
        .collect()
}

fn numbers_of_answer(answer: &Value) -> Numbers {
    let answer = answer.get("closest").unwrap_or(answer);
    if let Ok(path) = serde_json::from_value::<Vec<[i64; 2]>>(answer["path"].clone()) {
        // The first landing comes last, and so stays.
        return path.into_iter().zip(0..).collect::<Vec<_>>().into_iter().rev().collect();
    }
    let [left, top]: [i64; 2] = serde_json::from_value(answer["corner"].clone()).unwrap();
    let rows: Vec<Vec<i64>> = serde_json::from_value(answer["distances"].clone()).unwrap();
    let cells =
        rows.into_iter().zip(top..).flat_map(|(row, y)| (left..).map(move |x| [x, y]).zip(row));
    cells.filter(|&(_, distance)| distance >= 0).collect()
}

fn requests() -> Vec<(&'static str, Value)> {
    let fen = json!({"fen": "8/8/8/3q4/8/8/8/7N", "safe_for": "h1"});
    let terrain = json!({"grid": ["S.T#<", ".TT.&", "~..#E"], "costs": {"T": 3, "~": 9}, "walls": "#", "origin": 1});
    let infinite = json!({"infinite": true});
    vec![
        ("shortest", json!({"board": fen, "source": "h1", "destination": "a1"})),
        (
            "shortest",
            json!({"board": fen, "source": [7, 0], "destination": "d4", "include_closest": true}),
        ),
        (
            "shortest",
            json!({"board": infinite, "source": [-500, 7], "destination": [300, -20], "picture": {"numbers": true}}),
        ),
        (
            "shortest",
            json!({"board": {"width": 3, "height": 3}, "source": "a1", "destination": "b2"}),
        ),
        ("nearest", json!({"sources": ["a1", "h1"], "destinations": ["e5", "h8"]})),
        (
            "trip",
            json!({"board": terrain, "source": "S", "stops": ["<", "&"], "destination": "S", "piece": "king"}),
        ),
        ("tour", json!({"board": {"width": 6, "height": 5}, "closed": true})),
        ("map", json!({"board": fen, "source": "h1"})),
        ("map", json!({"board": terrain, "destinations": ["E"], "piece": "wazir"})),
        ("map", json!({"board": infinite, "source": [-9, 9], "max_distance": 3})),
    ]
}

#[test]
fn the_numbered_squares_are_the_answers() {
    let service = Service::start(&[]);
    for (route, request) in requests() {
        let reply = picture(&service, route, &request);
        assert_eq!(reply.headers["content-type"], "image/svg+xml", "{}", reply.text);
        assert_eq!(reply.headers["x-content-type-options"], "nosniff");
        assert!(reply.headers["content-security-policy"].starts_with("default-src 'none'"));
        let svg = Document::parse(&reply.text).unwrap();
        assert_eq!(numbers(&svg), numbers_of_answer(&service.answer(route, &request)), "{request}");
        assert!(svg.root_element().first_element_child().unwrap().has_tag_name("title"));
        let plain = ["svg", "title", "g", "rect", "path", "polyline", "circle", "text"];
        assert!(
            svg.descendants()
                .filter(Node::is_element)
                .all(|it| plain.contains(&it.tag_name().name()))
        );
        assert!(
            reply.text.is_ascii() && !reply.text.contains("href") && !reply.text.contains("url(")
        );
    }
}

#[test]
fn a_puzzle_has_its_ends_but_nothing_of_its_solution() {
    let service = Service::start(&[]);
    for (route, mut request) in requests() {
        request[if route == "map" { "include_distances" } else { "include_path" }] = json!(false);
        let text = picture(&service, route, &request).text;
        assert_eq!(numbers(&Document::parse(&text).unwrap()), Numbers::new());
        assert!(
            !["polyline", " move", "attacked", "taken"].iter().any(|it| text.contains(it)),
            "{text}"
        );
        assert_eq!(
            text.contains(r#"class="sources""#) || text.contains(r#"class="destinations""#),
            route != "tour"
        );
    }
}

fn of_class<'d>(svg: &'d Document<'_>, class: &str) -> Vec<Node<'d, 'd>> {
    svg.descendants().filter(|it| it.attribute("class") == Some(class)).collect()
}

fn words(svg: &Document<'_>, class: &str) -> Vec<String> {
    texts(svg, class).into_iter().map(|(_, text)| text.to_owned()).collect()
}

#[test]
fn the_caption_names_the_piece_and_the_result_or_the_reason() {
    let service = Service::start(&[]);
    let walled = json!({"blocked": ["c3"]});
    for (route, request, caption) in [
        ("shortest", json!({"source": "a1", "destination": "h8"}), "Knight: 6 moves."),
        (
            "shortest",
            json!({"board": walled, "source": "a1", "destination": "c3", "piece": "xiangqi_horse"}),
            "Xiangqi horse: the destination, c3, is blocked.",
        ),
        (
            "trip",
            json!({"board": walled, "source": "a1", "stops": ["b3", "c3"], "leaper": [2, 1]}),
            "Leaper (1, 2): no path leads to c3.",
        ),
        (
            "tour",
            json!({"board": walled, "closed": true, "piece": "king", "include_path": false}),
            "King: a closed tour.",
        ),
    ] {
        let text = picture(&service, route, &request).text;
        assert_eq!(words(&Document::parse(&text).unwrap(), "caption").join(" "), caption);
    }
}

#[test]
fn the_key_has_each_cost_and_each_mark() {
    let service = Service::start(&[]);
    let drill = json!({"fen": "8/8/2p5/3p4/8/8/8/1N6", "safe_for": "N", "captures": ["p"]});
    for (request, key, taken) in [
        (
            json!({"board": {"grid": [[2, 4, 30], [2, 2, 2]], "costs": "cells"}, "source": [0, 0], "stops": []}),
            &["cost 2", "cost 4", "cost 30"][..],
            0,
        ),
        (
            json!({"board": {"grid": [[1, 2, 3, 4], [5, 6, 7, 8]], "costs": "cells"}, "source": [0, 0], "stops": []}),
            &["cost 1", "cost 2 to 3", "cost 4 to 5", "cost 6 to 7", "cost 8"],
            0,
        ),
        // Two pawns, and the key's own mark.
        (json!({"board": drill, "source": "N", "stops": ["p"]}), &["attacked", "taken"], 3),
    ] {
        let text = picture(&service, "trip", &request).text;
        let svg = Document::parse(&text).unwrap();
        assert_eq!(words(&svg, "key"), key);
        assert_eq!(of_class(&svg, "taken").len(), taken);
    }
}

#[test]
fn the_options_turn_the_board_and_drop_the_numbers_and_leave_json_alone() {
    let service = Service::start(&[]);
    let plain = json!({"source": "a1", "destination": "b3"});
    let mut request = plain.clone();
    request["picture"] = json!({"flip": true, "numbers": false});
    assert_eq!(service.answer("shortest", &request), service.answer("shortest", &plain));
    let text = picture(&service, "shortest", &request).text;
    let svg = Document::parse(&text).unwrap();
    assert_eq!(words(&svg, "coordinates").concat(), "hgfedcba12345678");
    assert!(text.contains(r#"points="300,20 260,100 ""#) && words(&svg, "numbers").is_empty());

    let far =
        json!({"board": {"width": 41, "height": 3}, "source": [0, 0], "destination": [40, 0]});
    let text = picture(&service, "shortest", &far).text;
    assert!(words(&Document::parse(&text).unwrap(), "numbers").is_empty());
    request["picture"] = json!({"flipped": true});
    let problem = service.post("shortest", request.to_string()).problem(422, "invalid_request");
    assert_mentions(&problem, "flip, numbers");
}

#[test]
fn the_dark_squares_are_the_blocked_ones() {
    let mut random = fastrand::Rng::with_seed(31);
    let mut row = |_| (0..70).map(|_| if random.bool() { '#' } else { '.' }).collect::<String>();
    let mut rows: Vec<_> = (0..50).map(&mut row).collect();
    let rectangle = json!({"from": [3, 5], "to": [66, 40]});
    let request =
        json!({"board": {"grid": rows, "blocked_rectangles": [rectangle]}, "source": [0, 0]});
    for row in &mut rows[5..=40] {
        row.replace_range(3..=66, &"#".repeat(64));
    }
    let text = picture(&Service::start(&[]), "map", &request).text;
    let svg = Document::parse(&text).unwrap();
    let walls = svg.descendants().find(|it| it.attribute("stroke") == Some("#3a3f47")).unwrap();
    let mut drawn = vec![".".repeat(70); 50];
    let (mut x, mut y) = (0_usize, 0_usize);
    for stroke in walls.attribute("d").unwrap().split('m').skip(1) {
        let numbers: Vec<isize> = stroke.split([' ', 'h']).map(|it| it.parse().unwrap()).collect();
        let length = numbers[2].cast_unsigned();
        (x, y) = (x.wrapping_add_signed(numbers[0]) + length, y.wrapping_add_signed(numbers[1]));
        drawn[y].replace_range(x - length..x, &"#".repeat(length));
    }
    assert_eq!(drawn, rows);
}

#[test]
fn only_a_request_that_prefers_svg_gets_it() {
    let service = Service::start(&[]);
    let (json, svg) = ("application/json", "image/svg+xml");
    for (accept, expected) in [
        ("*/*", json),
        ("", json),
        ("nonsense;;q=,", json),
        ("text/html", json),
        ("text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2", json),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,image/webp,*/*;q=0.8", json),
        ("image/svg+xml, application/json", json),
        ("image/svg+xml;q=0", json),
        ("image/svg+xml;q=0.5, application/*", json),
        ("image/*, image/svg+xml;q=0", json),
        ("image/svg+xml", svg),
        ("IMAGE/SVG+XML; charset=utf-8", svg),
        ("image/*", svg),
        ("application/json;q=0.9, image/svg+xml", svg),
        ("image/svg+xml, */*;q=0.8", svg),
    ] {
        let header = format!("Accept: {accept}");
        let reply = service.connect().send(crate::SHORTEST, &[&header], CHESSBOARD).reply();
        assert_eq!(
            [&reply.headers["content-type"], &reply.headers["vary"]],
            [expected, "Accept"],
            "{accept}"
        );
    }
    let table = picture(&service, "table", &json!({"sources": ["a1"]}));
    assert_eq!((&table.headers["content-type"][..], table.headers.get("vary")), (json, None));
}

#[test]
fn an_error_stays_a_problem_and_the_limits_hold() {
    let service = Service::start(&[("KNIGHT_MAX_MAP_SQUARES", "10")]);
    let far = |x| json!({"board": {"infinite": true}, "source": [0, 0], "destination": [x, 0], "piece": "wazir"});
    assert_eq!(picture(&service, "shortest", &far(999)).status, 200);
    let reply = picture(&service, "shortest", &far(1000));
    assert_eq!(reply.headers["vary"], "Accept");
    let problem = reply.problem(422, "limit_exceeded");
    assert_eq!(problem["limit"], "max_picture_side");
    assert_mentions(&problem, "1000 moves");
    let problem = picture(&service, "map", &json!({"source": "a1"})).problem(422, "limit_exceeded");
    assert_eq!(problem["limit"], "max_map_squares");
}
