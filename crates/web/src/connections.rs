//! Accepting connections, with a bound on their number and on how long each may take.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const MOST_CONNECTIONS: usize = 96;
/// So many more are kept for long enough to be told why they are refused. With these the process
/// stays under the 256 descriptors that macOS gives it.
const MOST_REFUSED: usize = 48;
const MOST_THREADS: usize = 16;
const LONGEST_HEAD: usize = 32 << 10;
const TIME_FOR_HEAD: Duration = Duration::from_secs(10);
/// After this a connection takes no further request, and after `TIME_TO_FINISH` more it is cut.
/// That frees it from a client that has stopped reading. A page opens its event stream again.
const LIFETIME: Duration = Duration::from_mins(8);
const TIME_TO_FINISH: Duration = Duration::from_mins(2);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// Marks the requests of a connection that is one too many.
#[derive(Clone, Copy)]
pub(crate) struct Surplus;

pub(crate) fn serve(listeners: Vec<std::net::TcpListener>, app: Router) -> io::Result<Infallible> {
    let mut builder = runtime::Builder::new_current_thread();
    // The allocator gives a thread's memory back only when the thread ends.
    builder.thread_keep_alive(Duration::from_secs(1));
    builder.enable_all().max_blocking_threads(MOST_THREADS).build()?.block_on(async {
        let places = [MOST_CONNECTIONS, MOST_REFUSED].map(|most| Arc::new(Semaphore::new(most)));
        for listener in listeners {
            listener.set_nonblocking(true)?;
            tokio::spawn(accept(TcpListener::from_std(listener)?, app.clone(), places.clone()));
        }
        std::future::pending().await
    })
}

async fn accept(listener: TcpListener, app: Router, [served, refused]: [Arc<Semaphore>; 2]) {
    let refusing = app.clone().layer(Extension(Surplus));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process is out of descriptors, or the client has gone already.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let (place, app, is_surplus) = match Arc::clone(&served).try_acquire_owned() {
            Ok(place) => (place, app.clone(), false),
            Err(_) => match Arc::clone(&refused).try_acquire_owned() {
                Ok(place) => (place, refusing.clone(), true),
                Err(_) => continue,
            },
        };
        tokio::spawn(async move {
            converse(stream, app, is_surplus).await;
            drop(place);
        });
    }
}

async fn converse(mut stream: TcpStream, app: Router, is_surplus: bool) {
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(LONGEST_HEAD).keep_alive(!is_surplus);
    http.header_read_timeout(if is_surplus { TIME_TO_CLOSE } else { TIME_FOR_HEAD });
    {
        let service = TowerToHyperService::new(app);
        let mut connection = pin!(http.serve_connection(TokioIo::new(&mut stream), service));
        if timeout(LIFETIME, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(TIME_TO_FINISH, connection).await;
        }
    }
    // Closing on unread bytes resets the connection, and the client would lose the refusal.
    let _ = stream.shutdown().await;
    let _ = timeout(TIME_TO_CLOSE, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
