//! One lasting copy of each design that plays.
//!
//! A unit in play refers to its design by a plain reference, so that a game's state owns all that
//! it needs and is still copied without counting references. Equal designs share one copy, so the
//! memory grows only with the number of different designs, by a few kilobytes each.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::Design;
use crate::mech::rules::RuleSet;

impl Design {
    /// An equal design, as it plays under these rules, that lasts as long as the program.
    pub(crate) fn interned(&self, set: RuleSet) -> &'static Design {
        static BY_NAME: Mutex<BTreeMap<&str, Vec<&Design>>> = Mutex::new(BTreeMap::new());
        let mut by_name = BY_NAME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut namesakes = by_name.get(self.name()).into_iter().flatten().copied();
        let is_same = |&known: &&Design| known.set == set && known == self;
        namesakes.find(is_same).unwrap_or_else(|| {
            let design: &'static Design = Box::leak(Box::new(self.clone().under(set)));
            by_name.entry(design.name()).or_default().push(design);
            design
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mech::tests::rig;

    #[test]
    fn equal_designs_share_a_copy_and_namesakes_do_not() {
        let interned = |equipment| rig(50, 4, equipment).interned(RuleSet::STANDARD);
        assert!(std::ptr::eq(interned("RT: PPC"), interned("RT: PPC")));
        assert_eq!(interned("RT: Flamer").mounts[0].weapon.name, "Flamer");
    }
}
