//! Bots as Windows runs them. The other tests of bots need a Unix shell.

use crate::sandbox::{Sandbox, assert_has};

fn check(command: &str) -> String {
    let mut check = Sandbox::new().command("check-bot --start-time 2");
    let output = check
        .arg(command)
        .current_dir(std::env::temp_dir())
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_bot_is_heard_and_one_that_leaves_or_is_silent_is_named() {
    assert_has(&check("echo ready shoot"), "ok      answers the greeting");
    assert_has(&check("exit 7"), "exited with status 7");
    assert_has(&check("findstr never"), "gave no answer within 2 s");
}
