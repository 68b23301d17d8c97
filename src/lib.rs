//! The upkeel console. The command line is the supported interface.

mod client;
mod demo;
mod domain;
mod model;
