//! Carries lines between a WebSocket and an engine on its own thread.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::engine::Engine;

/// How many messages may wait in either direction.
pub const BACKLOG: usize = 256;

/// The page's messages as a stream. Its last word is `quit`, so a closed tab stops its search.
struct Input {
    messages: Receiver<String>,
    unread: VecDeque<u8>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread
                .extend((self.messages.blocking_recv().unwrap_or("quit".into()) + "\n").bytes());
        }
        self.unread.read(buffer)
    }
}

/// Makes a message of each line.
struct Output {
    lines: Sender<String>,
    unfinished: Vec<u8>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished.extend(part);
            if self.unfinished.pop_if(|byte| *byte == b'\n').is_some() {
                let line = String::from_utf8_lossy(&std::mem::take(&mut self.unfinished)).into();
                self.lines.blocking_send(line).map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The seat is given up only when the engine has stopped.
pub async fn relay(mut socket: WebSocket, mut engine: Engine, seat: OwnedSemaphorePermit) {
    let (commands, messages) = mpsc::channel(BACKLOG);
    let (lines, mut replies) = mpsc::channel::<String>(BACKLOG);
    let input = Input { messages, unread: VecDeque::new() };
    let output = Output { lines, unfinished: Vec::new() };
    // If no thread can be had, the channels close, and so does the socket.
    let _ = std::thread::Builder::new()
        .spawn(move || (engine.serve(BufReader::new(input), output), drop(seat)));
    loop {
        let is_open = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => commands.try_send(text.to_string()).is_ok(),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => true,
                _ => false,
            },
            reply = replies.recv() => match reply {
                Some(line) => socket.send(line.into()).await.is_ok(),
                None => false,
            },
        };
        if !is_open {
            return;
        }
    }
}
