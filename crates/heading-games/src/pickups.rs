//! Things that lie on the floor until the hero comes.

use std::sync::LazyLock;

use heading::{Actor, ActorId, Angle, Error, Event, Presence, Shape, UVec2, Vec2};
use heading_play::Stage;
use heading_view::{Colour, Image, Placement, Scene, Sprite, View};

/// The tags of the sensors that are pickups.
pub(crate) const HEART: u32 = 1;
pub(crate) const KEY: u32 = 2;

pub(crate) const GOLD: Colour = Colour::rgb(0xffd24a);
pub(crate) const PINK: Colour = Colour::rgb(0xff5a78);

static HEART_SPRITE: LazyLock<Sprite> = LazyLock::new(|| {
    pixel_art(
        [[255, 214, 222], [240, 56, 88], [170, 24, 64]],
        [
            "           ",
            " ###   ### ",
            "#xxx# #xxo#",
            "#x*xx#xxxo#",
            "#x*xxxxxxo#",
            "#xxxxxxxxo#",
            " #xxxxxxo# ",
            "  #xxxxo#  ",
            "   #xxo#   ",
            "    #o#    ",
            "     #     ",
        ],
    )
});

static KEY_SPRITE: LazyLock<Sprite> = LazyLock::new(|| {
    pixel_art(
        [[255, 248, 200], [255, 204, 60], [196, 130, 30]],
        [
            "   #####   ",
            "  #**xxo#  ",
            "  #*###o#  ",
            "  #x###o#  ",
            "  #xxooo#  ",
            "   ##x##   ",
            "    #x###  ",
            "    #xxo#  ",
            "    #x###  ",
            "    #xoo#  ",
            "    #####  ",
        ],
    )
});

/// `*`, `x` and `o` are a light, a middle and a dark shade, and `#` is the outline.
fn pixel_art<const SIDE: usize>(shades: [[u8; 3]; 3], rows: [&str; SIDE]) -> Sprite {
    const ZOOM: usize = 4;
    let pixel = |index: usize| {
        let (x, y) = (index % (SIDE * ZOOM) / ZOOM, index / (SIDE * ZOOM) / ZOOM);
        let [red, green, blue] = match rows[y].as_bytes()[x] {
            b' ' => return [0; 4],
            b'*' => shades[0],
            b'x' => shades[1],
            b'o' => shades[2],
            _ => [28, 16, 28],
        };
        [red, green, blue, 255]
    };
    let size = UVec2::splat((SIDE * ZOOM) as u32);
    let pixels = (0..size.element_product() as usize).map(pixel).collect();
    Sprite::new(&Image { size, pixels }).expect("the image is square")
}

pub(crate) fn drop(stage: &mut Stage, tag: u32, at: Vec2) -> Result<ActorId, Error> {
    stage.world.spawn(Actor::sensor(at, Shape::circle(11.0 * stage.scale())).tag(tag))
}

/// The pickup that an event says the hero has come to, and its tag.
pub(crate) fn reached(stage: &Stage, event: &Event) -> Option<(ActorId, u32)> {
    let Event::Entered { sensor, actor } = *event else { return None };
    (actor == stage.hero_id).then_some((sensor, stage.world.actor(sensor)?.tag))
}

pub(crate) fn take(stage: &mut Stage, pickup: ActorId) {
    if let Some(Actor { body, tag, .. }) = stage.world.despawn(pickup) {
        stage.burst(body.position, body.shape.reach() * 4.0, if tag == KEY { GOLD } else { PINK });
    }
}

pub(crate) fn draw(stage: &Stage, scene: &mut Scene) {
    let beat = Angle::from_degrees(scene.time * 240.0).direction().y;
    for (_, actor) in stage.world.actors().filter(|(_, actor)| actor.presence == Presence::Sensor) {
        let sprite = match actor.tag {
            HEART => &HEART_SPRITE,
            KEY => &KEY_SPRITE,
            _ => continue,
        };
        let radius = actor.body.shape.reach();
        let width = radius * if stage.view == View::FirstPerson { 1.0 } else { 2.0 + beat * 0.15 };
        let lift = radius * (0.6 + beat * 0.15);
        scene.add_sprite(sprite, Placement { lift, ..Placement::new(actor.body.position, width) });
    }
}
