//! The upkeel console. The command line is the supported interface.
