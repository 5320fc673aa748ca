use glam::Vec2;
use jamscope_engine::models::horde::{HordeExplanation, Stage};
use jamscope_engine::sim::Status;

use super::{FROZEN, LEAVING, UNREACHABLE, capitalised, or_dash, percent};

pub fn stage(stage: Stage) -> String {
    match stage {
        Stage::BackPressure => "Back-pressure".into(),
        stage => capitalised(&stage.name().replace('_', " ")),
    }
}

pub(super) fn motion(explanation: &HordeExplanation) -> String {
    match explanation.status {
        Status::Unreachable => return UNREACHABLE.into(),
        Status::Frozen => return FROZEN.into(),
        Status::Leaving => return LEAVING.into(),
        _ => {}
    }
    let pace = match explanation.progress {
        ..0.0 => "It is pushed backwards".to_owned(),
        progress => format!("It moves at {} of its normal speed", percent(progress)),
    };
    let length = |shift: Vec2| shift.length();
    let hindrances = explanation.stages.iter().filter(|(stage, _)| *stage != Stage::Flow);
    let strongest = hindrances.max_by(|a, b| length(a.1).total_cmp(&length(b.1)));
    match strongest.filter(|(_, shift)| length(*shift) > 0.02 * explanation.free_step) {
        None => "It follows the flow at its normal speed, and nothing pushes it.".into(),
        Some((Stage::BackPressure, _)) => {
            format!("{pace}: it keeps its distance from agent {}.", or_dash(explanation.leader))
        }
        Some((Stage::Passing, _)) => {
            let other = or_dash(explanation.passes.or(explanation.leader));
            format!("{pace}: it swerves round agent {other}.")
        }
        Some(&(other, _)) => {
            format!("{pace}. After the flow, {} moves it most.", stage(other).to_lowercase())
        }
    }
}
