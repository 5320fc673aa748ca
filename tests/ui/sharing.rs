//! Web pages, pasted pictures, and pictures of two runs.

use std::fs;
use std::sync::Arc;

use egui::{Event, OutputCommand, Rect, pos2};
use jamscope::command::Command;
use jamscope::workbench::ReportMatch;
use jamscope_assets::{BYPASS, TWO_DOORS};
use jamscope_engine::geometry::Cell;

use crate::driver::Driver;
use crate::export::export;

fn page(driver: &mut Driver) -> String {
    driver.enter_path(&driver.path("page.html"));
    let page = fs::read_to_string(driver.path("page.html")).unwrap();
    fs::remove_file(driver.path("page.html")).unwrap();
    page
}

fn compare_with_wider_doors(driver: &mut Driver) {
    ["Pin or unpin the run", "Wall tool", "Floor"]
        .into_iter()
        .for_each(|label| driver.click(label));
    [16, 29].into_iter().for_each(|x| driver.click_cell(Cell::new(x, 7)));
}

#[test]
fn the_export_menu_writes_a_page_of_the_run_the_comparison_or_a_folder() {
    let mut driver = Driver::on(TWO_DOORS);
    driver.menu("Export", "Export web page…");
    assert!(page(&mut driver).contains("Door at (16, 8)"));

    compare_with_wider_doors(&mut driver);
    driver.menu("Export", "Export web page…");
    assert!(page(&mut driver).contains("was 47.25 s"));

    fs::create_dir(driver.path("levels")).unwrap();
    fs::write(driver.path("levels/sealed.txt"), "b#E").unwrap();
    driver.menu("Export", "Export a check of a folder…");
    driver.enter_path(&driver.path("levels"));
    let page = page(&mut driver);
    assert!(page.contains("sealed.txt") && page.contains("verdict fail"));
}

#[test]
fn side_by_side_fits_the_window_and_exports_both_runs() {
    let mut driver = Driver::on(TWO_DOORS);
    compare_with_wider_doors(&mut driver);
    driver.enter("Go to tick", "60");
    driver.click("Side by side");
    let window = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0));
    assert!(
        ["Pinned view", "Maze view"].iter().all(|view| window.contains_rect(driver.rect_of(view)))
    );

    let (picture, colour) =
        (export(&mut driver, "This view", [1280, 720]), driver.subject().palette().floor);
    let floor = picture.find(colour);
    let whole = Rect::from_points(&floor);
    let is_wide = whole.aspect_ratio() > 43.0 / 17.0;
    let first = floor
        .iter()
        .filter(
            |point| if is_wide { point.x < whole.center().x } else { point.y < whole.center().y },
        )
        .count();
    assert!((whole.aspect_ratio() / (43.0 / 17.0)).ln().abs() > 0.5, "one maze alone: {whole:?}");
    assert!(
        first.abs_diff(floor.len() / 2) < floor.len() / 10 && floor.len() > 100_000,
        "{first} of {}",
        floor.len()
    );
}

#[test]
fn a_copied_picture_reopens_when_pasted_unless_it_has_been_altered() {
    let mut author = Driver::on(TWO_DOORS);
    author.enter("Go to tick", "37");
    author.apply(Command::CopyPicture);
    let copied = (0..200_000).find_map(|_| {
        author.harness.step();
        author.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyImage(image) => Some(image.clone()),
            _ => None,
        })
    });
    let (mut reader, copied) = (Driver::on(BYPASS), copied.unwrap());
    let mut blurred = copied.clone();
    blurred.pixels.dedup();
    blurred.pixels.resize(copied.pixels.len(), egui::Color32::BLACK);
    reader.harness.event(Event::PasteImage(Arc::new(blurred)));
    reader.settle();
    assert!(reader.shows("Nothing is pasted"));

    reader.harness.event(Event::PasteImage(Arc::new(copied)));
    reader.settle();
    let verdict = reader.workbench().reopened_report().unwrap().verdict;
    assert_eq!((verdict, reader.moment().hash), (ReportMatch::Same, author.moment().hash));
}

#[test]
fn a_file_that_a_file_manager_has_copied_opens_when_pasted() {
    let mut driver = Driver::on(BYPASS);
    fs::write(driver.path("my level.txt"), "b......E").unwrap();
    let path = driver.path("my%20level.txt").to_str().unwrap().replace('\\', "/");
    driver.harness.event(Event::Paste(format!("file:///{}\r\n", path.trim_start_matches('/'))));
    driver.settle();
    assert_eq!(driver.maze().size().width(), 8);
}
