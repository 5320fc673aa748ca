use std::fs;

use egui::{Event, Key, Modifiers, OutputCommand};
use glam::Vec2;
use jamscope::workbench::ReportMatch;
use jamscope_assets::QUEUE;
use jamscope_engine::geometry::Cell;
use jamscope_formats as formats;
use jamscope_formats::Format;

use crate::driver::Driver;

/// A Tiled map of 6 x 2 tiles, in which nothing says which of two layers is the walls.
fn level(stone: &str) -> String {
    let layer = |name, tiles| {
        format!(
            r#"<layer name="{name}" width="6" height="2"><data encoding="csv">{tiles}</data></layer>"#
        )
    };
    let door = r#"<objectgroup name="things"><object id="1" type="stairs" x="80" y="0" width="16" height="16"/></objectgroup>"#;
    let head = r#"<map version="1.10" orientation="orthogonal" width="6" height="2" tilewidth="16" tileheight="16">"#;
    format!(
        "{head}{}{}{door}</map>",
        layer("grass", "1,1,1,1,1,1,0,0,0,0,0,0"),
        layer("stone", stone)
    )
}

fn imported() -> Driver {
    let mut driver = Driver::on(QUEUE);
    fs::write(driver.path("yard.tmx"), level("0,0,0,0,0,0,0,0,1,1,0,0")).unwrap();
    driver.open(&driver.path("yard.tmx"));
    assert!(driver.shows("6 cells, from grass"));
    ["stone", "grass", "Role of stairs", "Exit", "Import"]
        .into_iter()
        .for_each(|label| driver.click(label));
    driver
}

#[test]
fn unclear_walls_are_chosen_with_a_preview_and_the_import_ends_with_a_summary() {
    let mut driver = imported();
    assert_eq!(Format::Text.write(&driver.maze()), ".....E\n..##..\n");
    assert!(driver.shows("2 cells, from stone"));
    driver.harness.hover_at(driver.on_screen([1.5, 0.5]));
    driver.settle();
    assert!(driver.shows("(24, 8)"));
}

#[test]
fn a_saved_maze_follows_its_source_and_never_replaces_it() {
    let mut driver = imported();
    driver.click("Spawner tool");
    driver.click_cell(Cell::new(0, 0));
    driver.press_with(Modifiers::COMMAND, Key::S);
    driver.enter_path(&driver.path("yard.ron"));
    assert!(fs::read_to_string(driver.path("yard.tmx")).unwrap().starts_with("<map"));

    fs::write(driver.path("yard.tmx"), level("0,0,0,0,0,0,0,1,1,1,1,0") + "\n").unwrap();
    driver.wait_until(|driver| driver.shows("The walls are reloaded"));
    assert_eq!(Format::Text.write(&driver.maze()), "S....E\n.####.\n");
}

#[test]
fn a_layer_can_be_inverted_and_objects_made_walls() {
    let mut driver = Driver::on(QUEUE);
    fs::write(driver.path("yard.tmx"), level("0,0,0,0,0,0,0,0,1,1,0,0")).unwrap();
    driver.open(&driver.path("yard.tmx"));
    assert!(driver.shows("over the level's own tiles"));
    ["Invert grass", "Role of stairs", "Wall", "Import"]
        .into_iter()
        .for_each(|label| driver.click(label));
    assert_eq!(Format::Text.write(&driver.maze()), ".....#\n######\n");
}

#[test]
fn an_import_follows_its_tilesets_and_a_folder_its_maps() {
    let mut driver = Driver::on(QUEUE);
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../sets/a.tsx"/><layer name="L"><data encoding="csv">1,2,3</data></layer></map>"#;
    let set = |id: &str| {
        format!(
            r#"<tileset><tile id="{id}"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>"#
        )
    };
    ["maps", "sets"].iter().for_each(|name| fs::create_dir(driver.path(name)).unwrap());
    fs::write(driver.path("maps/a.tmx"), map).unwrap();
    fs::write(driver.path("sets/a.tsx"), set("0")).unwrap();
    driver.open(&driver.path("maps/a.tmx"));
    assert_eq!(Format::Text.write(&driver.maze()), "#..\n");
    fs::write(driver.path("sets/a.tsx"), set("01")).unwrap();
    driver.wait_until(|driver| Format::Text.write(&driver.maze()) == ".#.\n");

    driver.open(&driver.path("maps"));
    assert!(driver.shows("Maps: 1;"));
    fs::write(driver.path("maps/b.tmx"), map).unwrap();
    driver.wait_until(|driver| driver.shows("Maps: 2;"));
}

#[test]
fn a_picture_is_laid_under_the_maze() {
    let mut driver = Driver::on(QUEUE);
    let mut encoder = png::Encoder::new(fs::File::create(driver.path("art.png")).unwrap(), 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 0, 255]).unwrap();
    ["Source", "Lay a picture under the maze…"].into_iter().for_each(|label| driver.click(label));
    driver.enter_path(&driver.path("art.png"));
    let picture = driver.screenshot();
    let [left, right] = [0.5, 12.5].map(|x| picture.at(driver.on_screen([x, 0.5])));
    assert!(left.r() > left.b() && right.b() > right.r() + 40, "{left:?} {right:?}");
}

#[test]
fn a_recording_is_mapped_placed_reported_and_compared_with_the_simulation() {
    let mut driver = Driver::on(QUEUE);
    fs::write(driver.path("hall.txt"), "b........E").unwrap();
    driver.open(&driver.path("hall.txt"));
    let rows: String = (0..=18).map(|tick| format!("{tick},guard,{},8\n", 8 + tick * 8)).collect();
    fs::write(driver.path("run.csv"), format!("tick,who,east,south\n{rows}")).unwrap();
    ["Source", "Play a recording on the maze…"].into_iter().for_each(|label| driver.click(label));
    driver.enter_path(&driver.path("run.csv"));
    ["Agent column", "who", "Across (x) column", "east", "Down (y) column", "south", "Load"]
        .into_iter()
        .for_each(|label| driver.click(label));
    assert!(driver.shows("It reaches beyond the maze."));
    driver.enter("Cells in one of its units", "1/16");
    driver.enter("Go to tick", "6");
    driver.enter("Find agent by id", "0");
    assert!(
        driver.subject().agents()[0].position == Vec2::new(3.5, 0.5)
            && driver.shows("guard")
            && driver.shows("Clears at ")
            && driver.shows("s (tick 1")
    );

    driver.press_with(Modifiers::COMMAND, Key::E);
    driver.enter_path(&driver.path("report.png"));
    assert!(formats::load(&driver.path("report.png")).unwrap().recording().is_some());
    let mut reader = Driver::on(QUEUE);
    reader.open(&driver.path("report.png"));
    assert_eq!(reader.workbench().reopened_report().unwrap().verdict, ReportMatch::Same);

    driver.click("Compare with the simulation");
    assert!(
        driver.shows("Clears in 2.25 s, was ")
            && driver.subject().pinned.unwrap().frame.agents[0].position == Vec2::new(3.5, 0.5)
    );
}

#[test]
fn a_long_recording_is_surveyed_to_its_end_and_is_not_called_stuck() {
    let mut driver = Driver::on(QUEUE);
    let rows: String = (0..=24).map(|tick| format!("{},1,{tick}.5,2.5\n", tick * 500)).collect();
    fs::write(driver.path("run.csv"), format!("tick,id,x,y\n{rows}")).unwrap();
    driver.open(&driver.path("run.csv"));
    assert!(driver.shows("Ends at ") && driver.shows("s (tick 12,000"));
}

#[test]
fn a_recording_in_pixels_is_scaled_to_the_level_that_it_is_put_on() {
    let mut driver = imported();
    fs::write(driver.path("run.csv"), "tick,id,x,y\n0,0,24,8\n9,0,88,8\n").unwrap();
    ["Source", "Play a recording on the maze…"].into_iter().for_each(|label| driver.click(label));
    driver.enter_path(&driver.path("run.csv"));
    assert_eq!(driver.subject().agents()[0].position, Vec2::new(1.5, 0.5));
}

#[test]
fn a_godot_scene_takes_another_cell_size_and_follows_its_file() {
    let (mut driver, yard) = (Driver::on(QUEUE), include_str!("../../docs/examples/yard.tscn"));
    fs::write(driver.path("yard.tscn"), yard).unwrap();
    driver.open(&driver.path("yard.tscn"));
    assert!(driver.shows("Godot scene imported"));
    driver.press_with(Modifiers::COMMAND, Key::I);
    driver.enter("Cell size", "32");
    ["RigidBody2D", "Import"].into_iter().for_each(|label| driver.click(label));
    let row =
        |driver: &Driver| Format::Text.write(&driver.maze()).lines().nth(5).unwrap().to_owned();
    assert_eq!(row(&driver), ".S.....##.....##...E");

    fs::write(driver.path("yard.tscn"), yard.replace("(256, 160)", "(128.0, 160)")).unwrap();
    driver.wait_until(|driver| row(driver) == ".S.##.........##...E");
}

#[test]
fn a_maze_defence_line_is_pasted_edited_and_copied_back_out() {
    let (mut driver, line) = (Driver::on(QUEUE), include_str!("../../docs/examples/gauntlet.txt"));
    driver.harness.event(Event::Paste("a shopping list".into()));
    driver.wait_until(|driver| driver.shows("Nothing is pasted"));
    driver.harness.event(Event::Paste(line.into()));
    driver.wait_until(|driver| driver.maze().towers().len() == 21);

    driver.press(Key::B);
    driver.press_with(Modifiers::SHIFT, Key::X);
    driver.click_cell(Cell::new(6, 6));
    driver.harness.event(Event::Copy);
    let copied = (0..10).find_map(|_| {
        driver.harness.step();
        driver.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    });
    let (maze, _) = formats::parse_maze_defence(&copied.unwrap()).unwrap();
    assert_eq!((maze.towers().len(), maze.tiles()), (20, driver.maze().tiles()));
}

#[test]
fn a_file_too_long_to_read_at_once_opens_with_its_start_and_then_whole() {
    let (mut driver, remark) = (Driver::on(QUEUE), "-".repeat(9000));
    let rows: String =
        (0..2000).map(|tick| format!("{tick},1,{},2.5,{remark}\n", tick / 100)).collect();
    fs::write(driver.path("run.csv"), format!("tick,id,x,y,remark\n{rows}")).unwrap();
    assert!(formats::open_start(&driver.path("run.csv")).is_some());
    driver.open(&driver.path("run.csv"));
    assert_eq!(driver.maze().last_recorded_tick(), Some(1999));
    assert!(!driver.shows("only the start") && !driver.workbench().info().is_unsaved);
}
