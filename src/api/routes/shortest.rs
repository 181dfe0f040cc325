//! `POST /knight/shortest`

use super::answer::{Answerer, Ends, Wants};
use crate::api::pool::{Failure, Job};
use crate::api::read::{Json, Scene};

const MAX_PATHS: usize = 1000;

pub fn work(request: Json<'_>, job: &Job<'_>) -> Result<Vec<u8>, Failure> {
    let [board, source, destination, leaper, include_path, count_paths, max_paths] = request
        .fields([
            "board",
            "source",
            "destination",
            "leaper",
            "include_path",
            "count_paths",
            "max_paths",
        ])?;
    let wants = Wants {
        path: include_path.read(Json::boolean)?.unwrap_or(true),
        count: count_paths.read(Json::boolean)?.unwrap_or(false),
        max_paths: max_paths.read(|json| json.integer(1..=MAX_PATHS))?,
    };
    let scene = Scene::read(board, leaper, &job.budget)?;
    let ends = Ends::read(source, destination, scene.notation)?;
    Ok(serde_json::to_vec(&Answerer::new(job, &scene, wants).answer(ends)?)?)
}
