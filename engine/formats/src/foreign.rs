//! Files that Jamscope cannot read and that designers may well bring.

const AS_CSV: &str = "export it as CSV";
const AS_LEVEL: &str = "export its walls as a Tiled map, a PNG mask or a CSV grid";
const AS_MESH: &str = "export its navigation mesh as glTF or OBJ";
const BY_CLIENT: &str = "connect the running game, whose client sends its level";
const UNPACKED: &str = "unpack it first";
const AS_PNG: &str = "save it as PNG";

/// How each starts, what it is, and what to do about it.
const KINDS: &[(&[u8], &str, &str)] = &[
    (b"SQLite format 3\0", "an SQLite database", AS_CSV),
    (b"\x89HDF\r\n\x1a\n", "an HDF5 file", AS_CSV),
    (b"PAR1", "a Parquet table", AS_CSV),
    (b"\x93NUMPY", "a NumPy array", AS_CSV),
    (b"\xd0\xcf\x11\xe0", "an Office document", AS_CSV),
    (b"PK\x03\x04", "a ZIP archive or a workbook", "unpack it, or export it as CSV"),
    (b"\x1f\x8b", "a gzip archive", UNPACKED),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACKED),
    (
        b"TEST\x01\0\0\0",
        "a Detour tile cache",
        "save the navigation mesh that is built from it as a tile set",
    ),
    (b"GDPC", "a Godot pack", "open a .tscn scene of its project"),
    (b"UnityFS", "a binary Unity scene or bundle", BY_CLIENT),
    (b"%YAML 1.1\n%TAG !u!", "a Unity scene", BY_CLIENT),
    (b"%YAML 1.1\r\n%TAG !u!", "a Unity scene", BY_CLIENT),
    (b"\xc1\x83\x2a\x9e", "a binary Unreal scene or asset", AS_LEVEL),
    (b"Kaydara FBX", "a binary FBX scene", AS_MESH),
    (b"BLENDER", "a binary Blender scene", AS_MESH),
    (b"\xff\xd8\xff", "a JPEG picture", AS_PNG),
    (b"GIF8", "a GIF picture", AS_PNG),
];

/// Says what a file is, if it is one of them.
pub(crate) fn refusal(bytes: &[u8]) -> Option<String> {
    let (_, kind, advice) = KINDS.iter().find(|(start, ..)| bytes.starts_with(start))?;
    Some(format!("this is {kind}, which Jamscope cannot read; {advice}"))
}
