//! What a user can ask for.

pub mod abilities;
pub mod action;
pub mod request;
