use jamscope_engine::geometry::Random;

use crate::plot::Plot;

/// A map's theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Biome {
    #[default]
    Ruins,
    Foundry,
    Crystal,
    Grove,
    Frost,
    Flooded,
}

/// The plots from one biome's heart to the next, on average.
const REGION: i32 = 4;

impl Biome {
    /// Every biome.
    pub const ALL: &[Self] = &Self::GENERATED;

    /// The biomes that this version of the generator draws from.
    const GENERATED: [Self; 6] =
        [Self::Ruins, Self::Foundry, Self::Crystal, Self::Grove, Self::Frost, Self::Flooded];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ruins => "ruins",
            Self::Foundry => "foundry",
            Self::Crystal => "crystal",
            Self::Grove => "grove",
            Self::Frost => "frost",
            Self::Flooded => "flooded",
        }
    }

    /// The biome of the nearest of some scattered hearts, so that neighbours mostly agree.
    pub(crate) fn at(world_seed: u64, plot: Plot) -> Self {
        let heart = |(dx, dy): (i32, i32)| {
            let region = Plot {
                column: plot.column.div_euclid(REGION) + dx,
                row: plot.row.div_euclid(REGION) + dy,
            };
            let mut random = Random::new(!world_seed, region.stream());
            let mut within = |index: i32| index * REGION + random.between(0, REGION - 1);
            let heart = Plot { column: within(region.column), row: within(region.row) };
            (heart.distance(plot), random.pick(&Self::GENERATED))
        };
        let regions = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        regions.map(heart).min().map_or(Self::Ruins, |(_, biome)| biome)
    }

    pub(crate) fn map_name(self, random: &mut Random) -> String {
        let [first, second] = self.words().map(|words| words.split(' ').collect::<Vec<_>>());
        format!("{} {}", random.pick(&first), random.pick(&second))
    }

    const fn words(self) -> [&'static str; 2] {
        match self {
            Self::Ruins => [
                "Broken Silent Fallen Dusty Hollow Old Pale Lost Crooked Empty Faded Toppled",
                "Abbey Archive Bastion Crypt Forum Gallery Keep Library Ossuary Shrine Tomb Ward",
            ],
            Self::Foundry => [
                "Ember Iron Cinder Molten Brass Soot Copper Slag Ashen Rust Scarlet Smoke",
                "Anvil Boiler Crucible Forge Furnace Hearth Kiln Mill Mint Pit Smithy Works",
            ],
            Self::Crystal => [
                "Amber Beryl Glass Jasper Mirror Onyx Opal Prism Quartz Singing Star Violet",
                "Cavern Chasm Cleft Dome Facet Geode Grotto Lode Rift Seam Spire Vault",
            ],
            Self::Grove => [
                "Bramble Elder Fern Ivy Lichen Moss Nettle Root Spore Thorn Verdant Willow",
                "Arbour Bower Burrow Copse Dell Garden Glade Nest Orchard Tangle Thicket Warren",
            ],
            Self::Frost => [
                "Bitter Bleak Frozen Hail Hoar Ice Numb Rime Sleet Snow White Winter",
                "Barrow Cairn Crevasse Drift Gate Hall Ledge Lodge Pass Reach Steps Watch",
            ],
            Self::Flooded => [
                "Brine Coral Deep Drowned Eel Kelp Mist Pearl Rain Silt Sunken Tide",
                "Basin Baths Canal Cistern Dock Lagoon Lock Pool Quay Sluice Weir Well",
            ],
        }
    }
}
