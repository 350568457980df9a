//! The heat scale.

/// What heat adds to a mech's own fire.
#[inline]
pub(crate) const fn heat_penalty(heat: u16) -> i8 {
    (heat >= 8) as i8 + (heat >= 13) as i8 + (heat >= 17) as i8 + (heat >= 24) as i8
}

/// The roll that avoids a shutdown, if one threatens. At 30 none does.
pub(crate) fn shutdown_number(heat: u16) -> Option<i8> {
    match heat {
        ..14 => None,
        14..30 => Some(4 + 2 * ((heat - 14) / 4) as i8),
        30.. => Some(13),
    }
}

/// The roll that avoids an ammunition explosion, if one threatens.
pub(crate) fn explosion_number(heat: u16) -> Option<i8> {
    match heat {
        ..19 => None,
        19..23 => Some(4),
        23..28 => Some(6),
        28.. => Some(8),
    }
}

/// The further roll that inferno rounds call for.
pub(crate) fn inferno_number(heat: u16) -> Option<i8> {
    let steps = [10, 14, 19, 23, 28]
        .iter()
        .filter(|&&level| heat >= level)
        .count() as i8;
    (steps > 0).then_some(2 + 2 * steps)
}
