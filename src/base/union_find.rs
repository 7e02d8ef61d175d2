//! Union-find.

/// A partition of 0..n in which each class is known by its least member.
#[derive(Clone, Default)]
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(len: usize) -> Self {
        UnionFind((0..len as u32).collect())
    }

    /// Adds a member by itself, and returns it.
    pub fn push(&mut self) -> u32 {
        let member = self.0.len() as u32;
        self.0.push(member);
        member
    }

    #[inline]
    pub fn least(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Returns whether the two were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.least(a);
        let b = self.least(b);
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Numbers the classes in the order of their least members: each member's number, and how many there are.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut numbers: Vec<u32> = Vec::with_capacity(self.0.len());
        let mut count = 0;
        for member in 0..self.0.len() as u32 {
            let least = self.least(member);
            numbers.push(if least == member { count } else { numbers[least as usize] });
            count += u32::from(least == member);
        }
        (numbers, count as usize)
    }
}
