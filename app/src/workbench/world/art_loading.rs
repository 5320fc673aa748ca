//! Draws the tile art that the view has a use for, a map at a time and in the background.

use std::time::Duration;

use jamscope_formats::ArtReader;

use super::WorldBench;
use crate::tasks::{Poll, Task, Worker};
use crate::views::world::{ArtWish, DrawnArt, art_wishes};

/// Tilesets are kept this long after their last use. That frees them, and has a changed one read again.
const IDLE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct ArtLoading {
    task: Option<Task<DrawnArt, ArtWish>>,
    pub is_waiting: bool,
}

impl WorldBench {
    pub(super) fn follow_art(&mut self) {
        if !self.has_art {
            self.art_loading = ArtLoading::default();
            return;
        }
        let wishes = art_wishes(&self.visible(self.camera()), Some(self.minimap_map()));
        let is_moving = self.orbit().is_moving();
        let (loading, shelf) = (&mut self.art_loading, &mut self.subject.art);
        let task =
            loading.task.get_or_insert_with(|| self.tasks.serve("drawing tile art", draw_art));
        match task.poll() {
            Poll::Result(drawn) => shelf.add(drawn, &wishes),
            Poll::Working if loading.is_waiting => return,
            Poll::Working | Poll::Ended => {}
        }
        // While the camera moves, art of any size will do.
        let next =
            if is_moving { shelf.first_missing(&wishes) } else { shelf.first_unmet(&wishes) };
        loading.is_waiting = next.is_some_and(|wish| task.ask(wish.clone()));
    }
}

fn draw_art(worker: &Worker<DrawnArt, ArtWish>) {
    while let Ok(first) = worker.requests.recv() {
        let mut reader = ArtReader::default();
        let more = std::iter::from_fn(|| worker.requests.recv_timeout(IDLE).ok());
        [first].into_iter().chain(more).for_each(|wish| worker.send(wish.draw(&mut reader)));
    }
}
