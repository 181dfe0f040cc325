//! The textbook service: axum, derived types, `spawn_blocking`, a flat-array BFS and one log line
//! a request. It checks next to nothing, and has our allocator and our batching log writer.

use std::collections::VecDeque;
use std::time::Instant;

use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use crate::sink::Sink;

const MOVES: [(isize, isize); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// A row is a `String`, or a `Vec<u8>` of 0 and 1.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Board<Row: Default> {
    width: usize,
    height: usize,
    grid: Vec<Row>,
}

#[derive(Deserialize)]
struct Request<Row: Default> {
    board: Board<Row>,
    source: [usize; 2],
    destination: [usize; 2],
}

#[derive(Serialize)]
struct Answer {
    reachable: bool,
    distance: isize,
    path: Vec<[usize; 2]>,
}

#[tokio::main]
pub async fn serve(takes_arrays: bool) {
    let sink = Sink::start(std::io::stdout(), prometheus::IntCounter::new("dropped", "-").unwrap())
        .unwrap();
    tracing_subscriber::fmt().with_writer(sink).init();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    tracing::info!(address = %listener.local_addr().unwrap(), "listening");
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    let handler = if takes_arrays { post(shortest::<Vec<u8>>) } else { post(shortest::<String>) };
    axum::serve(listener, Router::new().route("/knight/shortest", handler)).await.unwrap();
}

async fn shortest<Row: Default + AsRef<[u8]> + Send + 'static>(
    Json(request): Json<Request<Row>>,
) -> Json<Answer> {
    let started = Instant::now();
    let path = tokio::task::spawn_blocking(move || bfs(&request)).await.unwrap();
    tracing::info!(status = 200, micros = started.elapsed().as_micros(), "request");
    Json(Answer { reachable: !path.is_empty(), distance: path.len().cast_signed() - 1, path })
}

fn bfs<Row: Default + AsRef<[u8]>>(
    Request { board, source, destination }: &Request<Row>,
) -> Vec<[usize; 2]> {
    let (width, height) = board
        .grid
        .first()
        .map_or((board.width, board.height), |row| (row.as_ref().len(), board.grid.len()));
    let mut seen = vec![false; width * height];
    for (squares, row) in seen.chunks_mut(width).zip(&board.grid) {
        squares
            .iter_mut()
            .zip(row.as_ref())
            .for_each(|(square, byte)| *square = matches!(byte, b'#' | 1));
    }
    let index = |[x, y]: [usize; 2]| y * width + x;
    let mut came_by = vec![0_u8; width * height];
    let mut queue = VecDeque::from([*source]);
    seen[index(*source)] = true;
    while let Some([x, y]) = queue.pop_front() {
        if [x, y] == *destination {
            let back = |&[x, y]: &[usize; 2]| {
                let (right, down) = MOVES[usize::from(came_by[index([x, y])])];
                ([x, y] != *source)
                    .then(|| [x.wrapping_add_signed(-right), y.wrapping_add_signed(-down)])
            };
            let mut path: Vec<_> = std::iter::successors(Some([x, y]), back).collect();
            path.reverse();
            return path;
        }
        for (number, (right, down)) in (0..).zip(MOVES) {
            let next = [x.wrapping_add_signed(right), y.wrapping_add_signed(down)];
            if next[0] < width && next[1] < height && !seen[index(next)] {
                (seen[index(next)], came_by[index(next)]) = (true, number);
                queue.push_back(next);
            }
        }
    }
    Vec::new()
}
