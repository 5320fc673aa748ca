use std::path::PathBuf;
use std::sync::Arc;

use jamscope_world::{Journey, MapEntry, MapId, Metric, SortKey, TableQuery, World};

use super::art_loading::ArtLoading;
use super::building::Drag;
use super::detail_limiter::DetailLimiter;
use super::inquiry::Inquiry;
use super::jam_scoring::JamScoring;
use super::orbit_control::OrbitControl;
use super::{Keypad, WorldChange};
use crate::command::{Pane, WorldTool};
use crate::edit::is_blank;
use crate::render::relief::Orbit;
use crate::tasks::Tasks;
use crate::theme::Theme;
use crate::views::world::{
    Building, Colouring, Scope, VisibleMaps, WorldLook, WorldSubject, ZoomLevel,
};
use crate::workbench::document::Revision;
use crate::workbench::playback::RunLength;
use crate::workbench::{Document, Playback};

/// A world with fewer known maps opens one level closer.
pub(super) const FEW_MAPS: usize = 12;
const PULSE_SECONDS: f32 = 1.5;
/// The destination stops pulsing this long after the last command, so an idle window costs nothing.
const ATTENTION_SECONDS: f32 = 8.0 * PULSE_SECONDS;

pub struct WorldBench {
    pub(in crate::workbench) document: Document<World>,
    pub(in crate::workbench) playback: Playback,
    pub(super) look: WorldLook,
    pub(super) query: TableQuery,
    pub(super) metric: Metric,
    pub(super) pane: Pane,
    pub(super) tool: WorldTool,
    pub(super) drag: Option<Drag>,
    pub(super) keypad: Keypad,
    pub(super) is_exploring: bool,
    /// The minimap's map, until the explorer next moves.
    pub(super) viewed: Option<MapId>,
    pub(super) far: OrbitControl,
    pub(super) near: OrbitControl,
    detail_limiter: DetailLimiter,
    /// Seconds of pulsing that are left.
    attention: f32,
    /// Started when scores are first wanted.
    scoring: Option<JamScoring>,
    /// There is one for as long as the world is being checked.
    pub(super) inquiry: Option<Inquiry>,
    pub(super) art_loading: ArtLoading,
    /// A world that was imported or built is shown whole, once the view has a size.
    pub(super) awaits_fit: bool,
    /// How often the search field has been asked for.
    pub(super) searches: u32,
    pub(super) tasks: Tasks,

    /// These follow from all the above, and are made anew only when that changes.
    pub(super) subject: WorldSubject,
    rows: Vec<MapEntry>,
    rows_query: TableQuery,
    pub(super) has_art: bool,
    pub(in crate::workbench) source_files: Vec<PathBuf>,
}

impl WorldBench {
    /// It opens at the end of the journey.
    pub(in crate::workbench) fn new(document: Document<World>, tasks: &Tasks) -> Self {
        let world = Arc::clone(document.contents());
        let look = WorldLook { colouring: Colouring::usual_for(&world), ..WorldLook::default() };
        let subject = WorldSubject::new(world, u32::MAX, look, Theme::default());
        let mut playback = Playback::default();
        playback.seek(subject.tick);
        let rows = subject.atlas().table(&TableQuery::default());
        let level = if rows.len() < FEW_MAPS { ZoomLevel::Map } else { ZoomLevel::Cluster };
        let mut bench = Self {
            tasks: tasks.about(document.header.id),
            awaits_fit: document.info().choices().is_some()
                || !(subject.world.has_journey() || is_blank(&subject.world)),
            document,
            playback,
            look: subject.look,
            query: TableQuery::default(),
            metric: Metric::default(),
            pane: Pane::default(),
            tool: WorldTool::default(),
            drag: None,
            keypad: Keypad::default(),
            is_exploring: false,
            viewed: None,
            far: OrbitControl::following(subject.explorer(), level.zoom()),
            near: OrbitControl::following(subject.explorer(), ZoomLevel::Room.zoom()),
            detail_limiter: DetailLimiter::default(),
            attention: ATTENTION_SECONDS,
            scoring: None,
            inquiry: None,
            art_loading: ArtLoading::default(),
            has_art: has_art(&subject.world),
            searches: 0,
            rows,
            rows_query: TableQuery::default(),
            source_files: subject.world.source_files(),
            subject,
        };
        if is_blank(&bench.subject.world) {
            bench.toggle_building();
        }
        bench
    }

    pub fn subject(&self) -> &WorldSubject {
        &self.subject
    }

    pub fn rows(&self) -> &[MapEntry] {
        &self.rows
    }

    pub fn query(&self) -> &TableQuery {
        &self.query
    }

    pub fn searches(&self) -> u32 {
        self.searches
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn pane(&self) -> Pane {
        self.pane
    }

    pub fn tool(&self) -> WorldTool {
        self.tool
    }

    /// Whether any map names tile art.
    pub fn has_art(&self) -> bool {
        self.has_art
    }

    pub fn is_exploring(&self) -> bool {
        self.is_exploring
    }

    pub fn is_following(&self) -> bool {
        self.orbit().is_following()
    }

    /// The camera of the large view.
    pub fn camera(&self) -> Orbit {
        self.orbit().camera()
    }

    /// What the large view shows through a camera.
    pub fn visible(&self, camera: Orbit) -> VisibleMaps<'_> {
        VisibleMaps::new(&self.subject, camera, self.scope(), self.detail_limiter.detail_drop())
    }

    pub(super) fn scope(&self) -> Scope {
        if self.pane == Pane::Minimap { Scope::One(self.minimap_map()) } else { Scope::World }
    }

    pub fn minimap_map(&self) -> MapId {
        let atlas = self.subject.atlas();
        // With no journey, the explorer's map is of no more interest than any other.
        let selected = self.subject.selected().filter(|_| !atlas.world().has_journey());
        let viewed = selected.map(|selection| selection.map).or(self.viewed);
        viewed.filter(|&map| atlas.shows_map(map)).unwrap_or(atlas.place().map)
    }

    pub(super) fn orbit(&self) -> &OrbitControl {
        if self.pane == Pane::Minimap { &self.near } else { &self.far }
    }

    pub(super) fn orbit_mut(&mut self) -> &mut OrbitControl {
        if self.pane == Pane::Minimap { &mut self.near } else { &mut self.far }
    }

    pub(in crate::workbench) fn length(&self) -> RunLength {
        let last = self.document.contents().journey().last_tick();
        if self.is_exploring { RunLength::Growing(last) } else { RunLength::Whole(last) }
    }

    pub(in crate::workbench) fn is_animating(&self) -> bool {
        self.playback.is_playing()
            || self.orbit().is_moving()
            || self.detail_limiter.detail_drop() > 0.0
    }

    /// The explorer's wandering is one step of undo, whatever is clicked meanwhile.
    pub(in crate::workbench) fn end_gesture(&mut self) {
        if !self.is_exploring {
            self.document.history.close_step();
        }
    }

    /// The destination stays as it is, unless the step takes away what it is about.
    pub(in crate::workbench) fn revise(&mut self, revision: Revision) {
        self.give_up_drag();
        self.playback.pause();
        let was_at_end = self.playback.tick() >= self.length().last();
        let before = Arc::clone(self.document.contents());
        self.document.history.go(revision);
        _ = self.document.history.amend(WorldChange::KeepOrdersOf(before));
        if was_at_end {
            self.playback.seek(self.length().last());
        }
    }

    pub fn is_pulsing(&self) -> bool {
        self.attention > 0.0 && self.subject.under_way().is_some()
    }

    pub(in crate::workbench) fn restart_pulse(&mut self) {
        // Whole pulses, so that the ring never jumps.
        self.attention = ATTENTION_SECONDS + self.attention % PULSE_SECONDS;
    }

    pub(in crate::workbench) fn advance(&mut self, seconds: f32, theme: Theme) {
        self.explore_on(seconds);
        if self.playback.is_playing() {
            self.restart_pulse();
        }
        self.playback.advance(seconds, Journey::TICK_MS.into(), self.length());
        self.attention = (self.attention - seconds).max(0.0);
        self.refresh(theme);

        let explorer = self.subject.explorer();
        self.orbit_mut().advance(seconds, explorer);
        self.detail_limiter.note(seconds, self.orbit().is_moving());
        self.follow_art();
    }

    pub(in crate::workbench) fn is_busy(&self) -> bool {
        self.maps_to_score() > 0
            || self.art_loading.is_waiting
            || self.inquiry.as_ref().is_some_and(Inquiry::is_busy)
    }

    pub fn maps_to_score(&self) -> usize {
        self.scoring.as_ref().map_or(0, |scoring| scoring.pending)
    }

    /// Says whether the subject has new scores.
    fn follow_scores(&mut self, is_new_subject: bool) -> bool {
        let is_first = self.scoring.is_none();
        if is_first
            && self.query.sort != SortKey::JamScore
            && self.look.colouring != Colouring::Jams
        {
            return false;
        }
        let scoring = self.scoring.get_or_insert_with(|| JamScoring::start(&self.tasks));
        if is_first || is_new_subject {
            scoring.follow(self.subject.atlas());
        }
        scoring.receive();
        let old = self.subject.scores.replace(Arc::clone(&scoring.scores));
        old.is_none_or(|old| !Arc::ptr_eq(&old, &scoring.scores))
    }

    pub(in crate::workbench) fn refresh(&mut self, theme: Theme) {
        if !Arc::ptr_eq(self.document.contents(), &self.subject.world) {
            self.renumber_selection(&Arc::clone(&self.subject.world));
            self.source_files = self.document.contents().source_files();
            self.has_art = has_art(self.document.contents());
        }
        self.keep_colouring_apt();
        let (world, old) = (self.document.contents(), &self.subject);
        let tick = self.playback.tick().min(world.journey().last_tick());
        let is_stale = !Arc::ptr_eq(world, &old.world)
            || tick != old.tick
            || self.look.needs_other_subject_than(&old.look);
        if is_stale {
            if world.journey().place(tick) != old.atlas().place() {
                self.viewed = None;
                self.near.follow();
            }
            let art = std::mem::take(&mut self.subject.art);
            self.subject = WorldSubject::new(Arc::clone(world), tick, self.look, theme);
            self.subject.art = art;
        }
        let has_news = self.follow_scores(is_stale) | self.follow_answers();
        if has_news || is_stale || self.query != self.rows_query {
            self.rows = self.subject.atlas().table(&self.query);
            self.rows_query = self.query.clone();
        }
        self.subject.look = self.look;
        self.subject.theme = theme;
        self.subject.building = self.tool.builds().then(|| Building { line: self.drag_line() });
        self.subject.glide = self.playback.glide_from(tick);
        self.subject.pulse = (-self.attention / PULSE_SECONDS).rem_euclid(1.0);
    }
}

fn has_art(world: &World) -> bool {
    world.maps().any(|(_, map)| map.source().art.is_some())
}
