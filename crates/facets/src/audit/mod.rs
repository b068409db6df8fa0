//! What is stale in a folder of instructions.
