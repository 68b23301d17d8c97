//! The faults of docs/faults.md that need a real API server. `sources` has the outages of the server itself.

mod answers;
mod network;
mod reading;
mod relay;
mod writing;
