//! `prune`.
