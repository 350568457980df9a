//! Finds the reference material that some tests read. It is other people's data, so it lives in
//! a folder `shared` beside the checkout.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The path of a file or folder of the reference material, or `None`, with a notice, if there is
/// no such material. With `CANNONADE_REQUIRE_SHARED` set, its absence fails the test.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if root.is_dir() {
        return Some(root.join(relative));
    }
    assert!(
        std::env::var_os("CANNONADE_REQUIRE_SHARED").is_none(),
        "../shared is required, but absent"
    );
    report_skip("../shared is absent");
    None
}

/// Says that the running test passes without having tested anything.
pub fn report_skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    // Not `eprintln!`: the test harness hides that when a test passes.
    let _ = writeln!(std::io::stderr(), "skipped {test}: {reason}");
}
