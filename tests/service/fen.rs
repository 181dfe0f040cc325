//! A board given as a FEN. `tests/tools/test_chess.py` holds its attacks against python-chess.

use serde_json::{Value, json};

use crate::{Service, assert_mentions};

#[test]
fn a_fen_is_a_board_whose_pieces_block_their_squares() {
    let service = Service::start(&[]);
    let map = |board: &Value| {
        service.answer("map", &json!({"board": board, "piece": "knight", "source": "b1"}))
    };
    let chess = json!({"blocked": ["d5", "c3", "b1"]});
    let xiangqi = json!({"width": 9, "height": 10, "blocked": ["e10", "b1", "e1", "c3"]});
    let wide = json!({"width": 12, "height": 3, "blocked": ["k3", "a2"]});
    for (board, written_out) in [
        (json!({"fen": "8/8/8/3q4/8/2P5/8/1N6"}), &chess),
        (
            json!({"fen": " 8/8/8/3q4/8/2P5/8/1N6 b KQkq - 0 1\r\n", "width": 8, "height": 8}),
            &chess,
        ),
        (json!({"fen": "8/8/8/3q4/8/2P5/3p4/1N6", "captures": ["d2"]}), &chess),
        (json!({"fen": "4k4/9/9/9/9/9/9/2c6/9/1H2K4 w"}), &xiangqi),
        (json!({"fen": "10+p1/G11/12"}), &wide),
        (json!({"fen": "10z1/M11/12", "height": 3}), &wide),
    ] {
        assert_eq!(map(&board), map(written_out), "{board}");
    }
}

#[test]
fn a_placement_is_found_in_what_people_paste() {
    let service = Service::start(&[]);
    let map = |board: Value| service.answer("map", &json!({"board": board, "source": "h4"}));
    let ranks = "8/8/8/3q4/8/2P5/8/1N6";
    let clean = map(json!({"fen": ranks}));
    for text in [
        format!("[Date \"2020/01/02\"]\n[Result \"1/2-1/2\"]\n[FEN \"{ranks} w - - 0 1\"]"),
        format!("position fen {ranks} w - - 0 1 moves"),
        format!("abc12,{ranks} w - - 0 1,b1c3,N/A,https://example.org/abcdefgh/black#48"),
        format!("{ranks}_w_-_-_0_1"),
        format!("\u{FEFF}“{ranks}”"),
        format!("{ranks}[Pp] w"),
        format!("{ranks}/Pp w"),
        format!("{ranks}/ w"),
        ranks.replace('q', "q~"),
    ] {
        assert_eq!(map(json!({"fen": text})), clean, "{text}");
    }
    let ninth_part = format!("{ranks}/NPPPnppp");
    assert_eq!(map(json!({"fen": ninth_part, "height": 8})), clean);
    for board in [json!({"fen": ninth_part, "height": 9}), json!({"fen": format!("{ranks}/1N6")})] {
        assert_eq!(map(board)["distances"].as_array().unwrap().len(), 9);
    }
}

#[test]
fn a_fault_in_a_position_is_named_with_its_place() {
    let service = Service::start(&[]);
    let queen = "8/8/8/3q4/8/8/8/7N";
    for (board, pointer, words) in [
        (
            json!({"fen": "8/8/8/3q3/8/8/8/7N"}),
            "/board/fen",
            "rank 5 has 7 squares, but other ranks have 8",
        ),
        (json!({"fen": "8/8/8/8/8/8/8/7NN"}), "/board/fen", "rank 1 has 9 squares"),
        (json!({"fen": "8/8/3?4/8/8/8/8/7N"}), "/board/fen", "rank 6 has '?', which is no piece"),
        (json!({"fen": "8/8/8/3q4/8 /8/8/7N"}), "/board/fen", "ranks in two places"),
        (json!({"fen": "8/8/8/\n3q4/8/8/8/7N"}), "/board/fen", "ranks in two places"),
        (json!({"fen": format!("{queen}/NPPPnppp")}), "/board/fen", "a `height` of 8 for a pocket"),
        (json!({"fen": format!("position fen {queen} w moves h1g3")}), "/board/fen", "has `moves`"),
        (json!({"fen": format!("https://example.org/{queen}_w")}), "/board/fen", "is a link"),
        (json!({"fen": "8/0p7/8"}), "/board/fen", "rank 2 has 0"),
        (json!({"fen": ""}), "/board/fen", "ranks with a slash"),
        (json!({"fen": queen, "width": 9, "height": 8}), "/board/fen", "is 8 x 8, but"),
        (json!({"fen": queen, "grid": ["."]}), "/board", "Keep one"),
        (json!({"fen": queen, "infinite": true}), "/board", "more than one size"),
        (json!({"grid": format!("{queen} w - - 0 1")}), "/board/grid", "Send it as `fen`"),
        (json!({"grid": [queen]}), "/board/grid", "Send it as `fen`"),
        (json!({"safe_for": "h1"}), "/board/safe_for", "there is no `fen`"),
        (json!({"fen": queen, "safe_for": "g1"}), "/board/safe_for", "g1, where no piece stands"),
        (json!({"fen": queen, "captures": ["d5", "d4"]}), "/board/captures/1", "no piece stands"),
        (json!({"fen": "8/8/8/8/8/8/P7/8", "safe_for": "P"}), "/board/safe_for", "with `moves`"),
        (json!({"fen": queen, "safe_for": "n"}), "/board/safe_for", "no square has it"),
        (json!({"fen": "8/8/8/8/8/8/8/1N4N1", "safe_for": "N"}), "/board/safe_for", "b1 and g1"),
        (json!({"fen": queen, "captures": ["#"]}), "/board/captures/0", "a piece's letter"),
        (
            json!({"fen": queen, "safe_for": "q", "captures": ["N", "q"]}),
            "/board/captures/1",
            "its own side",
        ),
        (json!({"fen": "8/8/8/8/8/8/8/R7"}), "/piece", "holds 'R', which is no knight"),
        (json!({"fen": "8/8/8/8/8/8/8/RN6", "safe_for": "N"}), "/piece", "which is no knight"),
        (json!({"fen": "9/9/9/9/9/9/9/9/N8"}), "/piece", "shogi_knight_gote"),
        (json!({"fen": "9/9/9/9/9/9/9/9/9/N8"}), "/piece", "xiangqi_horse"),
        (json!({"fen": "9/9/N8", "safe_for": "a1"}), "/board/safe_for", "8 x 8"),
        (json!({"fen": "c7/8/8/8/8/8/8/N7", "safe_for": "a1"}), "/board/safe_for", "'c' on a8"),
        (
            json!({"fen": "4r1k1/8/8/8/4N3/8/8/4K3", "safe_for": "e4"}),
            "/board/safe_for",
            "its king on e1 is attacked from e8",
        ),
    ] {
        let request = json!({"board": board, "source": [0, 0]});
        let problem = service.post("map", request.to_string()).problem(422, "invalid_request");
        assert_eq!(problem["pointer"], pointer, "{board}");
        assert_mentions(&problem, words);
    }
}

#[test]
fn a_letter_is_a_mark_and_gives_the_piece() {
    let service = Service::start(&[]);
    let board = json!({"fen": "8/8/2p5/3p4/8/8/8/1R6", "safe_for": "R", "captures": ["p", "q"]});
    let answer = service.answer("trip", &json!({"board": board, "source": "R", "stops": ["p"]}));
    assert_eq!(answer["marks"], json!({"R": [[1, 0]], "p": [[3, 4], [2, 5]], "q": []}));
    assert_eq!(answer["order"], json!([1, 0]));
    assert_eq!((&answer["distance"], &answer["path_algebraic"][4]), (&json!(4), &json!("d5")));
}

#[test]
fn each_shogi_knight_belongs_to_its_player() {
    let service = Service::start(&[]);
    let request = |source, piece| json!({"board": {"fen": "9/9/9/9/2N1n4/9/9/9/9"}, "piece": piece, "sources": [source], "max_distance": 1});
    for (source, own, other, squares) in [
        ("N", "shogi_knight", "shogi_knight_gote", ["c5", "b7", "d7"]),
        ("n", "shogi_knight_gote", "shogi_knight", ["e5", "d3", "f3"]),
    ] {
        let answer = service.answer("reach", &request(source, own));
        assert_eq!(answer["results"][0]["squares_algebraic"], json!(squares));
        let refusal = service.post("reach", request(source, other).to_string());
        assert_mentions(&refusal.problem(422, "invalid_request"), &format!("Send \"{own}\""));
    }
}
