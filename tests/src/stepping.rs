//! Brute-force oracles for motion, given any test of whether an offset is blocked.

/// Walks the line one axis step at a time. Returns the last free offset and the one that blocks the next step.
pub fn stepped([dx, dy]: [i32; 2], is_blocked: impl Fn([i32; 2]) -> bool) -> Option<[[i32; 2]; 2]> {
    let mut at = [0, 0];
    while at != [dx, dy] {
        let off_line = |&[x, y]: &[i32; 2]| (x * dy - y * dx).abs();
        let mut steps = vec![[at[0] + dx.signum(), at[1]], [at[0], at[1] + dy.signum()]];
        steps.retain(|&step| step != at);
        let least = steps.iter().map(off_line).min();
        steps.retain(|step| Some(off_line(step)) == least);
        match steps.iter().find(|&&step| !is_blocked(step)) {
            Some(&step) => at = step,
            None => return Some([at, steps[0]]),
        }
    }
    None
}

/// Tries every offset within `reach`, shortest first, and then by y and x.
pub fn searched(reach: i32, is_blocked: impl Fn([i32; 2]) -> bool) -> Option<[i32; 2]> {
    let mut offsets: Vec<[i32; 2]> = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [x, y])).collect();
    offsets.retain(|[x, y]| x * x + y * y <= reach * reach);
    offsets.sort_by_key(|[x, y]| x * x + y * y);
    offsets.into_iter().find(|&offset| !is_blocked(offset))
}
