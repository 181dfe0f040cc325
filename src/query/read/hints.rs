//! Advice for a field that is in the wrong object, or that other APIs name differently.

/// A sentence with a space after it. `object` is the pointer of the object that holds the field.
pub fn for_unknown_field(object: &str, name: &str) -> Option<String> {
    let in_board = match name {
        "width" | "height" | "n" | "N" | "size" | "rows" | "columns" | "cols" => {
            r#""width": 20, "height": 20"#
        }
        "infinite" => r#""infinite": true"#,
        "grid" => r#""grid": ["..#.", "....", "...."]"#,
        "walls" => r#""grid": ["0010", "0000", "0000"], "walls": "1""#,
        "free" => r#""grid": ["..T.", "G...", "...."], "free": ".G""#,
        "costs" | "weights" => r#""grid": ["..T.", "....", "...."], "costs": {"T": 3}"#,
        "separator" | "delimiter" => r#""grid": ["0-1", "0-0"], "separator": "-""#,
        "fen" | "FEN" | "position" => r#""fen": "8/8/8/3q4/8/8/8/7N""#,
        "safe_for" => r#""fen": "8/8/8/3q4/8/8/8/7N", "safe_for": "h1""#,
        "captures" => r#""fen": "8/8/8/3q4/8/8/8/7N", "captures": ["d5"]"#,
        "blocked" | "obstacles" => r#""blocked": [[1, 2]]"#,
        "blocked_rectangles" => r#""blocked_rectangles": [{"from": [1, 1], "to": [2, 3]}]"#,
        "origin" => r#""origin": 1"#,
        "axes" => r#""axes": "row_col""#,
        "source" | "destination" | "piece" | "leaper" | "moves" if object == "/board" => {
            return Some("That goes beside `board`, not inside it. ".to_owned());
        }
        _ => return None,
    };
    match object {
        "" => Some(format!("That goes inside `board`, as in \"board\": {{{in_board}}}. ")),
        "/board" => Some(format!("Write it as in {{{in_board}}}. ")),
        _ => None,
    }
}
