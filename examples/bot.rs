//! A bot that plays a game against itself: `cargo run --release --example bot`.

use std::time::Duration;

use cazique::{Engine, Error, Limits};

fn main() -> Result<(), Error> {
    let mut engine = Engine::new();
    let mut game = engine.deal(None)?;
    let limits = Limits::movetime(Duration::from_millis(50));
    // The position holds only what the player on turn could see.
    while let Some(best) = engine.analyse(game.position(), &limits)?.best {
        let mover = game.position().mover();
        println!("player {mover}: {best} for {}", game.play(&best)?);
    }
    println!("final score: {:?}", game.position().scores());
    Ok(())
}
