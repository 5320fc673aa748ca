//! Keeps a check of the world, its route counts and a what-if up to date, in the background.

use std::sync::Arc;

use jamscope_world::{Check, Filter, Fog, PortalId, SortKey, TableQuery, Traffic, World};

use super::WorldBench;
use crate::tasks::{Task, Tasks, take_result};
use crate::views::world::{Answers, ClosureView, Colouring};

#[derive(Default)]
pub(super) struct Inquiry {
    /// The world that the answers are about.
    asked: Option<Arc<World>>,
    answers: Answers,
    checking: Option<Task<Option<Check>>>,
    counting: Option<Task<Option<Traffic>>>,
    closing: Option<Task<Option<ClosureView>>>,
}

pub(super) fn filters_by_check(filter: Filter) -> bool {
    filter == Filter::Findings
}

pub(super) fn sorts_by_check(key: SortKey) -> bool {
    matches!(key, SortKey::Reach | SortKey::Faults)
}

/// Moving a map or the explorer changes no answer.
fn has_same_ways(a: &World, b: &World) -> bool {
    a.start() == b.start()
        && a.maps().len() == b.maps().len()
        && a.maps().zip(b.maps()).all(|((_, a), (_, b))| Arc::ptr_eq(a, b))
}

impl Inquiry {
    pub fn is_busy(&self) -> bool {
        self.checking.is_some() || self.counting.is_some() || self.closing.is_some()
    }

    /// Answers about a world that has changed are dropped at once, since they go by its numbers.
    fn follow(&mut self, world: &Arc<World>, tasks: &Tasks) {
        let old = self.asked.replace(Arc::clone(world));
        if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, world) || has_same_ways(old, world)) {
            return;
        }
        let found_again = |&portal: &PortalId| {
            let old = old.as_ref()?;
            let mut portals = world.portals_of(world.find(old[portal.map].key())?);
            portals.find(|&id| world[id].name == old[portal].name && world[id].link.is_some())
        };
        let closed = self.answers.closed.iter().filter_map(found_again).collect();
        let world = Arc::clone(world);
        (self.answers, self.counting) = (Answers::default(), None);
        self.checking =
            Some(tasks.run("checking the world", move |_| world.check(world.start()).ok()));
        self.close(closed, tasks);
    }

    fn close(&mut self, closed: Vec<PortalId>, tasks: &Tasks) {
        (self.answers.closed, self.answers.closure) = (closed.clone(), None);
        self.closing =
            self.asked.clone().filter(|_| !closed.is_empty()).map(|world| {
                tasks.run("closing a portal", move |_| ClosureView::of(&world, &closed))
            });
    }

    /// The routes take far longer than the check, and so are counted after it.
    fn receive(&mut self, tasks: &Tasks) {
        if let Some(check) = take_result(&mut self.checking) {
            self.answers.check = check.map(Arc::new);
            self.counting = self.asked.clone().map(|world| {
                tasks.run("counting routes", move |progress| world.traffic(|| progress.is_wanted()))
            });
        }
        if let Some(traffic) = take_result(&mut self.counting) {
            self.answers.traffic = traffic.map(Arc::new);
        }
        if let Some(closure) = take_result(&mut self.closing) {
            self.answers.closure = closure.map(Arc::new);
        }
    }
}

impl WorldBench {
    pub fn is_checking(&self) -> bool {
        self.inquiry.is_some()
    }

    pub(super) fn toggle_check(&mut self) {
        if self.inquiry.take().is_none() {
            return self.check_in(Colouring::Findings);
        }
        if self.look.colouring.needs_check() {
            self.look.colouring = Colouring::usual_for(&self.subject.world);
        }
        if filters_by_check(self.query.filter) {
            self.query.filter = Filter::All;
        }
        if sorts_by_check(self.query.sort) {
            (self.query.sort, self.query.descending) = Default::default();
        }
    }

    /// A check is about every map, so it lifts the fog.
    pub(super) fn check_in(&mut self, colouring: Colouring) {
        (self.look.colouring, self.look.fog) = (colouring, Fog::Lifted);
    }

    pub(super) fn toggle_closed(&mut self, portal: PortalId) {
        let (mut closed, link) =
            (self.subject.answers.closed.clone(), self.subject.world[portal].link);
        if closed.extract_if(.., |other| *other == portal || Some(*other) == link).count() == 0 {
            closed.push(portal);
        }
        self.set_closed(closed);
    }

    pub(super) fn set_closed(&mut self, closed: Vec<PortalId>) {
        self.check_in(Colouring::Findings);
        let inquiry = self.inquiry.get_or_insert_default();
        inquiry.follow(&self.subject.world, &self.tasks);
        inquiry.close(closed, &self.tasks);
    }

    /// Says whether the subject has another check than it had.
    pub(super) fn follow_answers(&mut self) -> bool {
        let TableQuery { filter, sort, .. } = self.query;
        if self.look.colouring.needs_check() || filters_by_check(filter) || sorts_by_check(sort) {
            self.inquiry.get_or_insert_default();
        }
        let answers = self.inquiry.as_mut().map_or_else(Answers::default, |inquiry| {
            inquiry.follow(&self.subject.world, &self.tasks);
            inquiry.receive(&self.tasks);
            inquiry.answers.clone()
        });
        let old = std::mem::replace(&mut self.subject.answers, answers);
        old.check.as_ref().map(Arc::as_ptr) != self.subject.answers.check.as_ref().map(Arc::as_ptr)
    }
}
