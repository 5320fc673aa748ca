//! What keeps a crowd from pressing one of its own through a frozen unit, or through another group.
//!
//! Separation only undoes overlaps, and enough pressure outdoes it. So between two units there
//! is a line that neither may cross in a substep. It depends only on where they began. One group on its
//! own needs none, as all of it gives way in the same order.

use glam::Vec2;

use super::discs::USUAL_MOST;
use super::passing::OPPOSED;
use super::{FixedSum, SortedDiscs, Tuning, Urgency, positive_part};
use crate::maze::Steering;

/// The shares of the distance at which two units touch, from which they slide round each other and
/// at which they stop, whatever pushes them.
const BETWEEN_GROUPS: [f32; 2] = [0.98, 0.95];
/// The same within a group, whose units shoulder past each other.
const WITHIN_A_GROUP: [f32; 2] = [0.88, 0.83];
/// One that must make all the way keeps this many cells from the other.
const ROOM_MADE: f32 = 0.1;

#[derive(Clone, Copy)]
struct Barrier {
    /// The direction of the other unit.
    normal: Vec2,
    /// How far the unit can go that way before it slides, and before it stops.
    slides_after: f32,
    stops_after: f32,
    /// The index of the same unit's next barrier.
    next: Option<u32>,
}

/// The barriers of one substep, as a list for each disc.
#[derive(Clone)]
pub(crate) struct Barriers {
    firsts: Vec<Option<u32>>,
    all: Vec<Barrier>,
}

impl Barriers {
    pub fn new(tuning: &Tuning, capacity: usize) -> Self {
        let discs = if Self::are_needed(tuning) { capacity } else { 0 };
        Self { firsts: Vec::with_capacity(discs), all: Vec::with_capacity(2 * discs * USUAL_MOST) }
    }

    fn are_needed(tuning: &Tuning) -> bool {
        tuning.is_mixed && tuning.steering == Steering::Spread
    }

    /// Finds the barriers of a substep. There are none under shortest steering.
    pub fn raise(&mut self, discs: &mut SortedDiscs, tuning: &Tuning) {
        if !Self::are_needed(tuning) {
            return;
        }
        let SortedDiscs { bodies, links, intents, .. } = discs;
        self.all.clear();
        self.firsts.clear();
        self.firsts.resize(bodies.len(), None);
        for link in links.iter() {
            let [first, second] = link.ends();
            let has_frozen = bodies[first].is_frozen | bodies[second].is_frozen;
            let are_strangers = has_frozen || !bodies[first].goes_with(&bodies[second]);
            let offset = link.offset;
            // Right of way does not get a unit past a stranger that cannot make way.
            for (own, other) in [(first, second), (second, first)] {
                if are_strangers
                    && bodies[own].urgency == Urgency::Stuck
                    && offset.length() < link.radii + ROOM_MADE
                {
                    let (leader, id) = (&mut intents.leaders[own], bodies[other].id);
                    // The lowest id, since links come in no fixed order.
                    if !intents.companies[own].holds_it_back {
                        *leader = Some(leader.map_or(id, |known| known.min(id)));
                    }
                }
            }
            // The head of a wedge must be able to push aside those who go its way.
            let goes_first = &bodies[if link.share < 0.5 { first } else { second }];
            let are_opposed =
                are_strangers && bodies[first].heading.dot(bodies[second].heading) < OPPOSED;
            if goes_first.urgency == Urgency::Stuck && !has_frozen && !are_opposed {
                continue;
            }
            let [slides_at, stops_at] = if are_strangers { BETWEEN_GROUPS } else { WITHIN_A_GROUP };
            let (normal, distance) = offset.normalize_and_length();
            let room =
                |least: f32| (distance - link.radii * least) * if has_frozen { 1.0 } else { 0.5 };
            // Two that begin far into each other are left to separation.
            let slides_after = room(slides_at).max(link.radii * (stops_at - slides_at));
            let stops_after = positive_part(room(stops_at));
            for (own, normal, share) in
                [(first, normal, link.share), (second, -normal, 1.0 - link.share)]
            {
                // The other cannot cross its own barrier to push, so this one must back off.
                let backing_off = (distance - link.radii - ROOM_MADE).max(-bodies[own].stride);
                let slides_after = if share == 1.0 && are_strangers && !has_frozen {
                    slides_after.min(backing_off)
                } else {
                    slides_after
                };
                if distance > 0.0 && !bodies[own].is_frozen {
                    let next = self.firsts[own].replace(self.all.len() as u32);
                    self.all.push(Barrier { normal, slides_after, stops_after, next });
                }
            }
        }
    }

    #[inline]
    fn of(&self, disc: usize) -> impl Iterator<Item = &Barrier> {
        let at = |index: Option<u32>| index.map(|index| &self.all[index as usize]);
        std::iter::successors(at(self.firsts.get(disc).copied().flatten()), move |last| {
            at(last.next)
        })
    }

    #[inline(always)]
    pub fn has_any(&self, disc: usize) -> bool {
        self.firsts.get(disc).is_some_and(Option::is_some)
    }

    /// What must be added to a disc's step to turn it aside along its barriers, if it has any.
    #[inline]
    pub fn deflection(&self, disc: usize, step: Vec2) -> Option<Vec2> {
        self.of(disc).next()?;
        let mut sum = FixedSum::default();
        for barrier in self.of(disc) {
            let excess = positive_part(step.dot(barrier.normal) - barrier.slides_after);
            sum -= FixedSum::of(barrier.normal * excess);
        }
        Some(sum.take())
    }

    /// The share of a disc's step that crosses no barrier, unless that is all of it.
    #[inline]
    pub fn share_before_stop(&self, disc: usize, step: Vec2) -> Option<f32> {
        let crossed =
            self.of(disc).filter(|barrier| step.dot(barrier.normal) > barrier.stops_after);
        crossed.map(|barrier| barrier.stops_after / step.dot(barrier.normal)).reduce(f32::min)
    }
}
