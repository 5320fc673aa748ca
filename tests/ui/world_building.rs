//! Building a world in the window.

use std::fs;

use egui::{Key, Modifiers, PointerButton, vec2};
use jamscope::command::Workspace;
use jamscope::workbench::OpenedDocument;
use jamscope_assets::{BYPASS, KEEP};
use jamscope_engine::geometry::Cell;
use jamscope_formats::load_world;
use jamscope_world::{FindingKind, PortalDirection, Start};

use crate::driver::Driver;

const WEST: Cell = Cell::new(3, 6);
const EAST: Cell = Cell::new(20, 6);

fn room(width: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(12)
}

impl Driver {
    fn add_level(&mut self, name: &str, how: &str) {
        fs::write(self.path(name), room(24)).unwrap();
        self.menu("Add map", &format!("Add a {how} a level…"));
        self.enter_path(&self.path(name));
    }

    /// A new world with the rooms `yard` and, east of it, `hall`.
    fn with_two_rooms(how: &str) -> Self {
        let mut driver = Self::on(BYPASS);
        driver.menu("File", "New world");
        ["yard.txt", "hall.txt"].into_iter().for_each(|name| driver.add_level(name, how));
        driver
    }

    fn drag_between(&mut self, modifiers: Modifiers, ends: [(&str, Cell); 2]) {
        let [from, to] = ends.map(|(map, cell)| self.cell_on_screen(map, cell));
        self.drag(modifiers, &[from, from + vec2(0.0, 20.0), to]);
    }

    fn undo(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::Z);
    }
}

#[test]
fn a_designer_builds_links_renames_and_saves_a_world() {
    let mut driver = Driver::with_two_rooms("copy of");
    assert_eq!(driver.listed(), ["yard", "hall"], "the empty room is gone");
    assert!(driver.shows("Isolated"));

    driver.click("One-way portal");
    driver.drag_between(Modifiers::NONE, [("yard", EAST), ("hall", WEST)]);
    let (yard, hall) = (driver.map("yard"), driver.map("hall"));
    let door = driver.world().world[yard.portal(0)].clone();
    assert_eq!(
        (door.area.min, door.link, door.direction),
        (EAST, Some(hall.portal(0)), PortalDirection::Out)
    );
    driver.click("Check the world");
    assert!(driver.shows("Trap: hall"));
    driver.click("Both ways");
    assert!(driver.shows("Nothing found"));

    driver.enter("Portal name", "Gate");
    driver.enter("Map name", "Stable Yard");
    driver.enter("World name", "Farm");
    driver.click_row("hall");
    driver.click("Start here");
    driver.enter("Floor of the map", "2");
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&driver.path("farm"));

    let saved = load_world(&driver.path("farm.ron")).unwrap();
    assert!(saved == *driver.world().world);
    assert_eq!(
        (saved.name(), saved[yard].name(), &*saved[yard.portal(0)].name),
        ("Farm", "Stable Yard", "Gate")
    );
    assert_eq!((saved.start(), saved[hall].floor()), (Start::Map(hall), 2));

    (0..9).for_each(|_| driver.undo());
    assert!(driver.listed() == ["Empty room"] && !driver.workbench().info().can_undo);
}

#[test]
fn a_portal_is_placed_moved_linked_unlinked_and_deleted() {
    let mut driver = Driver::with_two_rooms("copy of");
    let [near, far] = ["yard", "hall"].map(|key| driver.map(key).portal(0));
    driver.click("Portal");
    for map in ["yard", "hall"] {
        driver.clicks(driver.cell_on_screen(map, WEST), PointerButton::Primary, 1);
    }
    driver.drag_between(Modifiers::NONE, [("yard", WEST), ("hall", WEST)]);
    assert_eq!(
        (driver.world().world[near].link, driver.world().world[near.map].portals().len()),
        (Some(far), 1)
    );

    driver.click("Move");
    driver.drag_between(Modifiers::NONE, [("yard", WEST), ("yard", EAST)]);
    assert_eq!(
        (driver.world().world[near].area.min, driver.world().world[near].link),
        (EAST, Some(far))
    );
    driver.click("Unlink");
    assert!(driver.world().world[far].is_unlinked());
    driver.press(Key::Delete);
    assert!(driver.listed().len() == 2 && driver.world().world[near.map].portals().is_empty());
    driver.press(Key::Delete);
    assert_eq!((driver.listed(), driver.selected_name()), (vec!["hall"], None));
}

#[test]
fn a_dragged_map_snaps_warns_of_an_overlap_and_is_one_step_of_undo() {
    let mut driver = Driver::with_two_rooms("copy of");
    let bounds =
        |driver: &Driver| ["yard", "hall"].map(|key| driver.world().world.bounds(driver.map(key)));
    let [yard, hall] = bounds(&driver);
    let almost_beside = Cell::new(WEST.x + 25, WEST.y + 1);
    driver.drag_between(Modifiers::NONE, [("hall", WEST), ("yard", almost_beside)]);
    assert_eq!(bounds(&driver)[1].min, Cell::new(yard.max.x, yard.min.y));
    assert!(!driver.shows("overlaps"));
    driver.undo();
    assert_eq!(bounds(&driver), [yard, hall]);

    driver.drag_between(
        Modifiers::ALT,
        [("hall", WEST), ("yard", Cell::new(WEST.x + 23, WEST.y + 1))],
    );
    assert_eq!(bounds(&driver)[1].min, Cell::new(yard.max.x - 1, yard.min.y + 1));
    assert!(driver.shows("hall overlaps yard."));
    driver.press_with(Modifiers::SHIFT, Key::PageUp);
    assert_eq!(driver.world().world.overlapping(driver.map("hall")), []);
}

#[test]
fn a_linked_map_follows_its_file_with_no_unsaved_work_and_outlives_it() {
    let mut driver = Driver::with_two_rooms("link to");
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&driver.path("hall.txt"));
    driver.click("Replace");
    assert!(driver.shows("refers to"), "a source is never saved over");
    driver.enter_path(&driver.path("farm.ron"));

    let width = |driver: &Driver| driver.world().world[driver.map("hall")].size().width();
    fs::write(driver.path("hall.txt"), room(30)).unwrap();
    driver.wait_until(|driver| width(driver) == 30);
    assert!(!driver.workbench().info().is_unsaved);

    driver.press_with(Modifiers::SHIFT, Key::C);
    fs::remove_file(driver.path("hall.txt")).unwrap();
    driver.wait_until(|driver| driver.shows("Linked file unusable: hall"));
    assert_eq!(width(&driver), 30);
    driver.click("Make it a copy");
    assert_eq!(
        driver.world().atlas().check().unwrap().of_kind(FindingKind::BrokenSource).count(),
        0
    );
}

#[test]
fn the_open_maze_is_added_as_a_copy_and_linked_only_once_it_has_a_file() {
    let mut driver = Driver::on(BYPASS);
    driver.menu("File", "New world");
    driver.menu("Add map", "Add a link to the open maze");
    assert!(driver.shows("A link needs a file"));
    driver.menu("Add map", "Add a copy of the open maze");
    assert_eq!(driver.listed(), ["Bypass"]);

    driver.press(Key::Backspace);
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&driver.path("short.ron"));
    driver.press(Key::Backspace);
    driver.menu("Add map", "Add a link to the open maze");
    assert!(driver.shows("Follows short.ron") && driver.listed().len() == 2);
}

#[test]
fn an_open_map_stays_itself_when_an_earlier_one_is_deleted() {
    let mut driver = Driver::on(KEEP);
    driver.click_row("Great Hall");
    driver.press(Key::Enter);
    driver.press(Key::Backspace);
    driver.click_row("Outer Bailey");
    driver.press(Key::Delete);
    driver.press(Key::Backspace);
    assert_eq!(
        (driver.workbench().workspace(), driver.maze().name()),
        (Workspace::Maze, "Great Hall")
    );
    driver.click("Scatter");
    driver.press(Key::Backspace);
    let crowded = driver.world().world.maps().filter(|(_, map)| map.maze().agents().len() > 0);
    assert_eq!(Vec::from_iter(crowded.map(|(_, map)| map.key())), ["hall"]);
}

#[test]
fn a_world_that_was_being_built_is_recovered_with_its_links() {
    let home = tempfile::tempdir().unwrap();
    let launch =
        || Driver::launch_at_home(Some(OpenedDocument::sample(BYPASS)), 1.0, Some(home.path()));
    let (mut first, level) = (launch(), home.path().join("yard.txt"));
    first.menu("File", "New world");
    fs::write(&level, room(24)).unwrap();
    first.menu("Add map", "Add a link to a level…");
    first.enter_path(&level);
    let work = first.world().world.clone();
    drop(first);

    let mut second = launch();
    second.click("Recover");
    assert!(second.world().world == work && second.workbench().info().is_unsaved);
    assert_eq!(work.source_files(), [level.canonicalize().unwrap()]);
}
