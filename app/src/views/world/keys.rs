//! Items, locked portals, and the play that gets stuck in the selected map.

use jamscope_world::FindingKind;

use super::colours::{finding_colour, item_colour};
use super::links::{arrowhead, shown_portals};
use super::visible::VisibleMaps;
use crate::render::relief::{Badge, ReliefSprite};

pub(super) fn marks(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (world, palette) = (&visible.subject.world, visible.subject.palette());
    for placed in visible.in_view().filter(|placed| placed.blend.shape > 0.0) {
        let (map, colour) =
            (&world[placed.map], item_colour(palette).gamma_multiply(placed.blend.shape));
        for portal in shown_portals(visible, placed).filter(|&portal| !world[portal].lock.is_open())
        {
            sprites.push(ReliefSprite::badge(
                Badge::Ring,
                visible.portal_spot(portal),
                8.0,
                colour,
            ));
        }
        for item in map.items() {
            if map
                .room_at(item.at)
                .is_none_or(|room| visible.atlas.shows_inside(placed.map.room(room)))
            {
                let at = placed.origin + item.at.centre().extend(placed.rise());
                sprites.extend(
                    [(8.0, palette.canvas), (5.5, colour)].map(|(size, colour)| {
                        ReliefSprite::badge(Badge::Diamond, at, size, colour)
                    }),
                );
            }
        }
    }
}

pub(super) fn fatal_play(visible: &VisibleMaps, sprites: &mut Vec<ReliefSprite>) {
    let (subject, world) = (visible.subject, &visible.subject.world);
    let play = subject
        .selected()
        .zip(subject.answers.check.as_ref())
        .and_then(|(selection, check)| check.play_into(selection.map, world));
    let colour = finding_colour(subject.palette(), FindingKind::Trap);
    let mut arrived = None;
    for step in play.into_iter().flat_map(|(steps, _)| steps) {
        let Some(link) = world[step.portal]
            .link
            .filter(|link| visible.includes(link.map) && visible.includes(step.portal.map))
        else {
            continue;
        };
        let arc = visible.arc([step.portal, link]);
        let line = Vec::from_iter(
            arrived.replace(visible.portal_spot(link)).into_iter().chain(arc.iter().copied()),
        );
        sprites.extend(
            line.windows(2).map(|ends| ReliefSprite::line([ends[0], ends[1]], 3.0, colour)),
        );
        sprites.extend(arrowhead(visible, &arc, 9.0, colour));
    }
}
