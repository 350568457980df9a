//! One file for each command.

pub mod analyse;
pub mod balance;
pub mod check;
pub mod check_bot;
pub mod compare;
pub mod convert;
pub mod exploit;
pub mod layouts;
pub mod list;
pub mod manual;
pub mod mech;
pub mod merge;
pub mod naval;
pub mod pick;
pub mod play;
pub mod replay;
pub mod report;
pub mod run;
pub mod tune;
