use egui::Color32;

/// Every colour of one theme.
///
/// Agents' states differ in lightness as well as hue, and groups in shape as well as colour, so
/// that neither depends on telling red from green.
pub struct Palette {
    pub panel: Color32,
    pub raised: Color32,
    pub hovered: Color32,
    pub sunken: Color32,
    pub border: Color32,
    pub text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub error: Color32,

    pub canvas: Color32,
    pub floor: Color32,
    pub wall: Color32,
    /// The lowest and the highest floor of a level with height.
    pub heights: [Color32; 2],
    pub grid_line: Color32,
    pub ink: Color32,
    pub spawner: Color32,
    pub exits: [Color32; 4],

    pub moving: Color32,
    pub detouring: Color32,
    pub stalled: Color32,
    pub unreachable: Color32,
    pub frozen: Color32,
    pub search: Color32,
    pub jam: Color32,
    pub normal: Color32,
    pub contact: Color32,
    pub mesh: Color32,
    pub regions: [Color32; 5],
    /// A colour for each of the horde's stages, in their order.
    pub stages: [Color32; 8],
    pub world: WorldColours,
}

pub struct WorldColours {
    /// A colour for each of the engine's biomes, in their order. They differ in lightness as well
    /// as hue.
    pub biomes: [Color32; 6],
    pub current: Color32,
    pub explored: Color32,
    pub partial: Color32,
    pub discovered: Color32,
    pub unknown: Color32,
    pub link: Color32,
    pub route: Color32,
    pub pin: Color32,
    pub ruling: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

pub(super) const DARK: Palette = Palette {
    panel: rgb(0x181c22),
    raised: rgb(0x252b34),
    hovered: rgb(0x313945),
    sunken: rgb(0x101318),
    border: rgb(0x2b323c),
    text: rgb(0xdfe4ec),
    weak_text: rgb(0x929cab),
    accent: rgb(0x6cb2ff),
    on_accent: rgb(0x0b1522),
    selected: rgb(0x24405f),
    error: rgb(0xff8a80),

    canvas: rgb(0x0d1014),
    floor: rgb(0x171c24),
    wall: rgb(0x485262),
    heights: [rgb(0x1f2733), rgb(0x3d4f68)],
    grid_line: Color32::from_rgba_premultiplied(9, 9, 10, 10),
    ink: rgb(0xf2f5fa),
    spawner: rgb(0xb69cff),
    exits: [rgb(0x3ddc97), rgb(0xf08fd0), rgb(0xe8dd6b), rgb(0x7fdbe8)],

    moving: rgb(0x5ab0f5),
    detouring: rgb(0xf5f0d0),
    stalled: rgb(0xff9838),
    unreachable: rgb(0xe8457c),
    frozen: rgb(0x9aa5b5),
    search: rgb(0x5ee6d0),
    jam: rgb(0xff6b6b),
    normal: rgb(0x8fe3d6),
    contact: rgb(0xfff27a),
    mesh: rgb(0x62b6d9),
    regions: [rgb(0x56b4e9), rgb(0xe69f00), rgb(0x2fc79b), rgb(0xcc79a7), rgb(0xf0e442)],
    stages: [
        rgb(0x3ddc97),
        rgb(0xc9d1dc),
        rgb(0xff5c7a),
        rgb(0xd98cff),
        rgb(0xfff08a),
        rgb(0xffc9a3),
        rgb(0x5ee6f0),
        rgb(0x7d8cff),
    ],
    world: WorldColours {
        biomes: [
            rgb(0xc9b08a),
            rgb(0xe8743f),
            rgb(0xb07cf0),
            rgb(0x4fb877),
            rgb(0xa8dcec),
            rgb(0x3a7fd9),
        ],
        current: rgb(0xf4f7fb),
        explored: rgb(0xf0963c),
        partial: rgb(0x4f9ad6),
        discovered: rgb(0x6b7585),
        unknown: rgb(0x39414e),
        link: rgb(0x7b889b),
        route: rgb(0xffe45c),
        pin: rgb(0xff7ab8),
        ruling: Color32::from_rgba_premultiplied(8, 9, 12, 10),
    },
};

pub(super) const LIGHT: Palette = Palette {
    panel: rgb(0xf7f8fa),
    raised: rgb(0xe7eaef),
    hovered: rgb(0xd9dee6),
    sunken: rgb(0xffffff),
    border: rgb(0xd5dae2),
    text: rgb(0x1d232c),
    weak_text: rgb(0x5d6877),
    accent: rgb(0x1663c7),
    on_accent: rgb(0xffffff),
    selected: rgb(0xd2e4fb),
    error: rgb(0xb3261e),

    canvas: rgb(0xe9ecf0),
    floor: rgb(0xffffff),
    wall: rgb(0x7b8696),
    heights: [rgb(0xffffff), rgb(0xc3d3e8)],
    grid_line: Color32::from_rgba_premultiplied(0, 0, 0, 14),
    ink: rgb(0x151a22),
    spawner: rgb(0x7648d8),
    exits: [rgb(0x0c9e63), rgb(0xc2419a), rgb(0x9c8a00), rgb(0x0c8fa3)],

    moving: rgb(0x1f7fd6),
    detouring: rgb(0x2a2540),
    stalled: rgb(0xee7a0c),
    unreachable: rgb(0xb8134d),
    frozen: rgb(0x566170),
    search: rgb(0x008f7c),
    jam: rgb(0xd62f2f),
    normal: rgb(0x087f70),
    contact: rgb(0x5b21b6),
    mesh: rgb(0x1c7fa6),
    regions: [rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xb5a800)],
    stages: [
        rgb(0x0a8a55),
        rgb(0x6b7686),
        rgb(0xc4183f),
        rgb(0x9333ea),
        rgb(0xb89b00),
        rgb(0x8a4b1f),
        rgb(0x0497ad),
        rgb(0x2f3bc7),
    ],
    world: WorldColours {
        biomes: [
            rgb(0xc7a877),
            rgb(0xe5703a),
            rgb(0xa470e8),
            rgb(0x45ad6c),
            rgb(0x86cbe0),
            rgb(0x3574cc),
        ],
        current: rgb(0x3a4658),
        explored: rgb(0xf08f2e),
        partial: rgb(0x4590cf),
        discovered: rgb(0xa3acba),
        unknown: rgb(0xccd2db),
        link: rgb(0x66728a),
        route: rgb(0xc8102e),
        pin: rgb(0x8a1a9c),
        ruling: Color32::from_rgba_premultiplied(0, 0, 0, 12),
    },
};
