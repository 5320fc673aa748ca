//! A folder of Tiled maps in the window: its art, its colours, its routes and its declared travel.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use egui::{Color32, Key, Modifiers};
use jamscope::command::Command;
use jamscope::render::relief::Orbit;
use jamscope::theme::Theme;
use jamscope::views::Legend;
use jamscope::views::world::{
    ArtShelf, MapBuilder, Scope, VisibleMaps, WorldLook, WorldSubject, ZoomLevel, art_wishes,
    legends, map_colour, middle_of,
};
use jamscope_assets::KEEP;
use jamscope_engine::geometry::Cell;
use jamscope_formats as formats;
use jamscope_world::World;

use crate::driver::Driver;

const ART: Color32 = Color32::from_rgb(200, 20, 160);

/// An open map of one tile all over, with warps from its east or west edge to other maps.
fn write_map(folder: &Path, name: &str, side: usize, music: &str, warps: &[(&str, bool)]) {
    let property =
        |name: &str, value: &str| format!(r#"<property name="{name}" value="{value}"/>"#);
    let warp = |&(to, is_east): &(&str, bool)| {
        let (x, landing) = if is_east { (side - 1, 1) } else { (0, side - 2) };
        let pairs = property("dest_map", to)
            + &property("dest_x", &landing.to_string())
            + &property("dest_y", "5");
        format!(
            r#"<object x="{}" y="160" width="32" height="32"><properties>{pairs}</properties></object>"#,
            x * 32
        )
    };
    let layer = |name: &str, id: &str| {
        format!(
            r#"<layer name="{name}"><data encoding="csv">1{}</data></layer>"#,
            id.repeat(side * side - 1)
        )
    };
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="32" tileheight="32"><properties>{}</properties>
        <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tile.png"/></tileset>
        {}{}<objectgroup>{}</objectgroup></map>"#,
        property("music", music),
        layer("ground", ",1"),
        layer("collision", ",0"),
        String::from_iter(warps.iter().map(warp)),
    );
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{name}.tmx")), text).unwrap();
}

fn write_tile(folder: &Path) {
    let mut encoder = png::Encoder::new(fs::File::create(folder.join("tile.png")).unwrap(), 32, 32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&ART.to_array().repeat(32 * 32)).unwrap();
}

/// A harbour, a road and a village in a row, a well with no way out, and an isle that nothing leads to.
fn on_coast() -> Driver {
    let mut driver = Driver::on(KEEP);
    let folder = driver.path("coast");
    write_map(&folder, "harbour", 30, "gulls", &[("road", true)]);
    write_map(&folder, "road", 30, "birds", &[("harbour", false), ("village", true)]);
    write_map(&folder, "village", 30, "birds", &[("road", false), ("well", true)]);
    write_map(&folder, "well", 30, "drips", &[]);
    write_map(&folder, "isle", 30, "gulls", &[]);
    write_tile(&folder);
    driver.open(&folder);
    driver
}

fn legend(driver: &Driver) -> Vec<String> {
    let (_, Legend::Keys(keys)) = legends(driver.world()).remove(0) else { panic!() };
    keys.into_iter().map(|key| key.label).collect()
}

fn art_in(driver: &mut Driver, view: &str) -> usize {
    let view = driver.rect_of(view);
    let picture = driver.screenshot();
    let is_art = |colour: Color32| colour.r() > 120 && colour.g() < 50 && colour.b() > 100;
    picture.points().filter(|&point| view.contains(point) && is_art(picture.at(point))).count()
}

#[test]
fn tile_art_shows_from_close_by_and_in_the_maze_and_goes_with_its_picture() {
    let mut driver = on_coast();
    driver.press(Key::Num1);
    assert_eq!(art_in(&mut driver, "Mega map"), 0);
    driver.click_row("isle");
    driver.press(Key::Num4);
    assert!(art_in(&mut driver, "Mega map") > 30_000 && art_in(&mut driver, "Minimap") > 3000);
    driver.click("Tile art");
    assert_eq!(art_in(&mut driver, "Mega map"), 0);
    driver.click("Tile art");

    driver.apply(Command::EnterMap);
    driver.settle();
    assert!(art_in(&mut driver, "Maze view") > 30_000);
    driver.press_with(Modifiers::SHIFT, Key::E);
    assert_eq!(art_in(&mut driver, "Maze view"), 0);

    fs::remove_file(driver.path("coast/tile.png")).unwrap();
    driver.open(&driver.path("coast"));
    assert!(art_in(&mut driver, "Mega map") == 0 && !driver.shows("Tile art"));
}

#[test]
fn the_art_that_is_kept_stays_within_its_budget_wherever_the_camera_has_been() {
    let folder = tempfile::tempdir().unwrap();
    (0..6).for_each(|map| write_map(folder.path(), &map.to_string(), 128, "", &[]));
    write_tile(folder.path());
    let world = Arc::new(formats::load_world(folder.path()).unwrap());
    let subject = WorldSubject::new(world, 0, WorldLook::default(), Theme::Dark);
    let mut shelf = ArtShelf::default();
    for map in subject.atlas().maps() {
        let camera = Orbit {
            centre: middle_of(subject.atlas(), map),
            zoom: 48.0,
            tilt: 0.0,
            ..Orbit::default()
        };
        shelf.fill(&art_wishes(&VisibleMaps::new(&subject, camera, Scope::One(map), 0.0), None));
        assert!((64 << 20..=160 << 20).contains(&shelf.bytes()), "{}", shelf.bytes());
    }
}

#[test]
fn an_imported_world_hides_what_it_lacks_and_is_coloured_by_what_it_has() {
    let mut driver = on_coast();
    driver.click_row("road");
    for lacking in ["Ruins", "Biome", "xplored", "visited", "No journey yet", "Lift the fog"] {
        assert!(!driver.shows(lacking), "{lacking}");
    }
    assert_eq!(legend(&driver), ["road (4)", "isle (1)"]);
    driver.menu("Colour by", "music");
    assert_eq!(legend(&driver), ["birds (2)", "gulls (2)", "drips (1)"]);
    let is_greener_than_red = |key| {
        let colour = map_colour(driver.world(), driver.map(key));
        colour.g() > colour.r()
    };
    assert_eq!(
        ["road", "village", "harbour", "isle"].map(is_greener_than_red),
        [true, true, false, false]
    );

    driver.press(Key::E);
    assert!(driver.shows("Last visited") && !driver.shows("Biome"));

    driver.press_with(Modifiers::COMMAND, Key::Z);
    fs::write(driver.path("coast/shore.world"), r#"{"maps": [{"fileName": "harbour.tmx"}]}"#)
        .unwrap();
    driver.wait_until(|driver| driver.world().world.has_layouts());
    driver.menu("Colour by", "Layout file");
    assert_eq!(legend(&driver), ["shore (1)", "In no layout (4)"]);
}

#[test]
fn a_route_starts_from_any_map_and_no_card_covers_it() {
    let mut driver = on_coast();
    driver.click_row("village");
    driver.click("Route from here");
    driver.click_row("isle");
    driver.click("Set destination");
    assert!(driver.shows("No known way leads from village to isle."));
    driver.click_row("harbour");
    driver.click("Set destination");
    assert!(driver.shows("village to harbour") && driver.shows("2 portals"));
    assert!(driver.here().map == driver.map("harbour") && !driver.workbench().info().is_unsaved);

    driver.click("Exit navigation");
    driver.click_row("well");
    driver.click("Set destination");
    assert!(driver.shows("Navigating to well"));
    assert!(driver.rect_of("Progress").top() >= driver.rect_of("Mega map").bottom());
    assert!(driver.rect_of("Follow the route").top() >= driver.rect_of("Mega map").bottom());
}

#[test]
fn zooming_in_goes_to_the_selected_map_or_else_to_the_nearest() {
    let mut driver = on_coast();
    let map_in_the_middle = |driver: &Driver| {
        let (world, centre) = (&driver.world().world, driver.bench().camera().centre);
        let cell = Cell::containing(centre.truncate());
        world
            .maps()
            .find(|&(id, _)| world.bounds(id).contains(cell))
            .map(|(_, map)| map.key().to_owned())
    };
    driver.apply(Command::Pan([900.0, 900.0].into()));
    assert_eq!(map_in_the_middle(&driver), None);
    driver.press(Key::Equals);
    assert!(map_in_the_middle(&driver).is_some());
    for (key, name) in [(Key::Equals, "isle"), (Key::Num4, "well")] {
        driver.press(Key::Num1);
        driver.click_row(name);
        driver.press(key);
        assert_eq!(map_in_the_middle(&driver).as_deref(), Some(name));
    }
}

#[test]
fn a_one_way_portal_has_an_arrowhead_in_view_at_every_level_from_either_end() {
    let driver = on_coast();
    let mut world = World::clone(&driver.world().world);
    world.move_map(driver.map("well"), Cell::new(3000, 0)).unwrap();
    let subject = WorldSubject::new(world.into(), 0, WorldLook::default(), Theme::Dark);
    for (level, key) in
        ZoomLevel::ALL.into_iter().flat_map(|level| [(level, "village"), (level, "well")])
    {
        let camera = Orbit {
            centre: middle_of(subject.atlas(), driver.map(key)),
            zoom: level.zoom(),
            ..Orbit::default()
        };
        let scene = MapBuilder::patient()
            .build(&VisibleMaps::new(&subject, camera, Scope::World, 0.0), 1.0)
            .scene;
        let tips = Vec::from_iter(scene.over.iter().filter(|sprite| sprite.is_pointer()));
        let [tip] = tips[..] else { panic!("{level:?} at {key} has {} arrowheads", tips.len()) };
        let at = camera.to_viewport(tip.to).unwrap();
        assert!(
            tip.to.x > tip.from.x && at.min_element() >= 0.0 && at.cmple(camera.viewport).all(),
            "{level:?} at {key}"
        );
    }
}

#[test]
fn a_ferry_is_declared_outlasts_a_new_reading_and_is_saved_beside_the_maps() {
    let mut driver = on_coast();
    driver.click("Check the world");
    assert!(driver.shows("Unreachable: isle"));
    driver.click_row("harbour");
    driver.click("Declare travel…");
    driver.enter("Name of the travel", "Ferry");
    driver.click("To isle");
    assert!(driver.shows("every map can be reached") && driver.workbench().info().is_unsaved);

    let folder = driver.path("coast");
    write_map(&folder, "attic", 30, "", &[]);
    driver.wait_until(|driver| driver.workbench().prompt().is_some());
    driver.click("Reload");
    assert!(driver.shows("Unreachable: attic") && !driver.shows("Unreachable: isle"));

    driver.press_with(Modifiers::COMMAND, Key::S);
    assert!(!driver.workbench().info().is_unsaved && driver.workbench().prompt().is_none());
    let again = formats::load_world(&folder).unwrap();
    assert_eq!(Vec::from_iter(again.travel().map(|(_, travel)| travel.name)), ["Ferry"]);

    driver.click("Remove the travel");
    assert!(driver.shows("Unreachable: isle"));
    driver.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(formats::load_travel(&folder).unwrap(), []);
}
