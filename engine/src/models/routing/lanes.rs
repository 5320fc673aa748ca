use crate::fields::Arena;

/// For each cell, how many cells wide the floor is there: the lesser of its runs along the two axes.
pub(super) fn lane_widths(arena: &Arena) -> Vec<u8> {
    let open = arena.cells();
    let mut widths = vec![u8::MAX; open.len()];
    for stride in [1, arena.width] {
        for first in (stride..open.len()).filter(|&cell| open[cell] && !open[cell - stride]) {
            let run = || (first..).step_by(stride).take_while(|&cell| open[cell]);
            let length = u8::try_from(run().count()).unwrap_or(u8::MAX);
            run().for_each(|cell| widths[cell] = widths[cell].min(length));
        }
    }
    widths
}
