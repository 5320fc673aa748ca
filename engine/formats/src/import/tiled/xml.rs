//! The XML forms of a map, a tileset and a template.

use super::markup::{Element, Markup};
use super::model::{
    Chunk, Data, Layer, LayerKind, Object, ObjectGroup, Point, Properties, Template, TileEntry,
    TiledMap, Tileset,
};
use crate::ParseError;

type Parsed<T> = Result<T, ParseError>;

pub fn map(text: &str) -> Parsed<TiledMap> {
    let (mut markup, root) = Markup::open(text, "map")?;
    let mut map = TiledMap {
        orientation: root.or_default("orientation")?,
        width: root.or_default("width")?,
        height: root.or_default("height")?,
        tilewidth: root.number("tilewidth")?.unwrap_or(0.0),
        tileheight: root.number("tileheight")?.unwrap_or(0.0),
        infinite: root.or_default::<u8>("infinite")? != 0,
        class: root.or_default("class")?,
        renderorder: root.or_default("renderorder")?,
        backgroundcolor: root.get("backgroundcolor")?,
        ..TiledMap::default()
    };
    markup.children(|markup, child| match child.name() {
        "tileset" => tileset(markup, &child).map(|set| map.tilesets.push(set)),
        "properties" => properties(markup).map(|own| map.properties = own),
        _ => layer(markup, &child).map(|layer| map.layers.extend(layer)),
    })?;
    Ok(map)
}

pub fn external_tileset(text: &str) -> Parsed<Tileset> {
    let (mut markup, root) = Markup::open(text, "tileset")?;
    tileset(&mut markup, &root)
}

pub fn template(text: &str) -> Parsed<Template> {
    let (mut markup, root) = Markup::open(text, "template")?;
    let (mut found, mut own_set) = (None, None);
    markup.children(|markup, child| match child.name() {
        "object" => object(markup, &child).map(|object| found = Some(object)),
        "tileset" => tileset(markup, &child).map(|set| own_set = Some(set)),
        _ => Ok(()),
    })?;
    let object = found.ok_or_else(|| root.fault("the template has no object"))?;
    Ok(Template { object, tileset: own_set })
}

fn layer(markup: &mut Markup, element: &Element) -> Parsed<Option<Layer>> {
    let kind = match element.name() {
        "layer" => LayerKind::Tiles,
        "objectgroup" => LayerKind::Objects,
        "group" => LayerKind::Group,
        "imagelayer" => LayerKind::Image,
        _ => return Ok(None),
    };
    let mut own = Layer {
        kind,
        name: element.or_default("name")?,
        visible: element.get::<String>("visible")?.map(|flag| flag != "0"),
        // How a layer looks is no reason to refuse its walls.
        opacity: element.number("opacity").unwrap_or_default(),
        tintcolor: element.get("tintcolor")?,
        draworder: element.or_default("draworder")?,
        offsetx: element.number("offsetx")?.unwrap_or(0.0),
        offsety: element.number("offsety")?.unwrap_or(0.0),
        width: element.or_default("width")?,
        height: element.or_default("height")?,
        ..Layer::default()
    };
    markup.children(|markup, child| match child.name() {
        "data" => {
            (own.encoding, own.compression) =
                (child.or_default("encoding")?, child.or_default("compression")?);
            data(markup, &mut own.chunks).map(|tiles| own.data = Some(tiles))
        }
        "image" => picture(&child).map(|picture| (own.image, own.transparentcolor) = picture),
        "object" => object(markup, &child).map(|object| own.objects.push(object)),
        _ => layer(markup, &child).map(|layer| own.layers.extend(layer)),
    })?;
    Ok(Some(own))
}

fn data(markup: &mut Markup, chunks: &mut Vec<Chunk>) -> Parsed<Data> {
    let mut ids = Vec::new();
    let text = markup.children(|markup, child| {
        match child.name() {
            "tile" => ids.push(child.or_default("gid")?),
            "chunk" => chunks.push(Chunk {
                x: child.or_default("x")?,
                y: child.or_default("y")?,
                width: child.or_default("width")?,
                height: child.or_default("height")?,
                data: data(markup, &mut Vec::new())?,
            }),
            _ => {}
        }
        Ok(())
    })?;
    Ok(if text.trim().is_empty() { Data::Ids(ids) } else { Data::Text(text) })
}

fn object(markup: &mut Markup, element: &Element) -> Parsed<Object> {
    let mut object = Object {
        id: element.get("id")?,
        name: element.get("name")?,
        kind: element.get("type")?,
        class: element.get("class")?,
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: element.get("gid")?,
        visible: element.get::<String>("visible")?.map(|flag| flag != "0"),
        template: element.get("template")?,
        ..Object::default()
    };
    markup.children(|markup, child| {
        match child.name() {
            "properties" => object.properties = properties(markup)?,
            "ellipse" => object.ellipse = true,
            "capsule" => object.capsule = true,
            "point" => object.point = true,
            "text" => object.text = Some(serde::de::IgnoredAny),
            "polygon" => object.polygon = Some(points(&child)?),
            "polyline" => object.polyline = Some(points(&child)?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(object)
}

fn points(element: &Element) -> Parsed<Vec<Point>> {
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    let point = |text: &str| {
        let point =
            text.split_once(',').and_then(|(x, y)| Some(Point { x: number(x)?, y: number(y)? }));
        point.ok_or_else(|| element.fault(format!("`{text}` is not a point such as 16,32")))
    };
    element.or_default::<String>("points")?.split_whitespace().map(point).collect()
}

fn tileset(markup: &mut Markup, element: &Element) -> Parsed<Tileset> {
    let mut set = Tileset {
        firstgid: element.or_default("firstgid")?,
        source: element.get("source")?,
        objectalignment: element.or_default("objectalignment")?,
        tilerendersize: element.or_default("tilerendersize")?,
        ..Tileset::default()
    };
    [set.tilewidth, set.tileheight] = pair(element, ["tilewidth", "tileheight"])?;
    [set.margin, set.spacing] = pair(element, ["margin", "spacing"])?;
    markup.children(|markup, child| match child.name() {
        "tile" => tile(markup, &child).map(|tile| _ = set.tiles.0.insert(tile.id, tile)),
        "tileoffset" => {
            pair(&child, ["x", "y"]).map(|[x, y]| set.tileoffset = Some(Point { x, y }))
        }
        "image" => picture(&child).map(|picture| (set.image, set.transparentcolor) = picture),
        _ => Ok(()),
    })?;
    Ok(set)
}

/// An image's file, and the colour in it that is transparent.
fn picture(element: &Element) -> Parsed<(Option<String>, Option<String>)> {
    Ok((element.get("source")?, element.get("trans")?))
}

fn tile(markup: &mut Markup, element: &Element) -> Parsed<TileEntry> {
    let kind = element.get("type")?.or(element.get("class")?).unwrap_or_default();
    let mut tile = TileEntry { id: element.or_default("id")?, kind, ..TileEntry::default() };
    [tile.x, tile.y] = pair(element, ["x", "y"])?;
    [tile.width, tile.height] = pair(element, ["width", "height"])?;
    markup.children(|markup, child| {
        match child.name() {
            "properties" => tile.properties = properties(markup)?,
            "image" => {
                tile.image = child.get("source")?;
                [tile.imagewidth, tile.imageheight] = pair(&child, ["width", "height"])?;
            }
            "objectgroup" => {
                tile.objectgroup =
                    layer(markup, &child)?.map(|layer| ObjectGroup { objects: layer.objects })
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(tile)
}

fn properties(markup: &mut Markup) -> Parsed<Properties> {
    let mut pairs = Vec::new();
    markup.children(|_, element| {
        pairs.push((element.or_default("name")?, element.or_default("value")?));
        Ok(())
    })?;
    Ok(pairs.into_iter().collect())
}

fn pair(element: &Element, [first, second]: [&str; 2]) -> Parsed<[f64; 2]> {
    Ok([element.number(first)?, element.number(second)?].map(Option::unwrap_or_default))
}
