//! A word-game engine.
#![allow(dead_code, unused_imports)]
mod bits;
mod error;
mod files;
mod games;
mod lexicon;
mod random;
mod search;
