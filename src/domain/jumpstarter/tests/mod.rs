mod chain;
mod field_reports;
mod lab;
mod login_route;
mod probes;
mod validate;
