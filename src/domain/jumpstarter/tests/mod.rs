mod chain;
mod field_reports;
mod lab;
mod probes;
mod validate;
