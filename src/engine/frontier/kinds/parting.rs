//! One step of a graph that is cut into components, after Kawahara, Horiyama, Hotta and Minato (2017).
//!
//! A slot holds the name of the least slot of its part. Under that name the key notes the part's size, its groups, and its
//! *foes*: the parts from which a cut has severed it, and which it must never join. A part that is full is closed at once,
//! and its slots hold 0. That, and forgetting the foes that are too large to join anyway, makes most states merge.

use super::region::relabel;
use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Border, Load, Merges, Note, Parts, Slot, Vertex};

struct State<'a, const K: usize> {
    key: Key<K>,
    border: &'a Border,
    parts: &'a Parts,
}

/// The key is passed by value, so that the caller's can stay in registers.
#[inline(never)]
pub fn extended<const K: usize>(border: &Border, key: Key<K>, joins: &[[Slot; 2]]) -> Option<Key<K>> {
    let parts = border.parts.as_ref().expect("its coding has them");
    let mut state = State { key, border, parts };
    for &(slot, load) in &parts.entering {
        state.key.set(slot.field, slot.name);
        state.set_load(slot.name, load);
    }
    for [a, b] in joins {
        state.join(state.key.get(a.field), state.key.get(b.field))?;
    }
    state.sever(joins.len())?;
    for vertex in &border.leaving {
        state.leave(vertex.slot)?;
    }
    if let Some(sizes) = &parts.sizes {
        state.forget_the_full(*sizes.end())?;
    }
    parts.merges.as_ref().is_none_or(|merges| state.may_be_few_enough(merges)).then_some(state.key)
}

impl<const K: usize> State<'_, K> {
    #[inline(always)]
    fn note(&self, part: u64) -> Note {
        self.parts.notes[part as usize - 1]
    }

    #[inline(always)]
    fn load(&self, part: u64) -> Load {
        let Note { size, groups, .. } = self.note(part);
        Load { size: self.key.get(size) as u32, groups: self.key.get(groups) as u32 }
    }

    #[inline(always)]
    fn set_load(&mut self, part: u64, load: Load) {
        let Note { size, groups, .. } = self.note(part);
        self.key.set(size, (load.size & size.mask).into());
        self.key.set(groups, load.groups.into());
    }

    /// A bit for each part that is open.
    #[inline(always)]
    fn open(&self) -> u64 {
        let mut open = 0;
        for Vertex { slot, .. } in &self.border.live {
            open |= u64::from(self.key.get(slot.field) == slot.name) << (slot.name - 1);
        }
        open
    }

    /// A bit for each slot of a part.
    #[inline(always)]
    fn members(&self, part: u64) -> u64 {
        let mut members = 0;
        for Vertex { slot, .. } in &self.border.live {
            members |= u64::from(self.key.get(slot.field) == part) << (slot.name - 1);
        }
        members
    }

    #[inline(always)]
    fn lesser_foes(&self, part: u64) -> u64 {
        self.key.get(self.note(part).foes)
    }

    #[inline(always)]
    fn make_foes(&mut self, a: u64, b: u64) {
        self.key.set(self.note(a.max(b)).foes, self.lesser_foes(a.max(b)) | bit(a.min(b)));
    }

    /// Clears all that is noted of a part, and returns its foes.
    #[inline(always)]
    fn erase(&mut self, part: u64) -> u64 {
        let mut foes = self.lesser_foes(part);
        self.key.set(self.note(part).foes, 0);
        self.set_load(part, Load::default());
        for (other, note) in (part + 1..).zip(&self.parts.notes[part as usize..]) {
            let lesser = self.key.get(note.foes);
            if lesser & bit(part) != 0 {
                self.key.set(note.foes, lesser ^ bit(part));
                foes |= bit(other);
            }
        }
        foes
    }

    /// Gives the slots and the foes of one part to another name.
    #[inline(always)]
    fn rename(&mut self, old: u64, new: u64, load: Load) {
        for foe in names(self.erase(old)) {
            self.make_foes(foe, new);
        }
        self.set_load(new, load);
        relabel(self.border, &mut self.key, old, new);
    }

    #[inline(always)]
    fn join(&mut self, a: u64, b: u64) -> Option<()> {
        let [low, high] = [a.min(b), a.max(b)];
        if low == 0 || self.lesser_foes(high) & bit(low) != 0 {
            return None;
        } else if low == high {
            return Some(());
        }
        let one = self.load(low);
        let other = self.load(high);
        let load = Load { size: one.size + other.size, groups: one.groups | other.groups };
        let is_too_large = self.parts.sizes.as_ref().is_some_and(|sizes| load.size > *sizes.end());
        if is_too_large || one.groups & other.groups & self.parts.apart != 0 {
            return None;
        }
        if let Some(Merges { field, most, .. }) = self.parts.merges {
            let merges = Some(self.key.get(field) + 1).filter(|&merges| merges <= most.into())?;
            self.key.set(field, merges);
        }
        self.rename(high, low, load);
        Some(())
    }

    /// Each bond of the step that is not among so many joins must run between two parts, which become foes.
    #[inline(always)]
    fn sever(&mut self, joins: usize) -> Option<()> {
        let mut within = 0;
        for [a, b] in &self.parts.bonds {
            match [self.key.get(a.field), self.key.get(b.field)] {
                [0, _] | [_, 0] => {}
                [a, b] if a == b => within += 1,
                [a, b] => self.make_foes(a, b),
            }
        }
        (within == joins).then_some(())
    }

    #[inline(always)]
    fn leave(&mut self, slot: Slot) -> Option<()> {
        let part = self.key.get(slot.field);
        self.key.set(slot.field, 0);
        if part != slot.name {
            return Some(());
        }
        match names(self.members(part)).next() {
            Some(heir) => self.rename(part, heir, self.load(part)),
            None => self.close(part)?,
        }
        Some(())
    }

    /// For a part that can get no more vertices.
    #[inline(always)]
    fn close(&mut self, part: u64) -> Option<()> {
        let Load { size, groups } = self.load(part);
        self.erase(part);
        let together = groups & !self.parts.apart;
        let is_split = |other: &Note| self.key.get(other.groups) as u32 & together != 0;
        let lacks_members =
            together != 0 && (together & self.parts.unfinished != 0 || self.parts.notes.iter().any(is_split));
        let is_too_small = self.parts.sizes.as_ref().is_some_and(|sizes| size < *sizes.start());
        (!lacks_members && !is_too_small).then_some(())
    }

    #[inline(always)]
    fn forget_the_full(&mut self, most: u32) -> Option<()> {
        // Two parts that no open bond joins could meet only through another vertex.
        let between = u32::from(self.parts.pending == 0);
        for part in names(self.open()) {
            let size = self.load(part).size;
            if size == most && self.members(part) & self.parts.pending == 0 {
                self.close(part)?;
                relabel(self.border, &mut self.key, part, 0);
                continue;
            }
            let mut foes = self.lesser_foes(part);
            for foe in names(foes) {
                if size + between + self.load(foe).size > most {
                    foes ^= bit(foe);
                }
            }
            self.key.set(self.note(part).foes, foes);
        }
        Some(())
    }

    /// Beside the parts that are closed, there will be as many as the open ones have foes of one another.
    #[inline(always)]
    fn may_be_few_enough(&self, merges: &Merges) -> bool {
        let Some(most_parts) = merges.most_parts else { return true };
        let open = self.open();
        let closed = merges.entered - self.key.get(merges.field) as u32 - open.count_ones();
        let is_in_a_triangle = |part: u64| {
            names(self.lesser_foes(part)).any(|foe| self.lesser_foes(foe) & self.lesser_foes(part) != 0)
        };
        match most_parts.checked_sub(closed) {
            None => false,
            Some(0) => open == 0 && merges.is_all,
            Some(1) => names(open).all(|part| self.lesser_foes(part) == 0),
            Some(2) => !names(open).any(is_in_a_triangle),
            Some(_) => true,
        }
    }
}

#[inline(always)]
fn bit(name: u64) -> u64 {
    1 << (name - 1)
}

/// The names that these bits stand for, the least first.
#[inline(always)]
fn names(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let least = (bits != 0).then(|| u64::from(bits.trailing_zeros()) + 1);
        bits &= bits.wrapping_sub(1);
        least
    })
}
