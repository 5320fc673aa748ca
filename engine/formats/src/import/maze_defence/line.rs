//! The text of a line: `maze:v2:COLUMNSxROWS:` and then its fields, in URL-safe base64.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jamscope_engine::geometry::Cell;
use jamscope_engine::maze::DefenceTiles;

const BASIC_TOWER: u8 = 0;
const LONGEST_VARINT: usize = 5;

pub struct DefenceLine {
    /// Columns and rows.
    pub extent: [u32; 2],
    pub tiles: DefenceTiles,
    /// Each tower's top-left cell.
    pub towers: Vec<Cell>,
}

impl DefenceLine {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (extent, payload) = match text.splitn(4, ':').collect::<Vec<_>>()[..] {
            ["maze", "v2", extent, payload] => (extent, payload),
            ["maze", version, _, _] => {
                return Err(format!(
                    "this line is of version `{version:.20}`, and only `v2` can be read"
                ));
            }
            _ => return Err("a Maze Defence line has the form `maze:v2:8x7:…`".into()),
        };
        let count = |text: &str| text.trim().parse().ok().filter(|&count| count > 0);
        let extent = extent
            .split_once(['x', 'X'])
            .and_then(|(columns, rows)| Some([count(columns)?, count(rows)?]))
            .ok_or_else(|| {
                format!("`{extent:.30}` is not a number of columns and rows, such as `8x7`")
            })?;
        let bytes = URL_SAFE_NO_PAD.decode(payload).map_err(|_| {
            match payload.chars().find(|&letter| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)) {
                Some(letter) => format!("{letter:?} has no place in this line, which ends in letters, digits, `-` and `_`"),
                None => CUT_SHORT.into(),
            }
        })?;

        let mut fields = UnreadBytes(&bytes);
        let (cells_per_tile, tile_length) = (fields.varint()?, f32::from_le_bytes(fields.take()?));
        let tiles =
            DefenceTiles::new(cells_per_tile, tile_length).map_err(|cause| cause.to_string())?;
        let towers =
            (1..=fields.varint()?).map(|number| fields.tower(number)).collect::<Result<_, _>>()?;
        match fields.0.len() {
            0 => Ok(Self { extent, tiles, towers }),
            _ => Err("this line goes on after its last tower".into()),
        }
    }
}

impl fmt::Display for DefenceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::from_iter(varint(self.tiles.cells_per_tile));
        bytes.extend(self.tiles.tile_length.to_le_bytes());
        bytes.extend(varint(self.towers.len() as u32));
        for tower in &self.towers {
            bytes.push(BASIC_TOWER);
            bytes.extend(varint(tower.x as u32).chain(varint(tower.y as u32)));
        }
        write!(f, "maze:v2:{}x{}:{}", self.extent[0], self.extent[1], URL_SAFE_NO_PAD.encode(bytes))
    }
}

const CUT_SHORT: &str = "this line is cut short; copy all of it again";

/// The bytes that are still to be read.
struct UnreadBytes<'a>(&'a [u8]);

impl UnreadBytes<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (field, rest) = self.0.split_first_chunk().ok_or(CUT_SHORT)?;
        self.0 = rest;
        Ok(*field)
    }

    /// Seven bits a byte, the lowest first. The top bit says that more follow.
    fn varint(&mut self) -> Result<u32, String> {
        let mut value = 0;
        for place in 0..LONGEST_VARINT {
            let [byte] = self.take()?;
            value |= u64::from(byte & 0x7f) << (7 * place);
            if let (..0x80, Ok(value)) = (byte, value.try_into()) {
                return Ok(value);
            }
        }
        Err("this line has a number of more than 32 bits".into())
    }

    fn tower(&mut self, number: u32) -> Result<Cell, String> {
        match self.take()? {
            [BASIC_TOWER] => {
                let [x, y] =
                    [self.varint()?, self.varint()?].map(|at| at.min(i32::MAX as u32) as i32);
                Ok(Cell::new(x, y))
            }
            [kind] => Err(format!(
                "tower {number} is of kind {kind}, and only kind {BASIC_TOWER} is known"
            )),
        }
    }
}

fn varint(value: u32) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(value), |&rest| (rest >= 0x80).then_some(rest >> 7));
    rests.map(|rest| rest as u8 & 0x7f | u8::from(rest >= 0x80) << 7)
}
