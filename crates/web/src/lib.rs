//! The HTTP server of `munjigi ui`. Internal: not a stable interface.
