//! A list that grows without branches: an item is always written, and counted only if wanted.

use bytemuck::Zeroable;

#[derive(Clone)]
pub struct Queue<T> {
    room: Vec<T>,
    len: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { room: Vec::new(), len: 0 }
    }
}

impl<T: Copy + Zeroable> Queue<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Moves up to `most` of the last items to `taken`, in place of its own.
    #[inline(always)]
    pub fn take_last(&mut self, most: usize, taken: &mut Vec<T>) {
        let kept = self.len.saturating_sub(most);
        self.room[kept..self.len].clone_into(taken);
        self.len = kept;
    }

    /// Makes room for so many more offers.
    #[inline(always)]
    pub fn opened(&mut self, most: usize) -> Opened<'_, T> {
        if self.room.len() < self.len + most {
            self.room.resize(2 * (self.len + most), T::zeroed());
        }
        Opened { room: &mut self.room, len: self.len, owner: &mut self.len }
    }

    /// Adds the items that come with `true`, out of at most `most`.
    #[inline(always)]
    pub fn extend(&mut self, most: usize, items: impl Iterator<Item = (T, bool)>) {
        let mut opened = self.opened(most);
        for (item, is_wanted) in items {
            opened.offer(item, is_wanted);
        }
    }
}

/// A queue that takes offers. Its length is a copy, so that it can stay in a register.
pub struct Opened<'q, T> {
    room: &'q mut [T],
    len: usize,
    owner: &'q mut usize,
}

impl<T: Copy> Opened<'_, T> {
    #[inline(always)]
    pub fn offer(&mut self, item: T, is_wanted: bool) {
        *self.offer_in_place(is_wanted) = item;
    }

    /// The same for an item that is yet to be written.
    #[inline(always)]
    pub fn offer_in_place(&mut self, is_wanted: bool) -> &mut T {
        let item = &mut self.room[self.len];
        self.len += usize::from(is_wanted);
        item
    }

    /// Adds the first `count` of some items. There must be room for them all.
    #[inline(always)]
    pub fn offer_first<const N: usize>(&mut self, items: [T; N], count: usize) {
        self.room[self.len..][..N].copy_from_slice(&items);
        self.len += count.min(N);
    }
}

impl<T> Drop for Opened<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.owner = self.len;
    }
}
