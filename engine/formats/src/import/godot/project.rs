//! Finds and loads the files that a scene names, each once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file::{File, Reference, Section, SectionId};
use super::uids;
use super::value::Value;
use crate::import::job::ImportJob;
use crate::{FileError, disk};

/// Of all shapes together. A few lines can use a large one a million times.
const MOST_CORNERS: usize = 8_000_000;

/// What a reference leads to, or why its file is of no use. That matters only if the walls need it.
pub type Linked<T> = Result<T, Rc<str>>;

pub struct Project<'a, 'b> {
    pub job: &'a mut ImportJob<'b>,
    roots: Roots,
    files: HashMap<PathBuf, Linked<Rc<File>>>,
    /// What each `ext_resource` has led to, since finding a file takes the disk.
    links: HashMap<SectionId, Linked<Rc<File>>>,
    corners: usize,
}

impl<'a, 'b> Project<'a, 'b> {
    pub fn new(scene: &Rc<File>, job: &'a mut ImportJob<'b>) -> Self {
        let files = [(disk::absolute(&scene.path), Ok(Rc::clone(scene)))].into();
        Self { job, roots: Roots::above(&scene.path), files, links: HashMap::new(), corners: 0 }
    }

    /// The resource that a value refers to, in its own file or in another.
    pub fn resource(&mut self, value: &Value) -> Result<Linked<Section>, FileError> {
        if let (Reference::Embedded, section) = value.referent()? {
            return Ok(Ok(section));
        }
        let main = |file: Rc<File>| {
            let main = file.sections("resource").next();
            main.ok_or_else(|| format!("`{}` holds no resource", file.path.display()).into())
        };
        Ok(self.file(value)?.and_then(main))
    }

    /// A scene to instance. The level is read without one that is of no use, with a warning.
    pub fn scene(&mut self, value: &Value) -> Result<Option<Rc<File>>, FileError> {
        // A 3D scene has many models, which are art.
        let is_model = |path: PathBuf| {
            disk::has_extension(&path, &["glb", "gltf", "fbx", "blend", "dae", "obj"])
        };
        if self.picture(value).is_some_and(is_model) {
            return Ok(None);
        }
        let scene = self.file(value)?;
        Ok(scene.map_err(|why| self.job.warn(format!("An instance is left out: {why}."))).ok())
    }

    /// Where a texture's file should be.
    pub fn picture(&self, value: &Value) -> Option<PathBuf> {
        self.roots.locate(&value.referent().ok()?.1)
    }

    /// A value of `project.godot`, by its key within its section.
    pub fn setting(&mut self, key: &str) -> Option<String> {
        let path =
            self.roots.folders.first().filter(|_| self.roots.is_project)?.join("project.godot");
        let text = self.job.read_linked(&path).ok()?;
        text.lines().find_map(|line| {
            Some(line.strip_prefix(key)?.trim_start().strip_prefix('=')?.trim().into())
        })
    }

    /// Counts the corners of shapes that have been made.
    pub fn spend(&mut self, corners: usize) -> Result<(), FileError> {
        self.corners += corners;
        let too_many =
            || self.job.fault(format!("its shapes have more than {MOST_CORNERS} corners"));
        (self.corners <= MOST_CORNERS).then_some(()).ok_or_else(too_many)
    }

    fn file(&mut self, value: &Value) -> Result<Linked<Rc<File>>, FileError> {
        let (_, link) = value.referent()?;
        if let Some(known) = self.links.get(&link.id()) {
            return Ok(known.clone());
        }
        let Some((name, path)) = link.attribute("path").zip(self.roots.locate(&link)) else {
            return Ok(Err("it is built into another file; save it to one of its own".into()));
        };
        if !self.files.contains_key(&path) {
            let file = self.load(&path, &name.text())?;
            self.files.insert(path.clone(), file);
        }
        self.links.insert(link.id(), self.files[&path].clone());
        Ok(self.files[&path].clone())
    }

    fn load(&mut self, path: &Path, name: &str) -> Result<Linked<Rc<File>>, FileError> {
        let unusable = |why: &str| Ok(Err(format!("`{name:.200}` {why}").into()));
        if disk::has_extension(path, &["scn"]) {
            return unusable("is a binary scene; in Godot, save it as .tscn and use that");
        } else if !uids::is_resource(path) {
            return unusable("is not a scene or a resource; in Godot, save it as one");
        }
        match self.job.read_linked_bytes(path) {
            Ok(bytes) => File::read(path, &bytes).map(Ok),
            Err(_) if !path.exists() && !self.roots.is_project => unusable(
                "is missing, and no folder above the scene has a `project.godot`; open the scene where it lies in its project",
            ),
            Err(_) if !path.exists() => {
                unusable(&format!("is missing; restore it to {}", path.display()))
            }
            Err(other) => Err(other),
        }
    }
}

/// The folders that `res://` may stand for.
pub struct Roots {
    folders: Vec<PathBuf>,
    is_project: bool,
    /// The project is searched only once a path has led astray.
    by_uid: OnceCell<HashMap<String, PathBuf>>,
}

impl Roots {
    /// The nearest folder with a `project.godot`, or without one, every folder above the file.
    pub fn above(file: &Path) -> Self {
        let folders: Vec<PathBuf> =
            disk::absolute(file).ancestors().skip(1).map(Into::into).collect();
        let project = folders.iter().find(|folder| folder.join("project.godot").is_file()).cloned();
        Self {
            is_project: project.is_some(),
            folders: project.map_or(folders, |project| vec![project]),
            by_uid: OnceCell::new(),
        }
    }

    /// The file that an `ext_resource` names: the one with its uid, or else the one at its path.
    pub fn locate(&self, link: &Section) -> Option<PathBuf> {
        let name = link.attribute("path")?;
        let path = self.at_path(&name);
        let uid = link.attribute("uid").map(|uid| uid.text()).filter(|_| uids::is_resource(&path));
        let uid = uid.or_else(|| Some(name.text()).filter(|name| name.starts_with("uid://")));
        let moved = uid
            .filter(|uid| self.is_project && uids::uid_of(&path).as_ref() != Some(uid))
            .and_then(|uid| {
                self.by_uid.get_or_init(|| uids::index(&self.folders[0])).get(&uid).cloned()
            });
        Some(moved.unwrap_or(path))
    }

    fn at_path(&self, name: &Value) -> PathBuf {
        let text = name.text();
        let Some(within) = text.strip_prefix("res://") else {
            return disk::resolve(Path::new(&text), &name.file.path);
        };
        let places = || self.folders.iter().map(|root| root.join(within.trim_start_matches('/')));
        let found = places().find(|path| path.exists()).or_else(|| places().next());
        disk::absolute(&found.unwrap_or_default())
    }
}
