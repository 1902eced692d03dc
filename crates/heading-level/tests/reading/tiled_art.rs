use heading::{UVec2, Vec2};
use heading_art::{Art, Content, Grid, Picture};
use heading_level::Options;

use crate::folder::{Folder, layer, objects, png, sketch, tileset, tmx};

const IMAGE: &str = "<image source='a.png'/>";

fn art(width: u32, body: &str) -> Art {
    Folder::of(tmx(width, 1, body)).with("maps/a.png", png(56, 38)).open().art
}

fn grid(art: &Art) -> &Grid {
    let Content::Grid(grid) = &art.layers[0].content else { panic!("not a grid") };
    grid
}

fn cell(art: &Art, x: u32) -> Picture {
    grid(art).picture(UVec2::new(x, 0), &art.tiles).unwrap()
}

/// Where a picture's top left and bottom right corners are.
fn corners(picture: Picture) -> [[f32; 2]; 2] {
    [Vec2::ZERO, Vec2::ONE].map(|unit| picture.transform.transform_point2(unit).to_array())
}

#[test]
fn margin_and_spacing_place_tiles_without_a_count_of_columns() {
    let art = art(
        2,
        &(tileset(IMAGE).replace("<tileset", "<tileset margin='2' spacing='2'")
            + &layer("", "3,5")),
    );
    let sources = [0, 1].map(|x| art.tiles[cell(&art, x).tile as usize].source.to_array());
    assert_eq!(sources, [[38, 2], [20, 20]]);
}

#[test]
fn the_tile_of_a_door_is_marked_as_one() {
    let tiles = tileset(&format!("{IMAGE}<tile id='1' type='door'/>"));
    let art = art(2, &(tiles + &layer("", "1,2")));
    assert_eq!([0, 1].map(|x| art.tiles[cell(&art, x).tile as usize].is_door), [false, true]);
}

#[test]
fn a_colour_key_is_transparent() {
    let art = art(1, &(tileset("<image source='a.png' trans='010000'/>") + &layer("", "1")));
    let image = &art.images[art.tiles[0].image as usize];
    assert_eq!(image.pixels[..3], [[0, 0, 0, 255], [0; 4], [2, 0, 0, 255]]);
}

#[test]
fn a_collection_has_whole_images_and_parts_that_stand_on_their_cells() {
    let tiles = format!(
        "<tileoffset x='1' y='2'/><tile id='0'>{IMAGE}</tile><tile id='9' x='4' y='6' width='10' height='30'>{IMAGE}</tile>"
    );
    let art = art(2, &(tileset(&tiles) + &layer("", "1,10")));
    assert_eq!(corners(cell(&art, 0)), [[1.0, -20.0], [57.0, 18.0]]);
    assert_eq!(corners(cell(&art, 1)), [[17.0, -12.0], [27.0, 18.0]]);
    assert_eq!(art.tiles[1].source, UVec2::new(4, 6));
    assert_eq!(art.tiles[0].image, art.tiles[1].image);
}

#[test]
fn tiles_can_be_fitted_to_the_grid() {
    let tiles = "<tileset firstgid='1' tilewidth='32' tileheight='16' tilerendersize='grid' fillmode='preserve-aspect-fit'>";
    let art = art(1, &format!("{tiles}{IMAGE}</tileset>{}", layer("", "1")));
    assert_eq!(corners(cell(&art, 0)), [[0.0, 4.0], [16.0, 12.0]]);
}

#[test]
fn an_animation_shows_tiles_that_no_layer_uses() {
    let frames = "<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='4' duration='50'/></animation></tile>";
    let art = art(1, &(tileset(&format!("{IMAGE}{frames}")) + &layer("", "1")));
    let sources = [0, 120]
        .map(|time| art.tiles[art.frame(cell(&art, 0).tile, time) as usize].source.to_array());
    assert_eq!(sources, [[0, 0], [16, 16]]);
}

#[test]
fn groups_pass_on_opacity_tint_and_hiding() {
    let inner = layer("shown", "1").replace("<layer", "<layer opacity='0.5' tintcolor='#ff00ff'");
    let body = format!(
        "{}<group opacity='0.5' tintcolor='#80ffff00'>{inner}</group><group visible='0'>{inner}</group>",
        tileset(IMAGE)
    );
    let layers = art(1, &body).layers;
    assert_eq!(
        layers.iter().map(|layer| (layer.opacity, layer.tint)).collect::<Vec<_>>(),
        [(0.25, [255, 0, 0, 128])]
    );
}

#[test]
fn tile_objects_are_drawn_from_the_top_down_and_actors_are_left_to_the_game() {
    let all = "<object gid='2147483649' x='4' y='40' width='32' height='8'/><object gid='1' y='20'/><object gid='1' visible='0'/><object gid='1' name='player'/>";
    let art = art(1, &(tileset(IMAGE) + &objects("", all)));
    let Content::Pictures(pictures) = &art.layers[0].content else { panic!("not pictures") };
    let placed: Vec<_> = pictures.iter().copied().map(corners).collect();
    assert_eq!(placed, [[[0.0, 4.0], [16.0, 20.0]], [[36.0, 32.0], [4.0, 40.0]]]);
}

#[test]
fn a_repeating_image_covers_the_level() {
    let art =
        art(8, &format!("<imagelayer offsetx='10' offsety='3' repeatx='1'>{IMAGE}</imagelayer>"));
    assert_eq!((grid(&art).origin, grid(&art).cells), (Vec2::new(-46.0, 3.0), UVec2::new(4, 1)));
}

#[test]
fn an_image_may_be_embedded() {
    let data = base64_simd::STANDARD.encode_to_string(png(16, 16));
    let image = format!("<image format='png'><data encoding='base64'>{data}</data></image>");
    assert_eq!(
        art(1, &(tileset(&image) + &layer("", "1"))).images.last().unwrap().size,
        UVec2::splat(16)
    );
}

#[test]
fn a_missing_broken_or_huge_image_never_stops_a_level() {
    let level = || Folder::of(tmx(2, 1, &(tileset(IMAGE) + &layer("solid", "1,0"))));
    for folder in [
        level(),
        level().with("maps/a.png", &png(16, 16)[..60]),
        level().with("maps/a.png", png(16_385, 1)),
    ] {
        let level = folder.open();
        assert_eq!(sketch(&level.map), "#.");
        assert!(level.art.incomplete && level.art.layers.is_empty());
        assert_eq!(level.report.missing_images, [std::path::Path::new("maps/a.png")]);
        assert!(level.report.warnings[0].contains("a.png"));
    }
}

#[test]
fn without_art_no_image_is_asked_for() {
    let folder = Folder::of(tmx(1, 1, &(tileset(IMAGE) + &layer("solid", "1"))));
    let level = folder.try_open(&Options { art: false, ..Options::default() }).unwrap();
    assert_eq!((level.files.len(), level.report.warnings.len()), (1, 0));
}
