//! What the mega map draws, checked on its scene and with no window.

use std::sync::Arc;

use glam::Vec2;
use jamscope::render::relief::Orbit;
use jamscope::theme::Theme;
use jamscope::views::world::{
    MapBuilder, MapPicture, Scope, VisibleMaps, WorldLook, WorldSubject, ZoomLevel,
};
use jamscope_engine::geometry::Cell;
use jamscope_world::{Fog, RoomState, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn subject(world: World, tick: u32, fog: Fog) -> WorldSubject {
    WorldSubject::new(Arc::new(world), tick, WorldLook { fog, ..WorldLook::default() }, Theme::Dark)
}

fn visible(subject: &WorldSubject, zoom: f32) -> VisibleMaps<'_> {
    VisibleMaps::new(
        subject,
        Orbit { centre: subject.explorer(), zoom, ..Orbit::default() },
        Scope::World,
        0.0,
    )
}

fn picture(subject: &WorldSubject, zoom: f32) -> MapPicture {
    MapBuilder::patient().build(&visible(subject, zoom), 1.0)
}

/// All that decides the pixels, by value.
fn contents(MapPicture { scene, labels, .. }: MapPicture) -> impl PartialEq {
    let models: Vec<_> =
        scene.models.iter().map(|model| (model.blocks.to_vec(), model.pose)).collect();
    (scene.under, models, scene.over, labels)
}

fn explored_for(seed: u64, ticks: u32) -> World {
    let mut world = World::new(seed);
    world.explore(0, ticks).unwrap();
    world
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_found_later_changes_nothing_in_the_picture_unless_the_fog_is_lifted(seed: u64, tick in 0..120u32) {
        let early = explored_for(seed, tick);
        let mut late = early.clone();
        late.explore(tick, 400).unwrap();
        let looks_alike = |fog, zoom| {
            let [early, late] = [&early, &late].map(|shot| contents(picture(&subject(shot.clone(), tick, fog), zoom)));
            early == late
        };
        prop_assert!(ZoomLevel::ALL.iter().all(|level| looks_alike(Fog::On, level.zoom())));
        prop_assert!(!looks_alike(Fog::Lifted, 0.5));
    }

    #[test]
    fn no_block_stands_in_an_unknown_room(seed: u64, tick in 0..60u32) {
        let subject = subject(explored_for(seed, 100), tick, Fog::On);
        let (world, atlas) = (&subject.world, subject.atlas());
        for level in [ZoomLevel::Cluster, ZoomLevel::Map, ZoomLevel::Room] {
            let models = picture(&subject, level.zoom()).scene.models;
            prop_assert!(!models.is_empty());
            let covers = |at: Vec2| models.iter().any(|model| {
                let at = at - model.pose.origin.truncate();
                model.blocks.iter().any(|block| block.min.cmple(at).all() && block.max.cmpge(at).all())
            });
            prop_assert!(covers(subject.explorer().truncate()));
            for (id, map) in world.maps() {
                for (room, hall) in map.rooms_with_ids().map(|(id, room)| (id, room.halls[0])) {
                    let Cell { x, y } = world.bounds(id).min;
                    let middle = hall.middle().centre() + Vec2::new(x as f32, y as f32);
                    prop_assert!(atlas.room_state(id.room(room)) != RoomState::Unknown || !covers(middle));
                }
            }
        }
    }
}

#[test]
fn each_level_adds_its_own_detail_and_none_pops_in() {
    let subject = subject(World::explored(4, 1).unwrap(), 0, Fog::On);
    assert_eq!(
        ZoomLevel::ALL.map(|level| picture(&subject, level.zoom()).scene.models.len()),
        [0, 1, 2, 3]
    );
    let presence = |step: u32| {
        let models = picture(&subject, (step as f32 / 400.0).exp2()).scene.models;
        [0, 1, 2].map(|tier| {
            models.get(tier).map_or([0.0; 2], |model| {
                [model.pose.opacity, model.pose.opacity * model.pose.rise]
            })
        })
    };
    for step in 0..1300 {
        let (now, next) = (presence(step), presence(step + 1));
        assert!(
            now.as_flattened().iter().zip(next.as_flattened()).all(|(a, b)| (a - b).abs() < 0.03),
            "{step}"
        );
    }
}

#[test]
fn a_frame_handles_the_maps_in_view_and_builds_only_a_few_new_ones() {
    let subject = subject(World::explored(4, 3000).unwrap(), 0, Fog::On);
    assert!(visible(&subject, ZoomLevel::Room.zoom()).placed_maps.len() < 40);

    let (visible, mut builder) = (visible(&subject, 1.4), MapBuilder::streaming());
    let frames: Vec<_> = (0..8).map(|_| builder.build(&visible, 1.0)).collect();
    assert!(frames[0].is_streaming && !frames[7].is_streaming);
    assert!(frames[6].scene == frames[7].scene, "an unchanged view reuses its models");
    assert_eq!(frames[7].scene.models.len(), picture(&subject, 1.4).scene.models.len());
}
