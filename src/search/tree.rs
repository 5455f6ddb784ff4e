//! What the searches for two players ask of any game.

/// A game whose moves can be made and taken back.
pub trait Tree: Clone + Send {
    type Move: Copy + PartialEq + Send + Sync;

    fn play(&mut self, choice: Self::Move);
    fn undo(&mut self);
    fn is_over(&self) -> bool;
}
