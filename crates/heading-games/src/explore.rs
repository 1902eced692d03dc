//! Any level, with its enemies, and nothing to win or lose.

use heading::{Event, FlowField, IVec2, Vec2};
use heading_level::Level;
use heading_play::{Error, Game, Session, Stage};
use heading_view::Scene;

use crate::dungeon;
use crate::foes::Foes;
use crate::guards::{Guard, Post};

/// How far from the hero unmarked enemies start, in tiles along the way, where there is room.
const NEAREST: f32 = 6.0;
const FURTHEST: f32 = 24.0;
/// The cells to choose from for each unmarked enemy, where there is room.
const CELLS_EACH: usize = 4;
/// A heap of more than this takes a long time to spread out, if it ever can.
const MOST_IN_A_CELL: usize = 50;
const ONE_TURRET_IN: usize = 4;

#[derive(Clone)]
struct Explore(Foes);

/// Sets chasers and turrets on the hero of a stage that was made from `level`. They can be shot,
/// and do no harm.
///
/// They stand at the level's enemy markers. With a count, the first so many markers are used, and
/// any more enemies start where they can reach the hero. A level whose `game` property is `dungeon`
/// is played by the rules of [`dungeon()`].
///
/// # Errors
/// If there would be over 50 to a cell, or an enemy can't be spawned.
pub fn explore(mut stage: Stage, level: &Level, count: Option<u32>) -> Result<Session, Error> {
    let mut posts: Vec<Post> = level.enemies().map(Post::of).collect();
    let count = count.map_or(posts.len(), |count| count as usize);
    posts.truncate(count);
    posts.extend(scatter(&mut stage, count - posts.len(), posts.len())?);
    if level.properties.get("game").is_some_and(|game| game == "dungeon") {
        return dungeon::start(stage, level, posts);
    }
    // Or harmless chasers would shove the hero all over the level.
    stage.world.edit(stage.hero_id, |hero| hero.weight = f32::INFINITY)?;
    let mut foes = Foes::default();
    for post in posts {
        let (guard, order) = post.man(&mut foes, &mut stage)?;
        stage.world.order(guard, order)?;
    }
    Ok(Session::new(stage, Explore(foes)))
}

impl Game for Explore {
    fn tick(&mut self, stage: &mut Stage, events: &[Event]) {
        events.iter().for_each(|event| _ = self.0.take_hit(stage, event));
    }

    fn draw(&self, stage: &Stage, scene: &mut Scene, alpha: f32) {
        self.0.draw(stage, scene, alpha);
        if let Some(pose) = stage.world.pose(stage.hero_id, alpha) {
            scene.add_actor(stage.hero(), &pose);
        }
        scene.add_bullets(&stage.world, alpha);
    }
}

/// Posts for so many more enemies than the `marked` ones.
fn scatter(stage: &mut Stage, count: usize, marked: usize) -> Result<Vec<Post>, Error> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut places = places_near_hero(stage, count * CELLS_EACH)?;
    if count > places.len() * MOST_IN_A_CELL {
        return Err(Error::NoRoom { most: marked + places.len() * MOST_IN_A_CELL });
    }
    let (random, mut posts) = (stage.world.random(), Vec::new());
    for number in 0..count {
        // A shuffle, so that no place is used twice until all have been.
        let next = number % places.len();
        let chosen = next + random.below((places.len() - next) as u32) as usize;
        places.swap(next, chosen);
        let guard = if (number + 1) % ONE_TURRET_IN == 0 { Guard::Turret } else { Guard::Chaser };
        posts.push(Post { guard, position: places[next], facing: random.angle() });
    }
    Ok(posts)
}

/// Centres of cells with a way to the hero: at least one, and `wanted` or more if there is room.
fn places_near_hero(stage: &Stage, wanted: usize) -> Result<Vec<Vec2>, Error> {
    let (map, hero) = (stage.world.map(), stage.hero().body.position);
    let (tile, centre) = (map.tile().min_element(), map.cell_at(hero));
    let mut field = FlowField::new(hero, tile * 0.4)?;
    let reach = FURTHEST as i32 + wanted.isqrt() as i32;
    let (first, end) =
        ((centre - reach).max(IVec2::ZERO), (centre + reach).min(map.cells().as_ivec2()));
    let cells = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y)));
    let is_free = |&place: &Vec2| map.fits(&heading::Body::circle(place, tile * 0.4));
    let open = cells.map(|cell| map.centre_of(cell)).filter(is_free);
    let mut places: Vec<_> =
        open.filter_map(|place| Some((field.distance(map, place)? / tile, place))).collect();

    // The best are those in the band, then those beyond it, and last those nearest the hero.
    let fault = |tiles: f32| (tiles < NEAREST, (tiles - tiles.clamp(NEAREST, FURTHEST)).abs());
    places.sort_by(|a, b| fault(a.0).partial_cmp(&fault(b.0)).expect("distances are numbers"));
    let in_band = places.partition_point(|place| fault(place.0) == (false, 0.0));
    let not_near = places.partition_point(|place| place.0 >= NEAREST);
    places.truncate(in_band.max(wanted.min(not_near)).max(wanted / CELLS_EACH));
    Ok(if places.is_empty() {
        vec![hero]
    } else {
        places.into_iter().map(|(_, place)| place).collect()
    })
}
