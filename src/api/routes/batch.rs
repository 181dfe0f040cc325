//! `POST /knight/batch`

use super::answer::{Answerer, Ends, Wants};
use crate::api::limits::Limit;
use crate::api::pool::{Failure, Job};
use crate::api::read::{Json, Notation, Scene};

const STEPS_PER_PAIR: usize = 16;

pub fn work(request: Json<'_>, job: &Job<'_>) -> Result<Vec<u8>, Failure> {
    let [board, pairs, leaper, include_path, count_paths] =
        request.fields(["board", "pairs", "leaper", "include_path", "count_paths"])?;
    let wants = Wants {
        path: include_path.read(Json::boolean)?.unwrap_or(false),
        count: count_paths.read(Json::boolean)?.unwrap_or(false),
        max_paths: None,
    };
    let scene = Scene::read(board, leaper, &job.budget)?;
    let pairs = read_pairs(pairs.required()?, scene.notation, job)?;

    // Each answer is written as it comes, so that only its text is kept.
    let mut answerer = Answerer::new(job, &scene, wants);
    let mut response = br#"{"results":["#.to_vec();
    for (index, &ends) in pairs.iter().enumerate() {
        job.budget.spend(STEPS_PER_PAIR)?;
        let answer = answerer.answer(ends).map_err(|failure| match failure {
            Failure::Halted(halt) => Failure::HaltedOnPair(halt, index),
            other => other,
        })?;
        if index > 0 {
            response.push(b',');
        }
        serde_json::to_writer(&mut response, &answer)?;
    }
    response.extend(b"]}");
    Ok(response)
}

/// All pairs are checked before any is solved, so a bad one wastes no search.
fn read_pairs(json: Json<'_>, notation: Notation, job: &Job<'_>) -> Result<Vec<Ends>, Failure> {
    let mut pairs = Vec::new();
    json.items("an array of objects, each with a source and a destination", |pair| {
        job.budget.spend(STEPS_PER_PAIR)?;
        if pairs.len() == job.limits.batch_pairs {
            let problem =
                job.limits.exceeded(Limit::BatchPairs, "The batch", "Split it into several.");
            return Err(Failure::from(problem.at("/pairs")));
        }
        let [source, destination] = pair.fields(["source", "destination"])?;
        pairs.push(Ends::read(source, destination, notation)?);
        Ok(())
    })?;
    Ok(pairs)
}
