//! Tiled's collision shapes: those of tiles, and objects that are thinner than a cell.

use jamscope_engine::maze::{Choices, Role};

use super::samples::*;
use super::{Folder, rows};

/// Tile 1 is a tree of 2 x 3 cells, with a trunk at the bottom right.
const TREES: &str = r#"<tileset firstgid="1" tilewidth="32" tileheight="48"><tile id="0" class="tree">
<objectgroup><object x="18" y="34" width="12" height="12"/><object x="4" y="4"><point/></object></objectgroup></tile></tileset>"#;

#[test]
fn a_large_tiles_shape_lies_where_the_tile_is_drawn() {
    let folder = Folder::new();
    let with = |id: u32| layer("L", &format!("0,0,0,0,0,0,{id},0,0"));
    let shifted = TREES.replace("<tile id", r#"<tileoffset x="16" y="-16"/><tile id"#);
    let object = |rest| objects("L", &format!(r#"<object {rest}/>"#));
    for (tileset, body, expected) in [
        (TREES, with(1), ["...", "...", ".#."]),
        (TREES, with(1 | 1 << 31), ["...", "...", "#.."]),
        (TREES, with(1 | 1 << 30), [".#.", "...", "..."]),
        (TREES, with(1 | 1 << 29), ["...", "...", "..#"]),
        (&shifted, with(1), ["...", "..#", "..."]),
        (TREES, object(r#"gid="1" x="16" y="32" width="32" height="48""#), ["...", "..#", "..."]),
        (TREES, object(r#"gid="1" x="-16" y="48" width="64" height="96""#), ["...", ".##", ".##"]),
        (TREES, object(r#"gid="1" width="32" height="48" rotation="90""#), ["...", "#..", "..."]),
    ] {
        assert_eq!(
            folder.rows("a.tmx", tmx(3, 3, &(tileset.to_owned() + &body)), &[]),
            expected,
            "{body}"
        );
    }
    let map = tmx(3, 3, &(TREES.to_owned() + &with(1)));
    assert_eq!(folder.rows("a.tmx", map, &["class:tree"]), ["...", "...", "#.."]);
}

#[test]
fn nothing_slips_through_a_thin_fence_at_any_angle() {
    let folder = Folder::new();
    let turned = (0..180).step_by(7).map(|degrees| {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        let [x, y] = [83.0 - 200.0 * cosine, 77.0 - 200.0 * sine];
        format!(r#"<object x="{x}" y="{y}" width="400" height="2" rotation="{degrees}"/>"#)
    });
    let corner = r#"<object><polygon points="66,0 68,0 68,68 0,68 0,66 66,66"/></object>"#;
    for fence in turned.chain([corner.into()]) {
        let map = tmx(10, 10, &objects("collision", &fence));
        let (_, summary) = folder.import("a.tmx", map, &Choices::default()).unwrap();
        assert!(summary.cut_off_count == 1 && summary.wall_cells <= 20, "{fence}: {summary}");
    }
}

#[test]
fn an_objects_own_word_and_its_role_come_before_its_layers() {
    let (folder, mut choices) = (Folder::new(), Choices::default());
    let open = r#"<properties><property name="collides" value="false"/></properties>"#;
    let block = |x, kind, inside| {
        format!(r#"<object type="{kind}" x="{x}" width="16" height="16">{inside}</object>"#)
    };
    let walls = [block(0, "", ""), block(16, "", open), block(32, "Door", "")].concat();
    let map =
        tmx(5, 1, &(objects("collision", &walls) + &objects("props", &block(48, "Crate", ""))));
    assert_eq!(folder.rows("a.tmx", &map, &[]), ["#.#.."]);
    choices.roles.extend([("door".into(), Role::Ignored), ("crate".into(), Role::Wall)]);
    assert_eq!(rows(&folder.import("a.tmx", &map, &choices).unwrap().0), ["#..#."]);
}

#[test]
fn spawns_on_one_spot_all_send_their_agents() {
    let spawn = r#"<object type="spawn" x="4" y="4"><point/></object>"#;
    let map = tmx(2, 1, &objects("O", &spawn.repeat(3)));
    assert_eq!(
        Folder::new().import("a.tmx", map, &Choices::default()).unwrap().0.agents_to_spawn(),
        60
    );
}
