//! The upkeel console. The command line is the supported interface.

mod client;
mod domain;
mod model;
