//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { starts: vec![0], entries: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn truncate(&mut self, len: usize) {
        self.starts.truncate(len + 1);
        self.entries.truncate(self.starts[self.len()] as usize);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts (list, entry) pairs into `len` lists, keeping their order.
    pub fn grouped(len: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; len + 1];
        for (list, _) in pairs.clone() {
            starts[list as usize + 1] += 1;
        }
        for list in 0..len {
            starts[list + 1] += starts[list];
        }
        let mut entries = vec![T::default(); starts[len] as usize];
        let mut next = starts.clone();
        for (list, entry) in pairs {
            entries[next[list as usize] as usize] = entry;
            next[list as usize] += 1;
        }
        Lists { starts, entries }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
