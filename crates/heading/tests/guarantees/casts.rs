//! Rays, sight and body casts stop at the first wall, and only at a wall.

use heading::glam::DVec2;
use heading::{Blocks, Body, Hit};

use crate::for_seeds;
use crate::level::Level;
use crate::reference::{Figure, distance};

const KINDS: [Blocks; 3] = [Blocks::BODIES, Blocks::SHOTS, Blocks::SIGHT];

/// Judges a cast of `figure` by `motion` that stopped after `share` of it, or went all the way.
#[track_caller]
fn assert_first_touch(
    level: &Level,
    figure: &Figure,
    motion: DVec2,
    share: Option<f64>,
    blocks: Blocks,
) {
    let gone = motion * share.unwrap_or(1.0);
    let slack = level.tolerance() + 1e-6 * gone.length();
    let depth = level.depth_along(figure, gone, blocks);
    assert!(depth <= slack, "{figure:?} by {motion} went {depth} into a wall before {share:?}");
    if let Some(share) = share {
        let gap = -level.depth(&figure.moved(gone), blocks);
        assert!(gap <= slack, "{figure:?} by {motion} stopped at {share}, {gap} from a wall");
        assert!((0.0..1.0001).contains(&share), "{figure:?} by {motion} stopped at {share}");
    }
}

fn assert_on_a_face(level: &Level, hit: &Hit, way: DVec2, blocks: Blocks) {
    let (point, normal) = (hit.point.as_dvec2(), hit.normal.as_dvec2());
    let slack = 2.0 * level.tolerance();
    assert!(normal.dot(way) <= 0.0 && (normal.length() - 1.0).abs() < 1e-5, "{hit:?} along {way}");
    let matches = level.near(&Figure::point(point), blocks).iter().any(|(wall, at)| {
        wall.lines().any(|[a, b]| {
            let at_corner = a.distance(at.core[0]).min(b.distance(at.core[0])) <= slack;
            let square = (b - a).dot(normal).abs() <= 1e-2 * a.distance(b) + slack;
            at_corner || square && distance(at.core[0], [a, b]) <= slack
        })
    });
    assert!(matches, "{hit:?} is on no face with that normal");
    let centre = level.plan.point((hit.cell - level.plan.padding).as_dvec2() + 0.5);
    let outside = level.offset(centre, point).abs() - level.plan.tile.as_dvec2() / 2.0;
    assert!(outside.max_element() <= slack, "{hit:?} is not in its cell");
}

#[test]
fn a_ray_stops_on_the_first_face_that_blocks_it() {
    for_seeds(300, |chance| {
        let level = chance.plan().build();
        for _ in 0..50 {
            let blocks = chance.pick(&KINDS);
            let Some(origin) = chance.open_point(&level, 0.0, blocks) else { continue };
            let way = chance.angle().direction() * chance.pick(&[1.0, 1.0, 0.01, 300.0]);
            let reach = (chance.magnitude(0.1, 60.0) * level.unit()) as f32 / way.length();
            let hit = level.map.cast_ray(origin, way, reach, blocks);
            let (start, motion) = (origin.as_dvec2(), way.as_dvec2() * f64::from(reach));
            let share = hit.map(|hit| f64::from(hit.distance / reach));
            assert_first_touch(&level, &Figure::point(start), motion, share, blocks);
            if let Some((hit, share)) = hit.zip(share) {
                let off = level.offset(start + motion * share, hit.point.as_dvec2()).length();
                assert!(off <= level.tolerance(), "{hit:?} is {off} off the ray from {origin}");
                assert_on_a_face(&level, &hit, motion, blocks);
            }
        }
    });
}

#[test]
fn a_batch_of_rays_has_the_bits_of_single_ones() {
    for_seeds(2000, |chance| {
        let level = chance.plan().build();
        let (origin, facing, blocks) =
            (chance.point(&level), chance.angle().direction(), chance.pick(&KINDS));
        let count = chance.whole(1, 500);
        let width = (chance.magnitude(0.01, 3.0) * chance.pick(&[-1.0, 1.0])) as f32;
        let column = |i| facing + facing.perp() * width * (2 * i - count) as f32 / count as f32;
        let mut ways: Vec<_> = (0..count).map(column).collect();
        match chance.whole(0, 3) {
            0 => ways.iter_mut().for_each(|way| *way = way.normalize()),
            1 => ways.iter_mut().for_each(|way| *way *= chance.magnitude(0.5, 2.0) as f32),
            _ => {}
        }
        for _ in 0..chance.pick(&[0, 0, 5]) {
            let stray = chance.angle().direction() * chance.pick(&[1.0, 1.0, 0.0, f32::INFINITY]);
            ways[chance.whole(0, count - 1) as usize] = stray;
        }
        let reach = (chance.magnitude(1.0, 60.0) * level.unit()) as f32;
        let mut hits = vec![None; ways.len()];
        level.map.cast_rays(origin, &ways, reach, blocks, &mut hits);
        for (way, hit) in ways.into_iter().zip(hits) {
            assert_eq!(
                hit,
                level.map.cast_ray(origin, way, reach, blocks),
                "from {origin} along {way}"
            );
        }
    });
}

#[test]
fn sight_is_mutual_and_ends_only_at_walls() {
    for_seeds(200, |chance| {
        let level = chance.plan().build();
        for _ in 0..50 {
            let (from, to) = (chance.point(&level), chance.point(&level));
            let sees = level.map.sees(from, to);
            assert_eq!(sees, level.map.sees(to, from), "{from} and {to}");
            let line = level.offset(from.as_dvec2(), to.as_dvec2());
            // Half way round a wrapping level, either way is the short one.
            if level.plan.wraps && (line.abs() * 2.01).cmpgt(level.size()).any() {
                continue;
            }
            let depth = level.depth_along(&Figure::point(from.as_dvec2()), line, Blocks::SIGHT);
            let wrong_by = if sees { depth } else { -depth };
            assert!(wrong_by <= level.tolerance(), "{from} sees {to}: {sees}, at depth {depth}");
        }
    });
}

#[test]
fn a_cast_body_stops_where_it_first_touches() {
    for_seeds(200, |chance| {
        let level = chance.plan().build();
        for _ in 0..30 {
            let shape = chance.shape(level.unit());
            let Some(body) = chance.body(&level, shape) else { continue };
            assert!(level.map.fits(&body), "{body:?} is clear");
            let motion =
                chance.angle().direction() * (chance.magnitude(0.01, 40.0) * level.unit()) as f32;
            let hit = level.map.cast_body(&body, motion, Blocks::BODIES);
            let share = hit.map(|hit| f64::from(hit.distance / motion.length()));
            assert_first_touch(
                &level,
                &Figure::of(&body),
                motion.as_dvec2(),
                share,
                Blocks::BODIES,
            );

            let elsewhere = Body { position: chance.point(&level), ..body };
            let overlaps = level.overlap(&elsewhere) > level.tolerance();
            assert!(!(overlaps && level.map.fits(&elsewhere)), "{elsewhere:?} is in a wall");
        }
    });
}
