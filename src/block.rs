//! Memory for the large tables.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// A zeroed array, on huge pages where the system has them.
///
/// The indexes are probed at random, and on small pages most probes would also miss the TLB.
pub struct Block<T> {
    memory: pages::Memory,
    bytes: usize,
    items: PhantomData<T>,
}

#[cfg(any(unix, windows))]
mod pages {
    const HUGE_PAGE: usize = 2 << 20;

    pub type Memory = memmap2::MmapMut;

    pub fn zeroed(bytes: usize) -> Memory {
        let mapped = if bytes < HUGE_PAGE / 8 { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let Ok(memory) = Memory::map_anon(mapped.max(1)) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>())
        };
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        memory
    }
}

/// A browser maps no memory, so there it comes from the heap.
#[cfg(not(any(unix, windows)))]
mod pages {
    /// Aligned for any item of a table.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C, align(64))]
    pub struct CacheLine([u8; 64]);

    pub type Memory = Vec<CacheLine>;

    pub fn zeroed(bytes: usize) -> Memory {
        bytemuck::zeroed_vec(bytes.div_ceil(size_of::<CacheLine>()))
    }
}

impl<T: Pod> Block<T> {
    pub fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        Self { memory: pages::zeroed(bytes), bytes, items: PhantomData }
    }

    pub fn from_slice(items: &[T]) -> Self {
        Self::joined(items, &[])
    }

    /// Adds items at the end, without a copy if the last page has room for them.
    pub fn extend(&mut self, more: &[T]) {
        let (len, bytes) = (self.len(), self.bytes + size_of_val(more));
        if bytes <= size_of_val(&self.memory[..]) {
            self.bytes = bytes;
            self[len..].copy_from_slice(more);
        } else {
            *self = Self::joined(self, more);
        }
    }

    fn joined(first: &[T], second: &[T]) -> Self {
        let mut block = Self::zeroed(first.len() + second.len());
        block[..first.len()].copy_from_slice(first);
        block[first.len()..].copy_from_slice(second);
        block
    }
}

impl<T: Pod> Clone for Block<T> {
    fn clone(&self) -> Self {
        Self::from_slice(self)
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::cast_slice::<_, u8>(&self.memory)[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut self.memory);
        bytemuck::cast_slice_mut(&mut bytes[..self.bytes])
    }
}
