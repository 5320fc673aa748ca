//! A crowd that `landmass` steers through one door and up a ramp. It has no window, and takes no real time.
//! A game needs only the `Jamscope` resource, `send_navmesh` and `send_agents`.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_landmass::prelude::*;
use bevy_landmass::{NavMeshHandle, TargetReachedCondition};
use jamscope_link::{Details, Link, Up};

const TICKS_A_SECOND: f64 = 32.0;
const RADIUS: f32 = 0.3;
const STOPPING_DISTANCE: f32 = 0.8;

#[derive(Resource)]
struct Jamscope(Link);

fn send_navmesh(link: &mut Link, mesh: &NavigationMesh3d) {
    link.navmesh(0.0);
    for polygon in &mesh.polygons {
        link.face(&Vec::from_iter(polygon.iter().map(|&corner| mesh.vertices[corner].into())));
    }
}

type Navigation<'a> = (&'a AgentSettings, &'a AgentTarget3d, &'a AgentState);

fn send_agents(mut link: ResMut<Jamscope>, agents: Query<(Entity, &Name, &Transform, Navigation)>) {
    for (entity, name, transform, (settings, target, state)) in &agents {
        let mut details = Details::default();
        details.name = name;
        details.radius = Some(settings.radius);
        details.stopping_distance = Some(STOPPING_DISTANCE);
        details.finished = Some(*state == AgentState::ReachedTarget);
        if let AgentTarget3d::Point(goal) = *target {
            details.goal_3d = Some(goal.into());
        }
        link.0.agent_3d(entity.to_bits(), transform.translation.into(), details);
    }
    link.0.end_tick();
}

fn main() {
    let mut link = Link::new(TICKS_A_SECOND);
    link.name("Hall");
    link.cell(2.0 * RADIUS);
    link.up(Up::Y);
    // The run is over in a moment, so it waits for Jamscope. A game would not.
    while !link.is_open() {
        link.end_tick();
        std::thread::sleep(Duration::from_millis(20));
    }
    App::new()
        .add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            TransformPlugin,
            Landmass3dPlugin::default(),
        ))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            TICKS_A_SECOND.recip(),
        )))
        .insert_resource(Jamscope(link))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (walk, send_agents, leave).chain())
        .run();
}

/// The floor is level up to x = 16, and then rises.
fn on_floor(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, (x - 16.0).max(0.0) / 4.0, z)
}

/// Two halls and the door between them, from strips of a grid.
fn navigation_mesh() -> NavigationMesh3d {
    let (xs, zs) = ([0.0, 12.0, 13.0, 16.0, 28.0], [0.0, 5.6, 6.4, 12.0]);
    let squares = (0..4).flat_map(|column| (0..3).map(move |row| (column, row)));
    let open = squares.filter(|&(column, row)| column != 1 || row == 1);
    let first_corners = open.map(|(column, row)| 4 * column + row);
    NavigationMesh3d {
        vertices: xs.iter().flat_map(|&x| zs.map(|z| on_floor(x, z))).collect(),
        polygons: first_corners.map(|at| vec![at, at + 4, at + 5, at + 1]).collect(),
        polygon_type_indices: vec![0; 10],
        height_mesh: None,
    }
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<NavMesh3d>>,
    mut link: ResMut<Jamscope>,
) {
    let world =
        commands.spawn(Archipelago3d::new(ArchipelagoOptions::from_agent_radius(RADIUS))).id();
    let mesh = navigation_mesh();
    send_navmesh(&mut link.0, &mesh);
    let nav_mesh = Arc::new(mesh.validate().expect("the mesh is valid"));
    commands.spawn(Island3dBundle {
        island: Island,
        archipelago_ref: ArchipelagoRef3d::new(world),
        nav_mesh: NavMeshHandle(meshes.add(NavMesh3d { nav_mesh })),
    });
    for number in 0..60u8 {
        let [x, z] = [number / 10, number % 10].map(f32::from);
        commands.spawn((
            Name::new(format!("Visitor{number}")),
            Transform::from_translation(on_floor(x + 1.5, z + 1.4)),
            Agent3dBundle {
                agent: default(),
                settings: AgentSettings { radius: RADIUS, desired_speed: 2.0, max_speed: 2.0 },
                archipelago_ref: ArchipelagoRef3d::new(world),
            },
            AgentTarget3d::Point(on_floor(26.0, z + 1.4)),
            TargetReachedCondition::Distance(Some(STOPPING_DISTANCE)),
        ));
    }
}

fn walk(
    time: Res<Time>,
    mut agents: Query<(&mut Transform, &mut Velocity3d, &AgentDesiredVelocity3d)>,
) {
    for (mut transform, mut velocity, desired) in &mut agents {
        velocity.velocity = desired.velocity();
        let next = transform.translation + velocity.velocity * time.delta_secs();
        transform.translation = on_floor(next.x, next.z);
    }
}

fn leave(
    time: Res<Time>,
    agents: Query<(Entity, &AgentState)>,
    mut commands: Commands,
    mut quit: MessageWriter<AppExit>,
) {
    for (entity, state) in &agents {
        if *state == AgentState::ReachedTarget {
            commands.entity(entity).despawn();
        }
    }
    if agents.is_empty() || time.elapsed_secs() > 90.0 {
        quit.write(AppExit::Success);
    }
}
