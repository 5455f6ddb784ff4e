//! The web board: its page, the desk that answers the page, and the server that joins the two.
//!
//! In a browser with no server, `bindings/web` joins them instead.

mod desk;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod window;

pub use desk::Desk;
#[cfg(feature = "server")]
pub(crate) use server::{listen, serve};

pub use crate::files::{Disk, mount};
