mod chain;
mod field_reports;
mod lab;
mod validate;
