use jamscope_engine::maze::Steering;
use jamscope_engine::models::routing::{ExitRoute, Gap, RouteChoice};

use super::{cells, decimal};

/// Each steering with its name and what it does.
pub const STEERINGS: [(Steering, &str, &str); 2] = [
    (
        Steering::Spread,
        "Spread",
        "Steering: agents use the room that there is, go round a crowd, and never shrink to get by.",
    ),
    (
        Steering::Shortest,
        "Shortest",
        "Steering: everyone takes the shortest way, hugs corners, and squeezes through when stuck.",
    ),
];

/// "14 s", or with a decimal for a short time.
pub fn route_time(route: &ExitRoute) -> String {
    match route.seconds.map(f64::from) {
        Some(seconds @ 10.0..) => format!("{seconds:.0} s"),
        Some(seconds) => format!("{} s", decimal((seconds * 10.0).round() / 10.0)),
        None => "blocked".into(),
    }
}

/// Why an agent has turned down the shortest way, if it has.
pub(super) fn choice(choice: &RouteChoice) -> Option<String> {
    let rejected = choice.rejected.as_ref()?;
    let (at, own) = (rejected.crowded_at?, route_time(&choice.chosen));
    Some(match rejected.seconds {
        Some(_) => {
            format!("The nearer way is crowded at {at}: {} against {own}.", route_time(rejected))
        }
        None => format!("The nearer way is blocked at {at}, so it goes round in {own}."),
    })
}

pub(super) fn gap(gap: &Gap) -> String {
    format!(
        "It is too wide to get out. Its widest way narrows to {} at {}.",
        cells(gap.width as f32),
        gap.cell
    )
}
