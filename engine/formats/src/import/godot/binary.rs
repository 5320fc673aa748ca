//! Godot's binary resources. One is written out as Godot would write it in text, so that everything
//! else reads both alike.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use base64::prelude::*;

use super::compressed;
use crate::import::bytes::{ByteOrder, Bytes, Damage};

pub const MAGIC: &[&[u8]] = &[b"RSRC", b"RSCC"];

/// Godot 3 writes 3, and Godot 4 writes 4 to 6.
const FORMATS: std::ops::RangeInclusive<u32> = 2..=6;
const MOST_NESTING: usize = 32;
/// No sound file grows more than this many times as text. A damaged one can name one part for ever.
const MOST_GROWTH: usize = 32;

// The header's flags.
const NAMED_IDS: u32 = 1;
const UIDS: u32 = 2;
const DOUBLE_PRECISION: u32 = 4;
const SCRIPT_CLASS: u32 = 8;

pub fn is_one(bytes: &[u8]) -> bool {
    MAGIC.iter().any(|magic| bytes.starts_with(magic))
}

/// The `uid://…` of a file, from its start.
pub fn uid(start: &[u8]) -> Option<String> {
    let (content, header_at) = content(start, 1024).ok().filter(|_| is_one(start))?;
    BinaryHeader::read(&mut Bytes::new(content.get(header_at..)?)).ok()?.uid
}

pub fn as_text(bytes: &[u8]) -> Result<String, Damage> {
    let (content, header_at) = content(bytes, usize::MAX)?;
    let mut file = Bytes::new(&content);
    file.take(header_at)?;
    let header = BinaryHeader::read(&mut file)?;
    if header.class == "PackedScene" {
        return Err("it is a binary Godot scene; in Godot, save it as .tscn".into());
    }
    let names = (0..file.count()?).map(|_| string(&mut file)).collect::<Result<_, _>>()?;
    let text =
        format!("[gd_resource type={} format={}]\n", quoted(&header.class), header.text_format);
    let mut writer = TextWriter {
        file,
        flags: header.flags,
        names,
        text,
        most_text: MOST_GROWTH * content.len(),
    };
    writer.external_resources()?;
    writer.resources(&content)?;
    Ok(writer.text)
}

/// The bytes that the file's offsets count, and where its header starts in them.
fn content(bytes: &[u8], wanted: usize) -> Result<(Cow<'_, [u8]>, usize), Damage> {
    Ok(match bytes.strip_prefix(b"RSCC") {
        Some(packed) => (compressed::unpack(Bytes::new(packed), wanted)?.into(), 0),
        None => (bytes.into(), 4),
    })
}

struct BinaryHeader {
    class: String,
    /// The `format` of the same Godot's text files.
    text_format: u32,
    flags: u32,
    uid: Option<String>,
}

impl BinaryHeader {
    fn read(file: &mut Bytes) -> Result<Self, Damage> {
        let [is_big_endian, _] = [file.u32()?, file.u32()?];
        if is_big_endian != 0 {
            file.order = ByteOrder::Big;
        }
        let [major, minor, format] = [file.u32()?, file.u32()?, file.u32()?];
        if !(3..=4).contains(&major) || !FORMATS.contains(&format) {
            return Err(format!(
                "it is from Godot {major}.{minor}, in binary format {format}, and only formats {} to {} of Godot 3 and 4 can be read",
                FORMATS.start(),
                FORMATS.end()
            ));
        }
        let class = string(file)?.into_owned();
        let _import_data = file.u64()?;
        // Godot 3 has zeros for these.
        let flags = file.u32()?;
        let uid = uid_text(file.i64()?).filter(|_| flags & UIDS != 0);
        if flags & SCRIPT_CLASS != 0 {
            string(file)?;
        }
        let _reserved = file.take(44)?;
        Ok(Self { class, text_format: major - 1, flags, uid })
    }
}

/// Godot's digits lack `z` and `9`. A negative number means that there is no uid.
fn uid_text(number: i64) -> Option<String> {
    const DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxy012345678";
    let base = DIGITS.len() as u64;
    let quotients = std::iter::successors(u64::try_from(number).ok(), |rest| {
        Some(rest / base).filter(|&rest| rest > 0)
    });
    let digits = Vec::from_iter(quotients.map(|rest| char::from(DIGITS[(rest % base) as usize])));
    (!digits.is_empty()).then(|| format!("uid://{}", String::from_iter(digits.iter().rev())))
}

fn string<'a>(file: &mut Bytes<'a>) -> Result<Cow<'a, str>, Damage> {
    let length = file.count()?;
    text_of(file, length)
}

fn text_of<'a>(file: &mut Bytes<'a>, length: usize) -> Result<Cow<'a, str>, Damage> {
    Ok(String::from_utf8_lossy(
        file.take(length)?.split(|&byte| byte == 0).next().unwrap_or_default(),
    ))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

#[derive(Clone, Copy)]
enum Scalar {
    Int32,
    Int64,
    Float32,
    Float64,
    /// A float of the precision that Godot was built with.
    Real,
}

/// The types that are a few numbers, by their codes.
const TUPLES: &[(u32, &str, Scalar, usize)] = &[
    (10, "Vector2", Scalar::Real, 2),
    (11, "Rect2", Scalar::Real, 4),
    (12, "Vector3", Scalar::Real, 3),
    (13, "Plane", Scalar::Real, 4),
    (14, "Quaternion", Scalar::Real, 4),
    (15, "AABB", Scalar::Real, 6),
    (16, "Basis", Scalar::Real, 9),
    (17, "Transform3D", Scalar::Real, 12),
    (18, "Transform2D", Scalar::Real, 6),
    (20, "Color", Scalar::Float32, 4),
    (23, "RID", Scalar::Int32, 1),
    (45, "Vector2i", Scalar::Int32, 2),
    (46, "Rect2i", Scalar::Int32, 4),
    (47, "Vector3i", Scalar::Int32, 3),
    (50, "Vector4", Scalar::Real, 4),
    (51, "Vector4i", Scalar::Int32, 4),
    (52, "Projection", Scalar::Real, 16),
];

/// The lists of numbers, with how many numbers make one member.
const LISTS: &[(u32, &str, Scalar, usize)] = &[
    (32, "PackedInt32Array", Scalar::Int32, 1),
    (33, "PackedFloat32Array", Scalar::Float32, 1),
    (35, "PackedVector3Array", Scalar::Real, 3),
    (36, "PackedColorArray", Scalar::Float32, 4),
    (37, "PackedVector2Array", Scalar::Real, 2),
    (48, "PackedInt64Array", Scalar::Int64, 1),
    (49, "PackedFloat64Array", Scalar::Float64, 1),
    (53, "PackedVector4Array", Scalar::Real, 4),
];

// The codes of the other types.
const NIL: u32 = 1;
const BOOL: u32 = 2;
const INT: u32 = 3;
const REAL: u32 = 4;
const STRING: u32 = 5;
const NODE_PATH: u32 = 22;
const OBJECT: u32 = 24;
const DICTIONARY: u32 = 26;
const ARRAY: u32 = 30;
const BYTES: u32 = 31;
const STRINGS: u32 = 34;
const LONG: u32 = 40;
const DOUBLE: u32 = 41;
const CALLABLE: u32 = 42;
const SIGNAL: u32 = 43;
const NAME: u32 = 44;

/// The top bit of a length or an index has a meaning of its own.
const LOW_BITS: usize = 0x7fff_ffff;

struct TextWriter<'a> {
    file: Bytes<'a>,
    flags: u32,
    /// The names of properties, which are given by their numbers.
    names: Vec<Cow<'a, str>>,
    text: String,
    most_text: usize,
}

impl<'a> TextWriter<'a> {
    fn write(&mut self, text: impl Display) -> Result<(), Damage> {
        _ = write!(self.text, "{text}");
        (self.text.len() <= self.most_text)
            .then_some(())
            .ok_or_else(|| "it is damaged: its parts repeat each other".into())
    }

    fn external_resources(&mut self) -> Result<(), Damage> {
        for index in 0..self.file.count()? {
            let [class, path] =
                [string(&mut self.file)?, string(&mut self.file)?].map(|text| quoted(&text));
            let uid = if self.flags & UIDS == 0 { None } else { uid_text(self.file.i64()?) };
            let uid = uid.map(|uid| format!(" uid=\"{uid}\"")).unwrap_or_default();
            self.write(format_args!(
                "[ext_resource type={class}{uid} path={path} id=\"{index}\"]\n"
            ))?;
        }
        Ok(())
    }

    /// The last is the file's own.
    fn resources(&mut self, content: &'a [u8]) -> Result<(), Damage> {
        let count = self.file.count()?;
        let mut table = self.file.clone();
        for index in 0..count {
            let path = string(&mut table)?;
            let id = if self.flags & NAMED_IDS == 0 {
                path.trim_start_matches("local://").into()
            } else {
                index.to_string()
            };
            self.file = Bytes::new(content);
            self.file.order = table.order;
            self.file.take(table.u64()?.try_into().unwrap_or(usize::MAX))?;
            let class = quoted(&string(&mut self.file)?);
            if index + 1 == count {
                self.write("[resource]\n")?;
            } else {
                self.write(format_args!("[sub_resource type={class} id={}]\n", quoted(&id)))?;
            }
            for _ in 0..self.file.count()? {
                let name = quoted(&self.name()?);
                self.write(format_args!("{name} = "))?;
                self.value(0)?;
                self.write('\n')?;
            }
        }
        Ok(())
    }

    fn name(&mut self) -> Result<Cow<'a, str>, Damage> {
        match self.file.count()? {
            index @ ..=LOW_BITS => self
                .names
                .get(index)
                .cloned()
                .ok_or_else(|| format!("it is damaged: it has no name {index}")),
            length => text_of(&mut self.file, length & LOW_BITS),
        }
    }

    fn value(&mut self, depth: usize) -> Result<(), Damage> {
        if depth > MOST_NESTING {
            return Err(format!("its values nest more than {MOST_NESTING} deep"));
        }
        match self.file.u32()? {
            NIL | CALLABLE | SIGNAL => self.write("null"),
            BOOL => self.file.u32().and_then(|value| self.write(value != 0)),
            INT => self.number(Scalar::Int32),
            LONG => self.number(Scalar::Int64),
            REAL => self.number(Scalar::Real),
            DOUBLE => self.number(Scalar::Float64),
            STRING | NAME => self.string(),
            NODE_PATH => self.node_path(),
            OBJECT => self.object(),
            DICTIONARY => {
                let count = self.file.count()? & LOW_BITS;
                self.list(["{", "}"], count, |own| {
                    own.value(depth + 1)?;
                    own.write(": ")?;
                    own.value(depth + 1)
                })
            }
            ARRAY => self.file.count().and_then(|count| {
                self.list(["[", "]"], count & LOW_BITS, |own| own.value(depth + 1))
            }),
            STRINGS => self
                .file
                .count()
                .and_then(|count| self.list(["PackedStringArray(", ")"], count, Self::string)),
            BYTES => {
                let count = self.file.count()?;
                let digits = BASE64_STANDARD.encode(self.file.take(count)?);
                self.file.take(count.next_multiple_of(4) - count)?;
                self.write(format_args!("PackedByteArray(\"{digits}\")"))
            }
            code => self.numbers(code),
        }
    }

    fn numbers(&mut self, code: u32) -> Result<(), Damage> {
        let row = |table: &[(u32, &'static str, Scalar, usize)]| {
            table.iter().find(|row| row.0 == code).copied()
        };
        let ((_, name, scalar, each), members) = match (row(TUPLES), row(LISTS)) {
            (Some(row), _) => (row, 1),
            (_, Some(row)) => (row, self.file.count()?),
            _ => return Err(format!("it has a value of the unknown type {code}")),
        };
        self.write(name)?;
        self.list(["(", ")"], members.saturating_mul(each), |own| own.number(scalar))
    }

    fn list(
        &mut self,
        [open, close]: [&str; 2],
        count: usize,
        mut member: impl FnMut(&mut Self) -> Result<(), Damage>,
    ) -> Result<(), Damage> {
        self.write(open)?;
        for index in 0..count {
            self.write(if index == 0 { "" } else { ", " })?;
            member(self)?;
        }
        self.write(close)
    }

    fn number(&mut self, scalar: Scalar) -> Result<(), Damage> {
        match scalar {
            Scalar::Int32 => self.file.i32().and_then(|number| self.write(number)),
            Scalar::Int64 => self.file.i64().and_then(|number| self.write(number)),
            Scalar::Float32 => {
                self.file.f32().and_then(|number| self.write(format_args!("{number:?}")))
            }
            Scalar::Float64 => {
                self.file.f64().and_then(|number| self.write(format_args!("{number:?}")))
            }
            Scalar::Real if self.flags & DOUBLE_PRECISION == 0 => self.number(Scalar::Float32),
            Scalar::Real => self.number(Scalar::Float64),
        }
    }

    fn string(&mut self) -> Result<(), Damage> {
        let text = quoted(&string(&mut self.file)?);
        self.write(text)
    }

    /// No level depends on one, so it is only passed over.
    fn node_path(&mut self) -> Result<(), Damage> {
        let count = usize::from(self.file.u16()?) + usize::from(self.file.u16()? & 0x7fff);
        (0..count).try_for_each(|_| self.name().map(drop))?;
        self.write("NodePath(\"\")")
    }

    fn object(&mut self) -> Result<(), Damage> {
        let reference = match self.file.u32()? {
            0 => return self.write("null"),
            2 => "SubResource",
            3 => "ExtResource",
            other => return Err(format!("it has a reference of the unknown kind {other}")),
        };
        let id = self.file.u32()?;
        self.write(format_args!("{reference}(\"{id}\")"))
    }
}
