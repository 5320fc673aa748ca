//! A crowd that presses through one door. `send_to_jamscope` and `Jamscope` are all that a game needs.

use std::time::Duration;

use bevy::{app::ScheduleRunnerPlugin, prelude::*};
use jamscope_link::Link;

const TICKS_A_SECOND: f64 = 64.0;
const DOOR: Vec2 = Vec2::new(20.5, 8.0);
const EXIT_X: f32 = 30.0;

#[derive(Component)]
struct Agent;

#[derive(Resource)]
struct Jamscope(Link);

fn send_to_jamscope(mut link: ResMut<Jamscope>, agents: Query<(Entity, &Transform), With<Agent>>) {
    for (entity, transform) in &agents {
        // In 3D, send `xz()`, and do not say that y points up.
        link.0.agent(entity.to_bits(), transform.translation.xy().into());
    }
    link.0.end_tick();
}

fn main() {
    let mut link = Link::new(TICKS_A_SECOND);
    link.cell(1.0);
    link.y_points_up();
    link.wall(&[[20.0, 0.0], [21.0, 7.0]]);
    link.wall(&[[20.0, 9.0], [21.0, 16.0]]);
    link.exit(&[[EXIT_X, 0.0], [EXIT_X + 1.0, 16.0]]);
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(5))))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .insert_resource(Jamscope(link))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (walk, send_to_jamscope).chain())
        .run();
}

fn spawn(mut commands: Commands) {
    for number in 0..120u8 {
        let [x, y] = [number / 12, number % 12].map(f32::from);
        commands.spawn((Agent, Transform::from_xyz(x + 1.5, y + 2.5, 0.0)));
    }
}

/// Each walks to the door and on to the exit, and waits for any just ahead that is nearer.
fn walk(
    mut agents: Query<(Entity, &mut Transform), With<Agent>>,
    (time, mut commands, mut quit): (Res<Time>, Commands, MessageWriter<AppExit>),
) {
    let others: Vec<_> = agents.iter().map(|(_, transform)| transform.translation.xy()).collect();
    for (entity, mut transform) in &mut agents {
        let here = transform.translation.xy();
        let goal = if here.x < DOOR.x - 1.0 { DOOR - 0.9 * Vec2::X } else { here + Vec2::X };
        let is_in_the_way = |other: &Vec2| {
            other.distance(here) < 0.9 && other.distance(goal) < here.distance(goal)
        };
        if !others.iter().any(is_in_the_way) {
            transform.translation += ((goal - here).normalize() * 4.0 * time.delta_secs()).extend(0.0);
        }
        if here.x > EXIT_X {
            commands.entity(entity).despawn();
        }
    }
    if others.is_empty() {
        quit.write(AppExit::Success);
    }
}
