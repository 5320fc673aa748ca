//! A fault in background work is told to the designer.

use egui::OutputCommand;
use egui_kittest::kittest::Queryable;
use jamscope_assets::QUEUE;

use crate::driver::Driver;

#[test]
fn a_task_that_panics_is_reported_and_is_in_the_diagnostics() {
    let mut driver = Driver::on(QUEUE);
    driver.workbench().tasks().run("counting sheep", |_| panic!("one got away")).finish();
    driver.settle();
    assert!(driver.shows("hit a fault while counting sheep: one got away"));
    driver.click("Close");

    driver.click("Help");
    driver.harness.get_by_label("Copy diagnostics").click();
    let copied = (0..20).find_map(|_| {
        driver.harness.step();
        driver.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    });
    let copied = copied.unwrap();
    for part in
        [env!("CARGO_PKG_VERSION"), "Graphics: ", "16 x 3 cells", "counting sheep", "one got away"]
    {
        assert!(copied.contains(part), "{part} is not in {copied}");
    }
}
