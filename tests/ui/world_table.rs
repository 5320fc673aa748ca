use egui::{Event, Key, PointerButton};
use egui_kittest::kittest::Queryable;
use jamscope_assets::{KEEP, UNDERDEEP};
use jamscope_world::MapKind;

use crate::driver::Driver;

#[test]
fn headers_sort_the_table_and_a_second_click_reverses_it() {
    let mut driver = Driver::on(UNDERDEEP);
    driver.click("Sort by name");
    let names = driver.listed();
    assert!(names.len() == 84 && names.is_sorted());
    assert!(driver.shows(names[0]) && !driver.shows(names[83]), "only rows in view are laid out");

    let portals =
        |driver: &Driver| driver.bench().rows().iter().map(|row| row.portals).collect::<Vec<_>>();
    driver.click("Sort by portals");
    assert!(portals(&driver).is_sorted());
    driver.click("Sort by portals");
    assert!(portals(&driver).iter().rev().is_sorted() && portals(&driver)[0] == 5);

    driver.click("Sort by explored");
    assert!(
        driver.bench().rows().is_sorted_by_key(|row| row.explored_rooms as f32 / row.rooms as f32)
    );
    driver.menu("Sort", "By last visit");
    assert_eq!(driver.bench().rows()[83].map, driver.here().map);
    driver.menu("Sort", "By discovery");
    assert!(driver.bench().rows().is_sorted_by_key(|row| row.first_visit));
}

#[test]
fn a_filter_and_a_search_narrow_the_table_and_its_csv() {
    let mut driver = Driver::on(UNDERDEEP);
    driver.menu("Filter", "Incomplete");
    let rows = driver.bench().rows();
    assert!(!rows.is_empty() && rows.iter().all(|row| row.explored_rooms < row.rooms));

    driver.menu("Filter", "Hubs");
    driver.press(Key::Slash);
    driver.harness.event(Event::Text("FOUNDRY cinder forge".into()));
    driver.press(Key::Enter);
    assert_eq!(
        (driver.listed()[0], driver.selected_name()),
        ("Cinder Forge", Some("Cinder Forge"))
    );
    let rows = driver.bench().rows().to_vec();
    assert!(rows.len() > 1 && rows[1..].iter().all(|row| row.found_through == Some(rows[0].map)));
    assert_eq!(driver.world().world[driver.bench().rows()[0].map].kind(), MapKind::Hub);

    driver.click("Export table…");
    driver.enter_path(&driver.path("maps"));
    let csv = std::fs::read_to_string(driver.path("maps.csv")).unwrap();
    assert!(
        csv.lines().count() == rows.len() + 1 && csv.contains(",Cinder Forge,foundry,hub,"),
        "{csv}"
    );

    driver.enter("Search maps", "nothing like it");
    assert!(driver.shows("No known map fits"));
}

#[test]
fn scoring_adds_a_column_and_takes_none_away() {
    let mut driver = Driver::on(KEEP);
    driver.click("Score jams");
    let [rooms, jams] = ["Sort by rooms", "Sort by jams"].map(|name| driver.rect_of(name));
    assert!(rooms.right() < jams.left());
}

#[test]
fn the_keys_go_through_the_rows_and_the_table_scrolls_along() {
    let mut driver = Driver::on(UNDERDEEP);
    driver.press(Key::F2);
    let rows = [Key::ArrowDown, Key::ArrowDown, Key::PageDown, Key::ArrowUp, Key::End].map(|key| {
        driver.press(key);
        driver.bench().selected_row().unwrap()
    });
    assert_eq!(rows, [0, 1, 16, 15, 83]);
    driver.harness.run_steps(20);
    assert_eq!(
        driver.harness.get_all_by_label(driver.listed()[83]).count(),
        2,
        "a row and the details"
    );
}

#[test]
fn table_mega_map_and_minimap_share_the_selection() {
    let mut driver = Driver::on(KEEP);
    driver.clicks(driver.room_on_screen(driver.room("hall", 0)), PointerButton::Primary, 1);
    assert_eq!(driver.bench().selected_row(), Some(1));
    assert!(
        driver.shows("Hub (3 portals)")
            && driver.shows("Tower Stair to ???")
            && !driver.shows("Watch Tower")
    );

    driver.click("View on map");
    assert_eq!(driver.bench().minimap_map(), driver.map("hall"));
    assert!(driver.shows("3 rooms  ·  3 explored"));
    let rooms = [Key::K, Key::K, Key::J, Key::J].map(|key| {
        driver.press(key);
        driver.world().selected().unwrap().room.unwrap().0
    });
    assert_eq!(rooms, [1, 2, 1, 0]);

    driver.click_row("Outer Bailey");
    assert_eq!(driver.selected_name(), Some("Outer Bailey"));
    driver.clicks(driver.rect_of("Mega map").center(), PointerButton::Primary, 1);
    assert_eq!(
        driver.bench().pane(),
        jamscope::command::Pane::MegaMap,
        "the map takes the keys back"
    );
    driver.click("Lift the fog");
    assert_eq!(driver.listed(), ["Outer Bailey", "Great Hall", "Watch Tower", "Cellars"]);
}

#[test]
fn what_is_typed_after_the_search_key_is_a_search_and_no_shortcut() {
    let mut driver = Driver::on(UNDERDEEP);
    driver.press_with(egui::Modifiers::COMMAND, Key::F);
    driver.harness.event(Event::Text("jasper rift".into()));
    driver.press(Key::Enter);
    assert_eq!(driver.selected_name(), Some("Jasper Rift"));
    assert!(!driver.workbench().info().is_unsaved);
}
