//! A scene's nodes, with those of the scenes that it instances or inherits from.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::file::{File, Section};
use super::project::Project;
use super::value::{NodeProperties, Value};
use crate::FileError;
use crate::import::shape::direction;

const MOST_NODES: usize = 1_000_000;
const MOST_BYTES: usize = 1 << 28;
const MOST_INSTANCING: usize = 32;
const MOST_DEPTH: usize = 256;
/// Classes with no place on the canvas, whose children start from its origin again.
pub const PLACELESS: [&str; 8] = [
    "WorldEnvironment",
    "Node",
    "CanvasLayer",
    "Viewport",
    "SubViewport",
    "Window",
    "Timer",
    "AnimationPlayer",
];

#[derive(Default)]
pub struct SceneNode {
    pub name: String,
    /// It is empty where that is known only to a scene that is missing.
    pub class: String,
    pub parent: Option<usize>,
    pub groups: Vec<String>,
    /// The scene that it is an instance of.
    pub scene: Option<Rc<File>>,
    /// Each overrides those before it.
    pub sections: Vec<Section>,
    /// Where a scene that is a tile stands in its layer.
    offset: DVec2,
    depth: usize,
}

impl NodeProperties for SceneNode {
    fn get(&self, key: &str) -> Option<Value> {
        let own = |section: &Section| {
            section.starting_with(key).next().filter(|(rest, _)| rest.is_empty()).map(|own| own.1)
        };
        self.sections.iter().rev().find_map(own).filter(Value::is_set)
    }
}

impl SceneNode {
    /// From its own coordinates to the scene's, given the same for its parent.
    pub fn transform(&self, parent: DAffine2) -> Result<DAffine2, FileError> {
        if PLACELESS.contains(&self.class.as_str()) {
            return Ok(DAffine2::IDENTITY);
        }
        let parent = if self.flag("top_level", false)? { DAffine2::IDENTITY } else { parent };
        // A control has margins in place of a position.
        let margin = |side: &str| {
            self.number(&format!("offset_{side}"), self.number(&format!("margin_{side}"), 0.0)?)
        };
        let position = self.vector("position", DVec2::new(margin("left")?, margin("top")?))?;
        let turn = self.number("rotation", self.number("rotation_degrees", 0.0)?.to_radians())?;
        let (skew, scale) = (self.number("skew", 0.0)?, self.vector("scale", DVec2::ONE)?);
        let [x, y] = [heading(turn) * scale.x, heading(turn + skew).perp() * scale.y];
        Ok(parent * DAffine2::from_cols(x, y, position + self.offset))
    }
}

/// Godot writes six digits of an angle, so a quarter turn is never quite one.
fn heading(radians: f64) -> DVec2 {
    let degrees = radians.to_degrees();
    let square = (degrees / 90.0).round() * 90.0;
    direction(if (degrees - square).abs() < 0.002 { square } else { degrees })
}

/// What a scene comes to with all its instances.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    instancing: usize,
}

impl Weight {
    fn add(&mut self, other: Self, project: &Project) -> Result<(), FileError> {
        (self.nodes, self.bytes) = (self.nodes + other.nodes, self.bytes + other.bytes);
        self.instancing = self.instancing.max(other.instancing);
        let excess = match *self {
            Self { nodes, .. } if nodes > MOST_NODES => format!("{MOST_NODES} nodes"),
            Self { bytes, .. } if bytes > MOST_BYTES => format!("{} MiB", MOST_BYTES >> 20),
            _ => return Ok(()),
        };
        Err(project.job.fault(format!("with its instances it comes to more than {excess}")))
    }
}

/// Every node comes after its parent.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<SceneNode>,
    children: HashMap<(usize, String), usize>,
    weights: HashMap<*const File, Weight>,
    weight: Weight,
}

impl Tree {
    pub fn of(scene: &Rc<File>, project: &mut Project) -> Result<Self, FileError> {
        let mut tree = Self { nodes: vec![SceneNode::default()], ..Self::default() };
        tree.weight = tree.weigh(scene, &mut Vec::new(), project)?;
        tree.fill(0, scene, project)?;
        Ok(tree)
    }

    /// Instances a scene that a layer has for a tile.
    pub fn add_tile(
        &mut self,
        scene: &Rc<File>,
        (layer, offset): (usize, DVec2),
        project: &mut Project,
    ) -> Result<(), FileError> {
        let is_same =
            |node: &SceneNode| node.scene.as_ref().is_some_and(|own| Rc::ptr_eq(own, scene));
        if self.lineage(layer).any(is_same) {
            return Err(instances_itself(scene, project));
        }
        let weight = self.weigh(scene, &mut Vec::new(), project)?;
        self.weight.add(weight, project)?;
        let root = self.add(layer, String::new(), project)?;
        (self.nodes[root].scene, self.nodes[root].offset) = (Some(Rc::clone(scene)), offset);
        self.fill(root, scene, project)
    }

    /// A node, its parent, and so on to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = &SceneNode> {
        let parent = |node: &&SceneNode| Some(&self.nodes[node.parent?]);
        std::iter::successors(Some(&self.nodes[node]), parent)
    }

    /// A node's path from the root, or the root's own name.
    pub fn path(&self, node: usize) -> String {
        let named = self.lineage(node).take(self.nodes[node].depth.max(1));
        let mut names: Vec<_> = named.map(|node| node.name.as_str()).collect();
        names.reverse();
        names.join("/")
    }

    /// Checks the limits before anything is instanced. `open` are the scenes that lead to this one.
    fn weigh(
        &mut self,
        scene: &Rc<File>,
        open: &mut Vec<*const File>,
        project: &mut Project,
    ) -> Result<Weight, FileError> {
        let (id, mut weight) = (Rc::as_ptr(scene), Weight::default());
        let known = self.weights.get(&id).copied();
        if open.contains(&id) {
            return Err(instances_itself(scene, project));
        } else if open.len() + known.map_or(0, |known| known.instancing) > MOST_INSTANCING {
            let cause = format!("its instances nest more than {MOST_INSTANCING} deep");
            return Err(project.job.fault(cause));
        } else if let Some(known) = known {
            return Ok(known);
        }
        open.push(id);
        for section in scene.sections("node") {
            weight.add(Weight { nodes: 1, bytes: section.bytes(), instancing: 0 }, project)?;
            if let Some(inner) = instance(&section, project)? {
                let inner = self.weigh(&inner, open, project)?;
                weight.add(Weight { instancing: inner.instancing + 1, ..inner }, project)?;
            }
        }
        open.pop();
        self.weights.insert(id, weight);
        Ok(weight)
    }

    /// Makes a node the root of a scene.
    fn fill(
        &mut self,
        root: usize,
        scene: &Rc<File>,
        project: &mut Project,
    ) -> Result<(), FileError> {
        for (index, section) in scene.sections("node").enumerate() {
            let name = section.attribute("name").map(|name| name.text());
            let name = name.ok_or_else(|| section.fault("this node has no `name`"))?;
            let node = match section.attribute("parent") {
                None if index == 0 => root,
                None => return Err(section.fault("only the first node can be without a `parent`")),
                Some(path) => {
                    let parent = self.descend(root, &path.text(), project)?;
                    self.child(parent, &name, project)?
                }
            };
            if let Some(inner) = instance(&section, project)? {
                self.fill(node, &inner, project)?;
                self.nodes[node].scene = Some(inner);
            }
            let groups = section.attribute("groups").map(|groups| groups.items()).transpose()?;
            let (node, class) = (&mut self.nodes[node], section.class());
            node.name = name;
            node.class = if class.is_empty() { std::mem::take(&mut node.class) } else { class };
            node.groups.extend(groups.iter().flatten().map(Value::text));
            node.sections.push(section);
        }
        Ok(())
    }

    fn descend(&mut self, from: usize, path: &str, project: &Project) -> Result<usize, FileError> {
        let mut names = path.split('/').filter(|name| !matches!(*name, "." | ""));
        names.try_fold(from, |parent, name| self.child(parent, name, project))
    }

    /// Finds or adds it. One that is only named as a parent belongs to a scene that is missing.
    fn child(&mut self, parent: usize, name: &str, project: &Project) -> Result<usize, FileError> {
        let key = (parent, name.to_owned());
        if let Some(&child) = self.children.get(&key) {
            return Ok(child);
        }
        let child = self.add(parent, name.into(), project)?;
        self.children.insert(key, child);
        Ok(child)
    }

    fn add(&mut self, parent: usize, name: String, project: &Project) -> Result<usize, FileError> {
        let depth = self.nodes[parent].depth + 1;
        if depth > MOST_DEPTH {
            return Err(project.job.fault(format!("its nodes nest more than {MOST_DEPTH} deep")));
        }
        Weight::default().add(Weight { nodes: self.nodes.len(), ..Weight::default() }, project)?;
        self.nodes.push(SceneNode { name, parent: Some(parent), depth, ..SceneNode::default() });
        Ok(self.nodes.len() - 1)
    }
}

fn instance(section: &Section, project: &mut Project) -> Result<Option<Rc<File>>, FileError> {
    section.attribute("instance").map_or(Ok(None), |scene| project.scene(&scene))
}

fn instances_itself(scene: &File, project: &Project) -> FileError {
    let name = scene.path.file_name().unwrap_or_default().display();
    project.job.fault(format!("the scene `{name}` instances itself, so it has no end"))
}
