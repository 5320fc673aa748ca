//! Bodies, areas, markers and other nodes that can become walls, exits or spawners.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::DAffine2;
use jamscope_engine::maze::{Choices, Role, WallSource};

use super::project::Linked;
use super::shapes;
use super::tree::{SceneNode, Tree};
use super::value::NodeProperties;
use crate::FileError;
use crate::import::level::LevelObject;
use crate::import::shape::Shape;
use crate::import::words;

pub const STATIC_BODY: &str = "StaticBody2D";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    StaticBody,
    MovingBody,
    Area,
    Marker,
    /// Any other node that is an instance, is in a group or has a telling name.
    Other,
}

impl Kind {
    pub fn of(class: &str) -> Option<Self> {
        Some(match class {
            STATIC_BODY => Self::StaticBody,
            "CharacterBody2D" | "KinematicBody2D" | "RigidBody2D" | "AnimatableBody2D" => {
                Self::MovingBody
            }
            "Area2D" => Self::Area,
            "Marker2D" | "Position2D" => Self::Marker,
            "" | "Node2D" | "Sprite" | "Sprite2D" | "AnimatedSprite" | "AnimatedSprite2D" => {
                Self::Other
            }
            _ => return None,
        })
    }

    pub fn has_shapes(self) -> bool {
        matches!(self, Self::StaticBody | Self::MovingBody | Self::Area)
    }
}

pub struct GodotObject {
    pub kind: Kind,
    /// Its names, and the point at which it stands.
    pub thing: LevelObject,
    pub shapes: Vec<Shape>,
    pub is_one_way: bool,
    /// Why it lacks a shape.
    pub unread: Option<Rc<str>>,
    /// What to choose to make a wall of it: its class, then its groups and the node that holds it.
    /// Only a body that collides has any.
    pub sources: Vec<WallSource>,
}

impl GodotObject {
    pub fn of(
        tree: &Tree,
        index: usize,
        to_scene: DAffine2,
        choices: &Choices,
    ) -> Result<Option<Self>, FileError> {
        let node = &tree.nodes[index];
        let Some(kind) = Kind::of(&node.class).filter(|&kind| index > 0 || kind.has_shapes())
        else {
            return Ok(None);
        };
        // A node with a stock name, such as `Area2D` or `3`, goes by that of the one above it.
        let is_stock =
            |node: &SceneNode| node.scene.is_none() && Kind::of(stem(&node.name)).is_some();
        let parent = node.parent.filter(|&parent| parent > 0).map(|parent| &tree.nodes[parent]);
        let named = parent.filter(|_| is_stock(node)).unwrap_or(node);
        let holder = if std::ptr::eq(named, node) || named.scene.is_none() {
            node.parent
        } else {
            named.parent
        };
        let holder = holder.filter(|&holder| holder > 0);

        let label = Some(stem(&named.name)).filter(|stem| !stem.is_empty()).map(Into::into);
        let label =
            label.or_else(|| Some(named.scene.as_ref()?.stem())).unwrap_or(node.class.clone());
        let mut thing =
            LevelObject::new(label, node.name.clone(), shapes::point(to_scene.translation));
        thing.aliases.extend(names(node).chain(names(named)));
        let is_body = matches!(kind, Kind::StaticBody | Kind::MovingBody);
        let own_names = thing.aliases.len();
        thing.aliases.extend(
            holder
                .iter()
                .filter(|_| kind != Kind::Other)
                .flat_map(|&holder| names(&tree.nodes[holder])),
        );
        // What holds a marker or an area says what it is for. What holds a body or a sprite may not.
        let telling = &thing.aliases[..if is_body { 0 } else { thing.aliases.len() }];
        thing.usual_role = telling.iter().find_map(|name| words::role_in(name));
        let is_named =
            || thing.aliases[..own_names].iter().any(|name| choices.role_of(name).is_some());
        if kind == Kind::Other
            && node.scene.is_none()
            && node.groups.is_empty()
            && thing.usual_role.is_none()
            && !is_named()
        {
            return Ok(None);
        }
        thing.aliases.push(node.class.clone());

        let mut sources = Vec::new();
        if is_body
            && node.number("collision_layer", 1.0)? != 0.0
            && !is_out_of_physics(tree, index)?
        {
            let classes = [&node.class].into_iter().chain(&node.groups).chain(&named.groups);
            sources.extend(classes.cloned().map(WallSource::Class));
            sources.extend(holder.map(|holder| WallSource::Layer(tree.path(holder))));
        }
        Ok(Some(Self { kind, thing, shapes: Vec::new(), is_one_way: false, unread: None, sources }))
    }

    pub fn add_shapes(&mut self, shapes: Linked<Vec<Shape>>, is_one_way: bool) {
        self.is_one_way |= is_one_way;
        match shapes {
            Ok(shapes) => self.shapes.extend(shapes),
            Err(why) => self.unread = Some(why),
        }
    }

    /// Its share of the limit on corners, by the room that its names take.
    pub fn weight(&self) -> usize {
        let names = self
            .thing
            .aliases
            .iter()
            .map(String::as_str)
            .chain(self.sources.iter().map(WallSource::name));
        names.map(str::len).sum::<usize>() / 64
    }

    /// Whether it stops anything in the game.
    pub fn is_solid(&self) -> bool {
        !self.sources.is_empty() && (!self.shapes.is_empty() || self.unread.is_some())
    }

    /// Drops the plain nodes that only hold other objects, or only draw one.
    pub fn innermost(objects: BTreeMap<usize, Self>, tree: &Tree) -> Vec<Self> {
        let is_plain =
            |node: &usize| objects.get(node).is_none_or(|object| object.kind == Kind::Other);
        let above = |node: usize| {
            std::iter::successors(tree.nodes[node].parent, |&node| tree.nodes[node].parent)
        };
        let mut spare = BTreeSet::new();
        for (&node, object) in &objects {
            let has_role = object.thing.usual_role.is_some();
            if object.kind == Kind::Other
                && !has_role
                && above(node).any(|node| node > 0 && !is_plain(&node))
            {
                spare.insert(node);
                continue;
            }
            // A holder that is named for a role keeps it, unless what it holds has taken that over.
            let is_replaced = |holder: &usize| {
                objects.get(holder).is_some_and(|holder| {
                    holder.kind == Kind::Other && (has_role || holder.thing.usual_role.is_none())
                })
            };
            spare.extend(
                above(node).filter(is_replaced).filter(|_| has_role || object.kind != Kind::Other),
            );
        }
        objects
            .into_iter()
            .filter(|(node, _)| !spare.contains(node))
            .map(|(_, object)| object)
            .collect()
    }

    pub fn role(&self, choices: &Choices) -> Role {
        self.thing.role(choices).0
    }
}

/// Godot 4 takes a body out of physics while its processing is disabled, unless its `disable_mode` keeps it.
/// A whole scene that is disabled is only waiting to be started, so its root does not count.
fn is_out_of_physics(tree: &Tree, index: usize) -> Result<bool, FileError> {
    const INHERIT: f64 = 0.0;
    const DISABLED: f64 = 4.0;
    const REMOVE: f64 = 0.0;
    for node in tree.lineage(index).filter(|node| node.parent.is_some()) {
        let mode = node.number("process_mode", INHERIT)?;
        if mode != INHERIT {
            return Ok(
                mode == DISABLED && tree.nodes[index].number("disable_mode", REMOVE)? == REMOVE
            );
        }
    }
    Ok(false)
}

/// All that a node can be called by, the most deliberate first.
pub fn names(node: &SceneNode) -> impl Iterator<Item = String> {
    let own = [node.name.clone(), stem(&node.name).into()];
    node.groups.iter().cloned().chain(own).chain(node.scene.as_ref().map(|scene| scene.stem()))
}

/// A name without the number that Godot gives to a copy.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-@".contains(letter))
}
