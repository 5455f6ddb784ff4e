//! Seeded randomness that is the same on every platform and at any thread count.

use rand::SeedableRng;

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one numbered piece of work, such as a game or a world.
pub fn stream(seed: u64, number: u64) -> Rng {
    Rng::seed_from_u64(mix(seed) ^ number)
}

/// A seed that differs each time, for deals that a person plays. It is exact as a JSON number.
pub fn fresh_seed() -> u64 {
    ahash::RandomState::new().hash_one(web_time::SystemTime::now()) >> 16
}

/// The SplitMix64 step: turns a counter into a well-spread key, also at compile time.
pub const fn mix(number: u64) -> u64 {
    let z = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}
