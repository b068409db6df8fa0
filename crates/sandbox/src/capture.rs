//! Keeps the start and the end of output of any length, in bounded memory.

use std::collections::VecDeque;

pub struct Capture {
    half: usize,
    start: Vec<u8>,
    end: VecDeque<u8>,
    dropped: usize,
}

impl Capture {
    /// Keeps about `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { half: limit / 2, start: Vec::new(), end: VecDeque::new(), dropped: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(self.half - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(self.half);
        self.end.drain(..excess);
        self.dropped += excess;
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if self.dropped > 0 {
            self.start.extend(format!("\n[… {} bytes left out …]\n", self.dropped).bytes());
        }
        self.start.extend(self.end);
        self.start
    }

    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&self.into_bytes()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::Capture;

    fn captured(pieces: &[&str]) -> String {
        let mut capture = Capture::new(8);
        pieces.iter().for_each(|piece| capture.push(piece.as_bytes()));
        String::from_utf8(capture.into_bytes()).unwrap()
    }

    #[test]
    fn only_the_middle_is_dropped_and_only_past_the_limit() {
        assert_eq!(captured(&["abc", "defgh"]), "abcdefgh");
        assert_eq!(captured(&["abc", "defgh", "ijk"]), "abcd\n[… 3 bytes left out …]\nhijk");
    }
}
