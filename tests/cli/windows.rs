//! Bots as Windows runs them. The other tests of bots need a Unix shell.

use crate::sandbox::{PROGRAM, Sandbox, assert_has};

#[test]
fn a_bot_is_heard_and_one_that_leaves_or_is_silent_is_named() {
    let sandbox = Sandbox::new();
    let silent = format!("\"{PROGRAM}\" naval --games 100000M --threads 1 --quiet");
    for (bot, words) in [
        ("echo ready shoot", "ok      answers the greeting"),
        ("exit 7", "exited with status 7"),
        (&silent, "gave no answer within 2 s"),
    ] {
        let mut check = sandbox.command("check-bot --start-time 2");
        let output = check.arg(bot).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stdout), words);
    }
}
