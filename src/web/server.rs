//! The server of the web board. It has the page's files, and a WebSocket for the page's requests.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{CloseFrame, Message, close_code};
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

use super::window;
use crate::engine::Engine;
use crate::protocol::MAX_LINE;

const USUAL_PORT: u16 = 8787;
const MOST_CONNECTIONS: usize = 8;
/// The page loads only its own files, and no other page may frame it.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

const FILES: &[(&str, &str)] = &[
    ("index.html", include_str!("page/static/index.html")),
    ("icon.svg", include_str!("page/static/icon.svg")),
    ("link.js", include_str!("page/static/link.js")),
    ("page.css", include_str!("page/dist/page.css")),
    ("page.js", include_str!("page/dist/page.js")),
];

struct Site {
    /// Each connection gets a sibling of this engine.
    engine: Engine,
    port: u16,
    seats: Arc<Semaphore>,
}

/// Listens on loopback. With no port given it takes the usual one, or else any that is free.
pub fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

pub fn serve(listener: TcpListener, mut engine: Engine) -> io::Result<()> {
    engine.confine();
    // The windows may want another list, or this one with bans, and they share what they load.
    engine.unload();
    let site = Arc::new(Site {
        engine,
        port: listener.local_addr()?.port(),
        seats: Semaphore::new(MOST_CONNECTIONS).into(),
    });
    let routes = Router::new().route("/desk", get(open_window)).fallback(get(file));
    let routes = routes.layer(middleware::from_fn_with_state(site.clone(), guard)).with_state(site);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| _ = stream.set_nodelay(true),
        );
        axum::serve(listener, routes).await
    })
}

fn text_of(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Another site can make a browser send requests here, but not with our name as their host and origin.
async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let is_ours = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(site.port)
    };
    let is_from_here = match text_of(request.headers(), header::ORIGIN) {
        Some(origin) => origin.strip_prefix("http://").is_some_and(is_ours),
        None => request.uri().path() != "/desk",
    };
    if !is_from_here || !text_of(request.headers(), header::HOST).is_some_and(is_ours) {
        return (StatusCode::FORBIDDEN, "Only Cazique's own page may use this server.")
            .into_response();
    }
    next.run(request).await
}

async fn file(uri: Uri) -> Response {
    let wanted =
        uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((name, text)) = FILES.iter().find(|file| file.0 == wanted) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, *text).into_response()
}

/// A page cannot read the status of a refused handshake, so it is told in a closing frame.
async fn open_window(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    let (seat, engine) = (site.seats.clone().try_acquire_owned(), site.engine.sibling());
    upgrade.max_message_size(MAX_LINE).max_frame_size(MAX_LINE).on_upgrade(
        async move |mut socket| match seat {
            Ok(seat) => window::relay(socket, engine, seat).await,
            Err(_) => {
                let reason = MOST_CONNECTIONS.to_string().into();
                let frame = CloseFrame { code: close_code::AGAIN, reason };
                let _ = socket.send(Message::Close(Some(frame))).await;
            }
        },
    )
}
