//! Every setting, as a flag and as an environment variable.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::{Arg, Parser};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;

use super::cors::Origins;
use super::log::LogFormat;
use crate::api::PoolSettings;
use crate::query::Limits;

const MAX_WORKERS: usize = 4096;
/// Paths, pairs and maps are allocated whole, so their limits have a limit.
const MAX_ITEMS: usize = 100_000_000;
const DEADLINE: Duration = Duration::from_secs(10);
const WEEK_MS: usize = 7 * 24 * 3600 * 1000;

const NETWORK: &str = "Network";
const LIMITS: &str = "Limits (a SIZE is in bytes, or such as 512KiB, 16MiB or 1GiB)";
const TIMES: &str = "Times";
const LOGS: &str = "Logs";

#[derive(Debug, Parser)]
pub struct Settings {
    /// IP address to listen on
    #[arg(long, env = "KNIGHT_HOST", global = true, default_value = "127.0.0.1", value_parser = host)]
    #[arg(help_heading = NETWORK)]
    host: IpAddr,
    /// Port to listen on; 0 picks a free one
    #[arg(long, env = "PORT", global = true, default_value_t = 8080)]
    #[arg(help_heading = NETWORK)]
    port: u16,

    /// Large searches at once [default: the CPUs available]
    #[arg(long, env = "KNIGHT_WORKERS", value_parser = within(1..=MAX_WORKERS))]
    #[arg(help_heading = LIMITS, value_name = "N")]
    workers: Option<usize>,
    /// Size of one request body
    #[arg(long, env = "KNIGHT_MAX_BODY_BYTES", global = true, default_value = "16MiB", value_parser = bytes)]
    #[arg(help_heading = LIMITS, value_name = "SIZE")]
    max_body_bytes: usize,
    /// Memory of all large bodies and answers in transit
    #[arg(long, env = "KNIGHT_MAX_TRANSIT_BYTES", default_value = "128MiB", value_parser = bytes)]
    #[arg(help_heading = LIMITS, value_name = "SIZE")]
    max_transit_bytes: usize,
    /// Memory of one search, its board included
    #[arg(long, env = "KNIGHT_MAX_SEARCH_BYTES", global = true, default_value = "64MiB", value_parser = bytes)]
    #[arg(help_heading = LIMITS, value_name = "SIZE")]
    max_search_bytes: usize,
    /// Running totals that one request may write to count paths
    #[arg(long, env = "KNIGHT_MAX_COUNT_BYTES", global = true, default_value = "1GiB", value_parser = bytes)]
    #[arg(help_heading = LIMITS, value_name = "SIZE")]
    max_count_bytes: usize,
    /// Moves of all the paths in one response
    #[arg(long, env = "KNIGHT_MAX_PATH_MOVES", global = true, default_value_t = 100_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_path_moves: usize,
    /// Pairs in one batch, and squares in one list
    #[arg(long, env = "KNIGHT_MAX_BATCH_PAIRS", global = true, default_value_t = 100_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_batch_pairs: usize,
    /// Squares in one map
    #[arg(long, env = "KNIGHT_MAX_MAP_SQUARES", global = true, default_value_t = 1_000_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_map_squares: usize,
    /// Sources times destinations in one table
    #[arg(long, env = "KNIGHT_MAX_TABLE_CELLS", global = true, default_value_t = 1_000_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_table_cells: usize,
    /// Width times height of a board for a tour
    #[arg(long, env = "KNIGHT_MAX_TOUR_SQUARES", global = true, default_value_t = 250_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_tour_squares: usize,
    /// Steps of the search for a tour, or for a trip's order
    #[arg(long, env = "KNIGHT_MAX_BRANCH_STEPS", global = true, default_value_t = 400_000_000, value_parser = within(1..=usize::MAX))]
    #[arg(help_heading = LIMITS, value_name = "N")]
    max_branch_steps: usize,
    /// Open connections; more wait to be accepted
    #[arg(long, env = "KNIGHT_MAX_CONNECTIONS", default_value_t = 10_000, value_parser = items)]
    #[arg(help_heading = LIMITS, value_name = "N")]
    pub max_connections: usize,

    /// Time to wait for a worker and solve [default: 10000; none for ask]
    #[arg(long = "deadline-ms", env = "KNIGHT_DEADLINE_MS", global = true, value_parser = timeout)]
    #[arg(help_heading = TIMES, value_name = "MS")]
    pub deadline: Option<Duration>,
    /// Time to send a whole body, or take a whole response
    #[arg(long = "io-timeout-ms", env = "KNIGHT_IO_TIMEOUT_MS", default_value = "30000", value_parser = timeout)]
    #[arg(help_heading = TIMES, value_name = "MS")]
    pub io_timeout: Duration,
    /// Time to wait for a request's head, keep-alive included
    #[arg(long = "idle-timeout-ms", env = "KNIGHT_IDLE_TIMEOUT_MS", default_value = "620000", value_parser = timeout)]
    #[arg(help_heading = TIMES, value_name = "MS")]
    pub idle_timeout: Duration,
    /// Time to keep serving after SIGTERM, with /ready at 503
    #[arg(long = "drain-delay-ms", env = "KNIGHT_DRAIN_DELAY_MS", default_value = "0", value_parser = delay)]
    #[arg(help_heading = TIMES, value_name = "MS")]
    pub drain_delay: Duration,
    /// Time that work in flight then has to finish
    #[arg(long = "shutdown-timeout-ms", env = "KNIGHT_SHUTDOWN_TIMEOUT_MS", default_value = "8000", value_parser = delay)]
    #[arg(help_heading = TIMES, value_name = "MS")]
    pub shutdown_timeout: Duration,

    /// Origins whose pages may call, comma-separated, or *
    #[arg(long, env = "KNIGHT_CORS_ORIGINS", default_value = "", hide_default_value = true)]
    #[arg(help_heading = NETWORK)]
    pub cors_origins: Origins,
    /// [default: text on a terminal, else json]
    #[arg(long, env = "KNIGHT_LOG_FORMAT")]
    #[arg(help_heading = LOGS)]
    pub log_format: Option<LogFormat>,
    /// A level, or comma-separated target=level pairs
    #[arg(long, env = "RUST_LOG", default_value = "info", value_parser = log_filter)]
    #[arg(help_heading = LOGS)]
    pub log_filter: Targets,
}

impl Settings {
    pub fn address(&self) -> SocketAddr {
        SocketAddr::new(self.host, self.port)
    }

    pub fn pool(&self) -> PoolSettings {
        PoolSettings {
            workers: self.workers.unwrap_or_else(cpus),
            body_bytes: self.max_body_bytes,
            transit_bytes: self.max_transit_bytes,
            limits: Limits {
                search_bytes: self.max_search_bytes,
                count_bytes: self.max_count_bytes,
                path_moves: self.max_path_moves,
                batch_pairs: self.max_batch_pairs,
                map_squares: self.max_map_squares,
                table_cells: self.max_table_cells,
                tour_squares: self.max_tour_squares,
                branch_steps: self.max_branch_steps,
                release_memory: || mimalloc::collect(true),
            },
            deadline: self.deadline.unwrap_or(DEADLINE),
            io_timeout: self.io_timeout,
        }
    }
}

/// Whether a setting matters only to a server that listens.
pub fn is_for_a_server(setting: &Arg) -> bool {
    !setting.is_global_set() || setting.get_help_heading() == Some(NETWORK)
}

pub fn cpus() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "expected an IP address, such as 127.0.0.1, 0.0.0.0 or ::")
}

fn within(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("expected a number from {} to {}, in digits only", range.start(), range.end())
        })
    }
}

fn bytes(text: &str) -> Result<usize, String> {
    let in_unit = |(unit, size)| Some((text.strip_suffix(unit)?.trim_end(), size));
    let units = [("KiB", 1 << 10), ("MiB", 1 << 20), ("GiB", 1 << 30)];
    let (digits, size) = units.into_iter().find_map(in_unit).unwrap_or((text, 1));
    let number = within(1..=usize::MAX / 2 / size)(digits);
    Ok(size
        * number.map_err(
            |_| "expected 1 or more bytes, or a whole number of KiB, MiB or GiB, such as 16MiB",
        )?)
}

fn items(text: &str) -> Result<usize, String> {
    within(1..=MAX_ITEMS)(text)
}

fn timeout(text: &str) -> Result<Duration, String> {
    within(1..=WEEK_MS)(text).map(|ms| Duration::from_millis(ms as u64))
}

fn delay(text: &str) -> Result<Duration, String> {
    within(0..=WEEK_MS)(text).map(|ms| Duration::from_millis(ms as u64))
}

fn log_filter(text: &str) -> Result<Targets, String> {
    let text = if text.is_empty() { "info" } else { text };
    // A misspelt level would be taken for a target's name, and silence the log.
    let is_misspelt = |part: &&str| {
        !part.contains('=')
            && !part.starts_with("knight_service")
            && part.parse::<LevelFilter>().is_err()
    };
    match text.split(',').find(is_misspelt) {
        Some(word) => Err(format!("`{word}` is not one of: off, error, warn, info, debug, trace")),
        None => text.parse().map_err(|error| format!("{error}")),
    }
}
