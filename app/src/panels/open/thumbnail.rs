//! A small picture of a level, made without simulating it.

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::{Maze, Tile};
use jamscope_formats::Image;
use jamscope_world::World;

use crate::theme::Palette;
use crate::views::world::biome_colour;

const LONGEST_SIDE: u32 = 320;
/// Magenta, in either theme, since few tiles are.
const WALL_TINT: Color32 = Color32::from_rgba_premultiplied(130, 10, 90, 140);

pub struct Thumbnail(TextureHandle);

impl Thumbnail {
    pub fn of_maze(context: &Context, maze: &Maze, palette: &Palette) -> Self {
        Self::of_cells(context, maze, [palette.floor, palette.wall], palette)
    }

    /// A maze's walls as a tint, to lie over a picture of its level.
    pub fn of_walls(context: &Context, maze: &Maze, palette: &Palette) -> Self {
        Self::of_cells(context, maze, [Color32::TRANSPARENT, WALL_TINT], palette)
    }

    pub fn of_picture(context: &Context, picture: &Image) -> Self {
        let size = [picture.size.width(), picture.size.height()].map(|side| side as usize);
        Self::of(context, ColorImage::from_rgba_unmultiplied(size, &picture.rgba))
    }

    fn of_cells(
        context: &Context,
        maze: &Maze,
        [floor, wall]: [Color32; 2],
        palette: &Palette,
    ) -> Self {
        let (size, walls) = (maze.size(), maze.walls_at(0));
        let stride = size.width().max(size.height()).div_ceil(LONGEST_SIDE) as i32;
        let [width, height] =
            [size.width(), size.height()].map(|side| side.div_ceil(stride as u32) as usize);
        let ground = |index: usize| match walls
            .get(Cell::new((index % width) as i32 * stride, (index / width) as i32 * stride))
        {
            Some(Tile::Wall) => wall,
            _ => floor,
        };
        let mut image = ColorImage::new([width, height], (0..width * height).map(ground).collect());
        let exits = maze
            .groups()
            .iter()
            .flat_map(|group| group.exits())
            .map(|cell| (cell, palette.exits[0]));
        let spawners = maze.spawners().map(|spawner| (spawner.at, palette.spawner));
        for (cell, colour) in maze
            .agents()
            .map(|(cell, _)| (cell, palette.moving))
            .chain(spawners)
            .chain(exits)
            .filter(|dot| size.contains(dot.0))
        {
            image[((cell.x / stride) as usize, (cell.y / stride) as usize)] = colour;
        }
        Self::of(context, image)
    }

    pub fn of_world(context: &Context, world: &World, palette: &Palette) -> Self {
        let areas: Vec<_> = world
            .maps()
            .map(|(id, map)| (world.bounds(id), biome_colour(palette, map.biome())))
            .collect();
        let whole = areas
            .iter()
            .map(|area| area.0)
            .reduce(|a, b| a.union(b))
            .unwrap_or(jamscope_engine::geometry::Rect::new(Cell::new(0, 0), 1, 1));
        let stride = whole.width().max(whole.height()) / LONGEST_SIDE as i32 + 1;
        let texel = |cell: Cell| {
            (((cell.x - whole.min.x) / stride) as usize, ((cell.y - whole.min.y) / stride) as usize)
        };
        let mut image = ColorImage::filled(
            [texel(whole.max).0 + 1, texel(whole.max).1 + 1],
            Color32::TRANSPARENT,
        );
        for (area, colour) in areas {
            let [(left, top), (right, bottom)] = [area.min, area.max].map(texel);
            (top..=bottom).for_each(|y| {
                (left..=right).for_each(|x| image[(x, y)] = colour.gamma_multiply(0.75))
            });
        }
        Self::of(context, image)
    }

    fn of(context: &Context, image: ColorImage) -> Self {
        Self(context.load_texture(
            "thumbnail",
            image,
            TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            },
        ))
    }

    /// Paints it as large as fits in the middle of a rectangle.
    pub fn paint(&self, painter: &Painter, within: Rect) {
        let size = self.0.size_vec2() * (within.size() / self.0.size_vec2()).min_elem();
        painter.image(
            self.0.id(),
            Rect::from_center_size(within.center(), size),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}
