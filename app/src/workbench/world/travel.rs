//! Travel that scripts provide: declaring it, saving it beside an import, and keeping it through a reload.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamscope_formats as formats;
use jamscope_formats::FileKind;
use jamscope_world::{Travel, World};

use super::{WorldBench, WorldChange};
use crate::command::{Command, PathPurpose, Workspace};
use crate::edit::WorldEdit;
use crate::outputs::OutputGuard;
use crate::render::Same;
use crate::tasks::Progress;
use crate::workbench::document::Snapshot;
use crate::workbench::prompt::Reply;
use crate::workbench::{Document, Workbench};

fn travel_of(world: &World) -> Vec<Travel> {
    world.travel().map(|(_, travel)| travel).collect()
}

impl WorldBench {
    pub(super) fn declare_travel(&mut self, travel: Box<Travel>) -> Reply {
        self.edit(WorldEdit::DeclareTravel(travel))?;
        let advice = if self.import_lacking_only_travel().is_some() {
            " Save keeps it beside the maps."
        } else {
            ""
        };
        Ok(Some(format!("The travel is declared.{advice}")))
    }

    /// The world as it was imported or last saved, if its travel has changed since.
    fn stored_with_other_travel(&self) -> Option<&World> {
        let Some(Snapshot::World(stored)) = &self.document.header.stored else { return None };
        self.document.info().choices()?;
        Some(&**stored).filter(|stored| travel_of(stored) != travel_of(self.document.contents()))
    }

    /// The file or folder that it was imported from, if travel is all that is unsaved.
    fn import_lacking_only_travel(&self) -> Option<PathBuf> {
        let is_all =
            self.stored_with_other_travel()?.differs_only_in_travel(self.document.contents());
        self.document.info().path().filter(|_| is_all).map(Path::to_owned)
    }

    /// No level file holds travel, so what is unsaved of it outlasts a new import.
    pub(in crate::workbench) fn reload(&mut self, fresh: Document<World>) {
        self.give_up_drag();
        let unsaved = self.stored_with_other_travel().map(|_| travel_of(self.document.contents()));
        self.document.reload(fresh);
        _ = unsaved.map(|travel| self.document.history.amend(WorldChange::ReplaceTravel(travel)));
    }
}

impl Workbench {
    /// Saves an imported world's travel beside its maps, if nothing else is unsaved. It says whether it does.
    pub(in crate::workbench) fn save_only_travel(&mut self) -> bool {
        let Some(bench) = &self.world else { return false };
        let Some(import) = bench.import_lacking_only_travel() else { return false };
        let (id, world) = (bench.document.header.id, Arc::clone(bench.document.contents()));
        let (saved, beside) = (Snapshot::World(Same(Arc::clone(&world))), import.clone());
        let work = move |path: &Path, guard: &mut OutputGuard, _: &Progress| {
            guard.claim(path, FileKind::Travel)?;
            // What names a map that is missing just now is not the designer's to lose.
            let mut left_out = formats::load_travel(&beside)?;
            left_out.retain(|travel| travel.ends.iter().any(|end| world.find(&end.map).is_none()));
            Ok(formats::save_travel(&[travel_of(&world), left_out].concat(), &beside)?)
        };
        let path = formats::travel_file(&import);
        self.write(PathPurpose::Save(Workspace::World), path, work, move |workbench, path| {
            workbench.announce(format!("Saved the travel in {}", path.display()));
            if workbench.workspace_of(id).is_some() {
                let is_changed_since =
                    workbench.snapshot_of(Workspace::World).as_ref() != Some(&saved);
                workbench.header_of(Workspace::World).stored = Some(saved);
                workbench.apply(Command::EndGesture);
                workbench.close_after_saving(Workspace::World, &import, is_changed_since);
            }
        });
        true
    }
}
