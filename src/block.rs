//! Memory for the large tables.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed array, on huge pages where the system has them.
///
/// The indexes are probed at random, and on small pages most probes would also miss the TLB.
pub struct Block<T> {
    memory: MmapMut,
    bytes: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Block<T> {
    pub fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        let mapped = if bytes < HUGE_PAGE / 8 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let Ok(memory) = MmapMut::map_anon(mapped.max(1)) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>())
        };
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, bytes, items: PhantomData }
    }

    pub fn from_slice(items: &[T]) -> Self {
        let mut block = Self::zeroed(items.len());
        block.copy_from_slice(items);
        block
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory[..self.bytes])
    }
}
