//! The `cannonade` program.

fn main() {}
