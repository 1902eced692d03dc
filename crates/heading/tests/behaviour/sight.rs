//! Lines of sight, cones and visible polygons.

use heading::{Angle, Axis, Blocks, Body, Door, Map, Random, Turn, Vec2, Vision};

use crate::field;
use crate::routes::{clutter, point};

fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn visible_area(map: &Map, eye: [f32; 2], range: f32) -> (usize, f32) {
    let mut polygon = Vec::new();
    map.visible_from(eye, range, &mut polygon);
    (polygon.len(), sides(&polygon).map(|(a, b)| a.perp_dot(b)).sum::<f32>() / 2.0)
}

#[test]
fn sight_is_the_same_both_ways_even_exactly_through_corners() {
    let (random, mut seen) = (&mut Random::new(1), 0);
    for number in 0..10 {
        let map = clutter(random, number % 2 * 8).wrapping(number % 3 == 0);
        for pair in 0..1000 {
            let snap = |at: Vec2| if pair % 2 == 0 { (at * 2.0).round() / 2.0 } else { at };
            let [a, b] = [(); 2].map(|()| snap(point(&map, random)));
            assert_eq!(map.sees(a, b), map.sees(b, a), "{a} and {b}");
            seen += u32::from(map.sees(a, b));
        }
    }
    assert!((1000..9000).contains(&seen));
}

#[test]
fn a_cone_has_a_width_and_a_range_and_crosses_the_edge() {
    let map = field(20, 20).wrapping(true);
    let eye = Body::circle([1.0, 10.0], 0.3).facing(Angle::from_degrees(180.0));
    let vision = Vision::new(Turn::from_degrees(90.0), 5.0);
    let points = [[18.0, 13.0], [18.0, 13.1], [16.0, 10.0], [15.9, 10.0], [2.0, 10.0]];
    assert_eq!(points.map(|at| vision.sees(&map, &eye, at)), [true, false, true, false, false]);
    assert!(Vision::new(Turn::FULL, 5.0).sees(&map, &eye, [2.0, 10.0]));
}

#[test]
fn the_visible_polygon_has_the_area_that_geometry_gives() {
    let mut map = field(8, 8);
    assert_eq!(visible_area(&map, [4.0, 4.0], 1.5), (4, 9.0));
    assert_eq!(visible_area(&map.clone().wrapping(true), [1.0, 1.0], f32::INFINITY), (4, 64.0));
    // The shadow is a trapezium 3 long, from 1 wide to 4.
    map.set([5, 3], Blocks::SIGHT);
    assert_eq!(visible_area(&map, [4.0, 3.5], f32::INFINITY), (8, 64.0 - 7.5));
    assert_eq!(visible_area(&map, [5.5, 3.5], 9.0), (0, 0.0));
    // From the wall's face, nothing beyond its line shows.
    assert!((visible_area(&map, [5.0, 3.5], 99.0).1 - 40.0).abs() < 0.01);
}

#[test]
fn the_visible_polygon_ends_where_rays_do() {
    let (random, mut polygon) = (&mut Random::new(2), Vec::new());
    for number in 0..300 {
        let mut map = clutter(random, number % 2 * 16).wrapping(number % 3 == 0);
        map.add_door([12, 10], Door::new(Axis::X)).unwrap();
        let eye = point(&map, random);
        let eye = if number % 5 == 0 { eye.floor() + 0.5 } else { eye };
        map.visible_from(eye, 9.0, &mut polygon);
        assert_eq!(polygon.is_empty(), map.is_solid(eye, Blocks::SIGHT));
        // A ray to the middle of each side finds spikes, and random ones find what was missed.
        let middles = sides(&polygon).map(|(a, b)| [a - eye, b - eye]);
        for [a, b] in middles.filter(|[a, b]| a.normalize().distance(b.normalize()) > 1e-3) {
            assert!(a.perp_dot(b) > 0.0, "it doubles back");
            for end in [0.5, random.between(0.05, 0.95), random.between(0.05, 0.95)]
                .map(|share| a.lerp(b, share))
            {
                let most = 9.0 / end.abs().max_element();
                let ray =
                    map.cast_ray(eye, end, most, Blocks::SIGHT).map_or(most, |hit| hit.distance);
                assert!((ray - 1.0).abs() * end.length() < 0.01, "map {number}: {end} from {eye}");
            }
        }
    }
}

#[test]
fn a_batch_of_rays_finds_a_post_that_its_outer_rays_both_pass() {
    // The post's face is 4 ahead and 0.04 to each side: slopes within 1/100. The wall is 9.5 ahead.
    let mut map = Map::from_text("..........#", 1.0).unwrap();
    let post = [[4.5, 0.46], [4.6, 0.46], [4.6, 0.54], [4.5, 0.54]].map(Vec2::from);
    map.add_polygon(&post, Blocks::ALL).unwrap();
    let slopes = (-10..=10).map(|step| step as f32 * 0.003);
    let directions: Vec<_> = slopes.map(|slope| Vec2::new(1.0, slope)).collect();
    for (range, beyond) in [(20.0, Some(9.5)), (6.0, None)] {
        let mut hits = [None; 21];
        map.cast_rays([0.5, 0.5], &directions, range, Blocks::SIGHT, &mut hits);
        for (direction, hit) in directions.iter().zip(hits) {
            let expected = if direction.y.abs() < 0.01 { Some(4.0) } else { beyond };
            assert_eq!(hit.map(|hit| hit.distance), expected, "along {direction}");
        }
    }
}
