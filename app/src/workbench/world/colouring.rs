//! What the maps' colour shows.

use clap::ValueEnum;

use super::WorldBench;
use crate::command::ListStep;
use crate::views::world::Colouring;

impl WorldBench {
    /// Those that the world has something to show for.
    pub fn colourings(&self) -> impl Iterator<Item = Colouring> {
        Colouring::value_variants()
            .iter()
            .copied()
            .filter(|own| own.applies_to(&self.subject.world))
    }

    pub(super) fn colour_by(&mut self, colouring: Colouring) {
        if colouring.needs_check() {
            self.check_in(colouring);
        }
        self.look.colouring = colouring;
    }

    /// It passes over those that would start a check.
    pub(super) fn switch_colouring(&mut self) {
        let ring = Vec::from_iter(
            self.colourings().filter(|own| self.is_checking() || !own.needs_check()),
        );
        self.look.colouring = ListStep::Next.from(self.look.colouring, &ring).unwrap_or_default();
    }

    /// An edit may take away what the colouring shows.
    pub(super) fn keep_colouring_apt(&mut self) {
        let world = self.document.contents();
        if !self.look.colouring.applies_to(world) {
            self.look.colouring = Colouring::usual_for(world);
        }
        self.look.property = self.look.property.min(world.property_names().len().saturating_sub(1));
    }
}
