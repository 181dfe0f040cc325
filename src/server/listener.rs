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
use super::settings::Settings;

const BACKLOG: u32 = 4096;
/// A connection's read buffer, and so the largest request head.
const BUFFER_BYTES: usize = 64 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

pub struct Listener {
    socket: TcpListener,
    connection_slots: Arc<Semaphore>,
    http: http1::Builder,
    io_timeout: Duration,
}

impl Listener {
    pub fn bind(settings: &Settings) -> io::Result<Self> {
        let address = settings.address();
        let socket = listen(address).map_err(|error| {
            io::Error::other(format!(
                "cannot listen on {address}: {error}. Set KNIGHT_HOST and PORT."
            ))
        })?;
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(settings.idle_timeout)
            .max_buf_size(BUFFER_BYTES);
        let connection_slots = Arc::new(Semaphore::new(settings.max_connections));
        Ok(Self { socket, connection_slots, http, io_timeout: settings.io_timeout })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Accepts until `stop`, and returns the connections that are still open.
    pub async fn serve(self, app: Router, stop: impl Future<Output = ()>) -> GracefulShutdown {
        let open = GracefulShutdown::new();
        let mut stop = pin!(stop);
        loop {
            let (stream, permit) = tokio::select! {
                accepted = self.accept() => accepted,
                () = &mut stop => return open,
            };
            let stream = TokioIo::new(Connection::new(stream, self.io_timeout));
            let served = open
                .watch(self.http.serve_connection(stream, TowerToHyperService::new(app.clone())));
            tokio::spawn(async move {
                if let Err(error) = served.await {
                    tracing::debug!(?error, "connection ended");
                }
                drop(permit);
            });
        }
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
