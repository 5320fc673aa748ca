//! What the name of a layer, a value or a property says about walls, and that of a node about its role.

use jamscope_engine::maze::Role;

const COLLISION: &[&str] = &["collision", "collider", "collide", "collidable"];
const WALL: &[&str] =
    &["wall", "solid", "obstacle", "blocked", "blocking", "barrier", "impassable", "unwalkable"];
const FLOOR: &[&str] = &[
    "floor",
    "ground",
    "grass",
    "sand",
    "path",
    "road",
    "carpet",
    "walkable",
    "passable",
    "empty",
    "air",
    "background",
    "bg",
];
const NEGATION: &[&str] = &["no", "non", "not"];
/// These say nothing either way, as in `CollisionLayer` or `is_solid`.
const FILLER: &[&str] = &["layer", "tile", "object", "map", "int", "grid", "is", "has"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The word itself, which a game reads and does not draw.
    Collision,
    Wall,
    Floor,
    Unknown,
}

impl Meaning {
    /// The last word counts: a `stone wall` is a wall, and a `wall shadow` is not.
    pub fn of(name: &str) -> Self {
        let words: Vec<_> = words(name).filter(|word| !is_in(FILLER, word)).collect();
        let Some((last, before)) = words.split_last() else { return Self::Unknown };
        let follows = |list| before.iter().any(|word| is_in(list, word));
        let is_wall = is_in(COLLISION, last) || is_in(WALL, last);
        match (is_wall, is_in(FLOOR, last), follows(NEGATION)) {
            (true, _, false) if before.is_empty() && is_in(COLLISION, last) => Self::Collision,
            (true, _, false) if !follows(FLOOR) => Self::Wall,
            (_, true, true) => Self::Wall,
            (true, _, true) | (_, true, false) => Self::Floor,
            _ => Self::Unknown,
        }
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Collision | Self::Wall)
    }
}

/// The role that a name's last word gives: `EnemySpawnPoint2` is a spawner, and `ExitSign` is nothing.
pub fn role_in(name: &str) -> Option<Role> {
    const PLACE: &[&str] = &["point", "location", "position", "pos", "marker", "area", "zone", "d"];
    const NO_AGENT: &[&str] =
        &["bullet", "projectile", "shot", "bomb", "item", "coin", "loot", "pickup"];
    let words: Vec<_> = words(name).filter(|word| !is_in(PLACE, word)).collect();
    let (last, before) = words.split_last()?;
    if is_in(&["exit", "warp"], last) {
        return Some(Role::Exit);
    }
    let is_for_agents = !before.iter().any(|word| is_in(NO_AGENT, word));
    (is_in(&["spawn", "spawner", "spawnpoint"], last) && is_for_agents).then_some(Role::Spawner)
}

/// Whether a word is listed, or is the plural of one that is.
fn is_in(list: &[&str], word: &str) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one))
}

/// In lower case, parted by what is no letter and where a capital follows a small letter.
fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|letter: char| !letter.is_alphabetic()).flat_map(|part| {
        let letters: Vec<_> = part.chars().collect();
        let words = letters.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase()));
        words.map(|word| String::from_iter(word).to_lowercase()).collect::<Vec<_>>()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_what_its_last_word_does() {
        for (meaning, names) in [
            (Meaning::Collision, ["COLLISIONS", "CollisionLayer", "collider_2"]),
            (Meaning::Wall, ["Walls", "stone_wall", "NotWalkable"]),
            (Meaning::Floor, ["Floor 1", "no-collision", "tallGrass"]),
            (Meaning::Unknown, ["Wall_shadows", "Background walls", "Tile Layer 1"]),
        ] {
            names.iter().for_each(|name| assert_eq!(Meaning::of(name), meaning, "{name}"));
        }
    }
}
