//! The rules in files: a maze's own, and another editor's objects.

use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Aim, FeatureKind, Maze};
use jamscope_engine::sim::Simulation;
use jamscope_formats as formats;
use jamscope_formats::{Format, Loss};

use crate::support::*;
use crate::version_1::fixture;

#[test]
fn every_rule_is_read_written_again_and_runs_as_it_always_has() {
    let maze = formats::load(&fixture("rules-v2.ron")).unwrap();
    assert!(FeatureKind::ALL.iter().all(|&kind| maze.ever_has(kind)));
    assert_eq!(
        (maze.edits().len(), maze.towers()[0].aim, maze.links()[0].capacity),
        (4, Aim::First, Some(2))
    );
    assert_eq!(Format::Ron.parse(&Format::Ron.write(&maze)).unwrap(), maze);
    assert!(Format::Text.losses(&maze).contains(&Loss::Rules));
    let hashes = [maze.clone(), horde(maze.clone()), navmesh(maze)]
        .map(|maze| run_to(maze, 120).hash().to_string());
    assert_eq!(hashes, ["bd6b33aee14f2366", "b058973828d2babb", "9889750ff84e860e"]);
}

#[test]
fn nonsense_is_an_error_that_names_its_entry() {
    for (fields, words) in [
        ("zones: [(at: (0, 0)), (at: (1, 0), cost: -1)]", ["zones[1]", "`cost`"]),
        ("zones: [(at: (1, 0), speed: 0)]", ["zones[0]", "`speed`"]),
        ("zones: [(at: (3, 0), size: (9, 1))]", ["zones[0]", "outside"]),
        ("groups: [(checkpoints: [(1, 0), (2, 0)])]", ["checkpoints[1]", "is a wall"]),
        ("groups: [(health: 0)]", ["`health`", "not `0`"]),
        ("links: [(from: (1, 0), to: (9, 0))]", ["links[0]", "outside"]),
        ("links: [(from: (1, 0), to: (3, 0), ms: -5)]", ["links[0]", "`ms`"]),
        ("targets: [(group: 3, path: [(1, 0)])]", ["targets[0]", "group"]),
        ("targets: [(path: [])]", ["targets[0]", "`path`"]),
        ("towers: [(at: (2, 0), range: NaN)]", ["towers[0]", "range"]),
        ("towers: [(at: (2, 0), range: 1, interval_ms: 0)]", ["towers[0]", "interval_ms"]),
    ] {
        let error = Format::Ron
            .parse(&format!(r#"(version: 2, rows: ["b.#.E"], {fields})"#))
            .unwrap_err()
            .to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{fields}: {error}");
    }
}

fn load(name: &str, text: &str) -> Maze {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    formats::load(&folder.path().join(name)).unwrap()
}

#[track_caller]
fn assert_has_the_objects(maze: &Maze) {
    let features: Vec<_> = maze.features().map(|feature| feature.to_string()).collect();
    assert_eq!(
        features,
        [
            "zone:1,1,2,1,speed=0.5,cost=3,damage=0",
            "tower:4,0,1,1,range=2.5,damage=2,interval_ms=1000,aim=nearest",
            "checkpoint:5,1,group=0",
            "checkpoint:0,2,group=0",
            "link:0,1,5,2,ms=2000,two_way=false,capacity=0",
        ]
    );
    assert!(maze.tiles().is_wall(Cell::new(4, 0)));
}

#[test]
fn tiled_objects_become_rules() {
    let properties = |all: &[(&str, &str)]| {
        let each = all.iter().map(|(name, value)| {
            format!(r#"<property name="{name}" type="float" value="{value}"/>"#)
        });
        format!("<properties>{}</properties>", String::from_iter(each))
    };
    let objects = [
        format!(
            r#"<object id="1" type="zone" x="16" y="16" width="32" height="16">{}</object>"#,
            properties(&[("speed", "0.5"), ("Cost", "3")])
        ),
        format!(
            r#"<object id="2" type="Tower" x="64" y="0" width="16" height="16">{}</object>"#,
            properties(&[("range", "2.5"), ("damage", "2")])
        ),
        format!(
            r#"<object id="3" type="checkpoint" x="8" y="40">{}<point/></object>"#,
            properties(&[("order", "2")])
        ),
        format!(
            r#"<object id="4" type="checkpoint" x="88" y="24">{}<point/></object>"#,
            properties(&[("order", "1")])
        ),
        format!(
            r#"<object id="5" type="link" x="8" y="24">{}<polyline points="0,0 80,16"/></object>"#,
            properties(&[("ms", "2000")])
        ),
    ];
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="6" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="Collision" width="6" height="3"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<objectgroup name="Things">{}</objectgroup></map>"#,
        objects.concat()
    );
    assert_has_the_objects(&load("rules.tmx", &map));
}

#[test]
fn ldtk_entities_become_rules() {
    use serde_json::{Value, json};
    let entity = |kind: &str, [x, y, width]: [u32; 3], fields: Value| {
        let field = |(name, value): (&String, &Value)| json!({"__identifier": name, "__type": "Float", "__value": value});
        let fields: Vec<_> = fields.as_object().unwrap().iter().map(field).collect();
        json!({"__identifier": kind, "iid": format!("{x}-{y}"), "__grid": [x, y], "__pivot": [0, 0], "px": [16 * x, 16 * y], "width": 16 * width, "height": 16, "fieldInstances": fields})
    };
    let entities = [
        entity("Zone", [1, 1, 2], json!({"speed": 0.5, "Cost": 3})),
        entity("Tower", [4, 0, 1], json!({"range": 2.5, "damage": 2})),
        entity("Checkpoint", [0, 2, 1], json!({"order": 2})),
        entity("Checkpoint", [5, 1, 1], json!({"order": 1})),
        entity("Link", [0, 1, 1], json!({"ms": 2000, "to": {"cx": 5, "cy": 2}})),
    ];
    let layer = |name: &str, kind: &str, cells: Vec<u8>, entities: &[Value]| json!({"__identifier": name, "__type": kind, "__cWid": 6, "__cHei": 3, "__gridSize": 16, "layerDefUid": 1, "intGridCsv": cells, "entityInstances": entities});
    let layers = [
        layer("Entities", "Entities", Vec::new(), &entities),
        layer("Collision", "IntGrid", [vec![1], vec![0; 17]].concat(), &[]),
    ];
    let level = json!({"identifier": "Level_0", "iid": "level", "worldX": 0, "worldY": 0, "pxWid": 96, "pxHei": 48, "layerInstances": layers});
    let project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"layers": []}, "levels": [level]});
    assert_has_the_objects(&load("rules.ldtk", &project.to_string()));
}
