use jamscope_engine::diagnosis::{Breakpoint, Watch};
use jamscope_engine::run::{Run, Survey};
use jamscope_engine::sim::AgentId;
use jamscope_formats as formats;

use super::Folder;
use super::samples::*;

#[test]
fn a_small_file_that_claims_too_much_is_refused_without_allocating_for_it() {
    let folder = Folder::new();
    let mut vast_level = level("Vast", [0; 3], &["0"], &[]);
    (vast_level["pxWid"], vast_level["pxHei"]) = (64_000.into(), 64_000.into());

    let mut vast_picture = Vec::new();
    png::Encoder::new(&mut vast_picture, 16_000, 16_000).write_header().unwrap();
    let bomb = format!(
        r#"<layer name="L"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        zlib(&vec![0; 4_000_000])
    );
    let recording = "Maze(version: 1, rows: [\".\"], recording: (scale: 1, offset: (0, 0), flip_y: false, columns: (\"\", \"\", \"\", \"\"), time_unit: Ticks, bytes: 2000000000, data: \"\"))";
    let vast_shape = r#"<object width="128000" height="128000"/>"#;
    for (name, bytes, message) in [
        ("a.tmx", tmx(16_385, 1, "").into_bytes(), "out of range"),
        ("a.tmx", tmx(9000, 9000, "").into(), "out of range"),
        ("a.tmx", tmx(8000, 8000, &layer("collision", "1").repeat(5)).into(), "1 GiB"),
        ("a.tmx", tmx(8000, 8000, &objects("collision", &vast_shape.repeat(5))).into(), "1 GiB"),
        (
            "a.tmx",
            tmx(8000, 8000, &objects("collision", vast_shape)).into(),
            "nearly all of it is empty",
        ),
        (
            "a.ldtk",
            project([Some("wall"), None], std::slice::from_ref(&vast_level)).to_string().into(),
            "nearly all of it is empty",
        ),
        ("a.tmx", tmx(2, 2, &bomb).into(), "more tiles than its 4 cells"),
        ("a.tmx", tmx(1, 1, &"<group>".repeat(5000)).into(), "nested more than 64 deep"),
        ("a.tmj", "{\"layers\":[".repeat(5000).into(), "recursion limit"),
        ("a.tmj", infinite(&[(i32::MIN, &[1; 4]), (i32::MAX, &[1; 4])]).into(), "out of range"),
        (
            "a.ldtk",
            project([Some("wall"), None], &vec![vast_level; 5]).to_string().into(),
            "cells together",
        ),
        ("a.png", vast_picture, "out of range"),
        ("a.csv", "1,".repeat(17_000).into(), "out of range"),
        ("a.txt", ("o".to_owned() + &"---o".repeat(9000)).into(), "out of range"),
        (
            "a.csv",
            "tick,id,x,y\n0,0,0,0\n4000000000,0,1,1".into(),
            "at most 10000000 recorded ticks",
        ),
        ("a.ron", recording.into(), "1 GiB"),
    ] {
        let memory = allocation_counter::measure(|| folder.assert_refused(name, &bytes, message));
        assert!(memory.bytes_max < 8 << 20, "{message}: {} bytes", memory.bytes_max);
    }
}

#[test]
fn too_many_maps_or_agents_are_refused() {
    let folder = Folder::new();
    let maps = vec![r#"{"fileName":"a.tmx"}"#; 100_001].join(",");
    folder.assert_refused("a.world", format!("{{\"maps\":[{maps}]}}"), "1 to 100000 maps");
    let spawners: String = (0..100_001)
        .map(|index| {
            format!(r#"<object type="spawn" x="{}" y="{}"/>"#, index % 400 * 16, index / 400 * 16)
        })
        .collect();
    folder.assert_refused(
        "a.tmx",
        tmx(400, 400, &objects("O", &spawners)),
        "at most 2000000 agents",
    );
}

#[test]
fn a_large_recorded_id_costs_no_more_than_a_small_one_and_finds_the_same_jam() {
    let folder = Folder::new();
    let survey = |id: u32| {
        let rows: String = (0..60)
            .map(|tick| {
                format!(
                    "{tick},3,{}.5,1.5,20,1.5\n{tick},{id},{}.5,1.5,20,1.5\n",
                    tick.min(5),
                    tick.min(5) + 1
                )
            })
            .collect();
        let maze =
            formats::load(&folder.write("run.csv", format!("tick,id,x,y,goal_x,goal_y\n{rows}")))
                .unwrap();
        let mut survey = Survey::new(Run::new(maze).unwrap());
        let mut watch = Watch::new(&[Breakpoint::Waited(Some(AgentId(id)), 3)]);
        let mut hits = 0;
        while !survey.is_over() {
            survey.advance();
            hits += watch.observe(survey.run().frame(), survey.run().waiting()).len();
        }
        assert!(survey.run().frame().agent(AgentId(id)).is_some());
        (
            survey
                .jams()
                .iter()
                .map(|jam| (jam.kind, jam.cell, jam.ticks_lost))
                .collect::<Vec<_>>(),
            hits,
        )
    };
    let small = survey(4);
    let memory = allocation_counter::measure(|| assert_eq!(survey(1_999_999), small));
    assert!(
        !small.0.is_empty() && memory.bytes_max < 1 << 20,
        "{small:?}, {} bytes",
        memory.bytes_max
    );
}
