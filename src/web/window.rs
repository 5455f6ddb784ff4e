//! Carries one window's requests from a WebSocket to its desks, and their answers back.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{self, Sender};

use super::Desk;
use crate::engine::Engine;
use crate::search::Stop;

/// How many messages may wait in either direction.
const BACKLOG: usize = 256;

/// Where a message goes.
#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Lane {
    #[default]
    Quick,
    /// To a desk of its own, so that no edit waits for a search. It stops the search before it.
    Search,
    /// Nowhere; it only stops the search.
    Stop,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    lane: Lane,
}

/// Starts a desk on a thread. If no thread can be had, the channel closes, and so does the socket.
fn start_desk(
    engine: Engine,
    replies: Sender<String>,
    seat: Arc<OwnedSemaphorePermit>,
) -> Sender<(String, Stop)> {
    let (requests, mut waiting) = mpsc::channel::<(String, Stop)>(BACKLOG);
    let _ = std::thread::Builder::new().spawn(move || {
        let reports = replies.clone();
        // A report may come from any thread, and one that is dropped is outdated by the next.
        let mut desk = Desk::new(engine, move |report| _ = reports.try_send(report));
        while let Some((request, stop)) = waiting.blocking_recv() {
            if replies.blocking_send(desk.answer(&request, &stop)).is_err() {
                break;
            }
        }
        drop(seat);
    });
    requests
}

/// The seat is given up only when both desks have stopped.
pub async fn relay(mut socket: WebSocket, engine: Engine, seat: OwnedSemaphorePermit) {
    let (seat, (answers, mut replies)) = (Arc::new(seat), mpsc::channel(BACKLOG));
    let searches = start_desk(engine.sibling(), answers.clone(), seat.clone());
    let quick = start_desk(engine, answers, seat);
    let (mut stop, closed) = (Stop::default(), Stop::default());
    let mut pass_on = |text: String| {
        let Envelope { lane } = serde_json::from_str(&text).unwrap_or_default();
        if !matches!(lane, Lane::Quick) {
            std::mem::take(&mut stop).stop();
        }
        match lane {
            Lane::Quick => quick.try_send((text, closed.clone())).is_ok(),
            Lane::Search => searches.try_send((text, stop.clone())).is_ok(),
            Lane::Stop => true,
        }
    };
    let mut is_open = true;
    while is_open {
        is_open = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => pass_on(text.to_string()),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => true,
                _ => false,
            },
            reply = replies.recv() => match reply {
                Some(reply) => socket.send(reply.into()).await.is_ok(),
                None => false,
            },
        };
    }
    [stop, closed].iter().for_each(Stop::stop);
}
