//! The accept loop. `axum::serve` sets no timer and no cap, so this uses hyper's builder.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::connection::Connection;
use super::metrics::Metrics;
use super::settings::Settings;
use crate::api::Code;

const BACKLOG: u32 = 4096;
/// The largest request head, and a connection's read buffer.
const HEAD_BYTES: usize = 64 * 1024;
/// Descriptors besides connections: the standard streams, the listener and the runtime's own.
const OTHER_DESCRIPTORS: u64 = 16;
/// After the port has closed, the time that clients who have just connected get to send their request.
const LAST_REQUESTS: Duration = Duration::from_millis(200);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub struct Listener {
    socket: TcpListener,
    connection_slots: Arc<Semaphore>,
    http: http1::Builder,
    io_timeout: Duration,
    metrics: Arc<Metrics>,
}

impl Listener {
    pub fn bind(settings: &Settings, metrics: Arc<Metrics>) -> io::Result<Self> {
        let address = settings.address();
        let socket = listen(address).map_err(|error| {
            io::Error::other(format!(
                "cannot listen on {address}: {error}. Set KNIGHT_HOST and PORT."
            ))
        })?;
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(settings.idle_timeout)
            .max_header_size(HEAD_BYTES)
            .max_buf_size(HEAD_BYTES);
        metrics.max_connections.set(settings.max_connections as u64);
        let connection_slots = Arc::new(Semaphore::new(settings.max_connections));
        Ok(Self { socket, connection_slots, http, io_timeout: settings.io_timeout, metrics })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Accepts until `stop`, and returns the connections that are still open.
    pub async fn serve(self, app: Router, stop: impl Future<Output = ()>) -> GracefulShutdown {
        let open = GracefulShutdown::new();
        let serve = |stream, permit| {
            let stream = TokioIo::new(Connection::new(stream, self.io_timeout));
            let served = open
                .watch(self.http.serve_connection(stream, TowerToHyperService::new(app.clone())));
            let metrics = Arc::clone(&self.metrics);
            metrics.open_connections.inc();
            tokio::spawn(async move {
                if let Err(error) = served.await {
                    report(&error, &metrics);
                }
                metrics.open_connections.dec();
                drop::<Option<OwnedSemaphorePermit>>(permit);
            });
        };
        let mut stop = pin!(stop);
        loop {
            tokio::select! {
                (stream, permit) = self.accept() => serve(stream, Some(permit)),
                () = &mut stop => break,
            }
        }
        for stream in close(self.socket) {
            serve(stream, None);
        }
        if open.count() > 0 {
            tokio::time::sleep(LAST_REQUESTS).await;
        }
        open
    }

    /// At the cap, or out of descriptors, clients wait in the kernel's backlog.
    async fn accept(&self) -> (TcpStream, OwnedSemaphorePermit) {
        let permit = Arc::clone(&self.connection_slots)
            .acquire_owned()
            .await
            .expect("the semaphore is never closed");
        let mut warned = false;
        loop {
            match self.socket.accept().await {
                Ok((stream, _)) => return (stream, permit),
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if !std::mem::replace(&mut warned, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart bind at once. On Windows it would let another process take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// hyper answers a head that it cannot parse by itself, so no middleware sees that request.
fn report(error: &hyper::Error, metrics: &Metrics) {
    if !error.is_parse() {
        return tracing::debug!(?error, "connection ended");
    }
    let code = if error.is_parse_too_large() { Code::HeadTooLarge } else { Code::MalformedHead };
    let status = code.status();
    metrics.record("unmatched", status, Some(code), Duration::ZERO);
    tracing::info!(route = "unmatched", status = status.as_u16(), code = code.name(), %error, "request");
}

/// Closing a port resets the connections in its backlog, whose clients may have sent a request
/// already. So this accepts them first, even past the cap.
fn close(socket: TcpListener) -> Vec<TcpStream> {
    let Ok(socket) = socket.into_std() else { return Vec::new() };
    let waiting = socket.incoming().take(BACKLOG as usize).map_while(Result::ok);
    waiting
        .filter_map(|stream| {
            stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream)).ok()
        })
        .collect()
}

/// Container runtimes start a process with a soft limit of 1,024 open files.
pub fn raise_descriptor_limit(max_connections: usize) {
    let needed = max_connections as u64 + OTHER_DESCRIPTORS;
    match rlimit::increase_nofile_limit(needed) {
        Ok(limit) if limit >= needed => {}
        Ok(limit) => tracing::warn!(
            "the hard limit of {limit} open files allows about {} connections, not the \
            {max_connections} of KNIGHT_MAX_CONNECTIONS; raise it to {needed}",
            limit.saturating_sub(OTHER_DESCRIPTORS),
        ),
        Err(error) => tracing::warn!(%error, "cannot raise the limit on open files to {needed}"),
    }
}
