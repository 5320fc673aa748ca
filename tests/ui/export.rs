use std::fs;

use egui::{Event, Key, Modifiers, Rect, pos2};
use jamscope::views::Layer;
use jamscope::workbench::OpenedDocument;
use jamscope_assets::{BYPASS, TWO_DOORS};
use jamscope_engine::geometry::Cell;

use crate::driver::Driver;
use crate::picture::Picture;

pub fn export(driver: &mut Driver, extent: &str, [width, height]: [u32; 2]) -> Picture {
    let path = driver.path("picture.png");
    _ = fs::remove_file(&path);
    driver.press_with(Modifiers::COMMAND, Key::E);
    driver.click(extent);
    driver.enter("Width", &width.to_string());
    driver.enter("Height", &height.to_string());
    driver.enter_path(&path);
    let picture = Picture::read(&path);
    assert_eq!(picture.size(), (width as usize, height as usize));
    picture
}

fn open_text(driver: &mut Driver, text: &str) {
    fs::write(driver.path("maze.txt"), text).unwrap();
    driver.open(&driver.path("maze.txt"));
}

#[test]
fn an_export_holds_all_four_corners_of_the_view_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.5] {
        let mut driver = Driver::launch(Some(OpenedDocument::sample(BYPASS)), scale);
        open_text(
            &mut driver,
            &format!("{}E", (".".repeat(61) + "\n").repeat(60) + &".".repeat(60)),
        );
        (0..3).for_each(|_| driver.click("Zoom in"));

        // A frozen agent on the last whole cell inside each corner.
        let view = driver.workbench().maze_bench().camera().visible();
        let (min, max) = (view.min.ceil().as_ivec2(), view.max.floor().as_ivec2() - 1);
        driver.click("Frozen agent tool");
        for (x, y) in [(min.x, min.y), (max.x, min.y), (min.x, max.y), (max.x, max.y)] {
            driver.click_cell(Cell::new(x, y));
        }
        assert_eq!(driver.maze().agents().len(), 4);

        for size in [[1000, 700], [500, 900]] {
            let (picture, palette) =
                (export(&mut driver, "This view", size), driver.subject().palette());
            // The legend has a frozen agent too, but no row of it is mostly floor.
            let floor = picture.find(palette.floor);
            let rows =
                floor.chunk_by(|a, b| a.y == b.y).filter(|row| row.len() > picture.width / 2);
            let scene = Rect::from_points(&rows.flatten().copied().collect::<Vec<_>>());
            let marks: Vec<_> = picture
                .find(palette.frozen)
                .into_iter()
                .filter(|&point| scene.contains(point))
                .collect();
            let span = Rect::from_points(&marks);
            let quarter = |corner| {
                marks
                    .iter()
                    .filter(|&&point| Rect::from_two_pos(span.center(), corner).contains(point))
                    .count()
            };
            let counts =
                [span.left_top(), span.right_top(), span.left_bottom(), span.right_bottom()]
                    .map(quarter);
            let (least, most) = (counts.iter().min().unwrap(), counts.iter().max().unwrap());
            assert!(*least > 50 && most - least < most / 4, "scale {scale}, {size:?}: {counts:?}");
            let cells = (max - min + 1).as_vec2();
            assert!((span.aspect_ratio() - cells.x / cells.y).abs() < 0.05);
        }
    }
}

#[test]
fn the_whole_maze_is_exported_wherever_the_view_is() {
    let mut driver = Driver::on(TWO_DOORS);
    let fitted = export(&mut driver, "Whole maze", [800, 500]);
    driver.harness.hover_at(driver.on_screen([3.0, 3.0]));
    driver.harness.event(Event::Zoom(6.0));
    driver.settle();
    assert_eq!(
        export(&mut driver, "Whole maze", [800, 500]).differences(&fitted, Rect::EVERYTHING),
        0
    );
    assert!(
        export(&mut driver, "This view", [800, 500]).differences(&fitted, Rect::EVERYTHING)
            > 10_000
    );
}

#[test]
fn the_name_tick_seed_and_legends_are_in_the_picture() {
    let caption = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 40.0));
    let mut driver = Driver::on(BYPASS);
    driver.click("Setup");
    let mut before = export(&mut driver, "Whole maze", [1280, 720]);
    for (field, value) in [("Name", "Keep"), ("Go to tick", "3"), ("Seed", "77")] {
        driver.enter(field, value);
        let after = export(&mut driver, "Whole maze", [1280, 720]);
        assert!(after.differences(&before, caption) > 20, "{field}");
        before = after;
    }
    driver.click("Layers");
    driver.click("Paths and distances");
    driver.click(Layer::Distance.title());
    let legends = Rect::from_min_max(pos2(0.0, 670.0), pos2(1280.0, 720.0));
    assert!(export(&mut driver, "Whole maze", [1280, 720]).differences(&before, legends) > 500);
}

#[test]
fn a_maze_wider_than_any_texture_draws_with_the_heatmap_on() {
    let mut driver = Driver::on(BYPASS);
    open_text(&mut driver, &format!("b{0}b.......E\n.{0}.........", ".".repeat(8990)));
    assert_eq!(driver.maze().size().width(), 9000);
    let exported = export(&mut driver, "Whole maze", [8192, 300]);
    assert!(Rect::from_points(&exported.find(driver.subject().palette().floor)).width() > 8000.0);

    driver.enter("Find agent by id", "1");
    let picture = driver.screenshot();
    let [ahead, behind] = [8993.5, 8989.5].map(|x| picture.at(driver.on_screen([x, 0.5])));
    assert_eq!(behind, driver.subject().palette().floor);
    assert_ne!(ahead, behind);
}
