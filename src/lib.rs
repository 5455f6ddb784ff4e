//! x
mod bits;
mod files;
mod lexicon;
mod random;
