//! Paths and flow fields.

use std::f32::consts::SQRT_2;

use heading::{Axis, Blocks, Body, Controls, Door, FlowField, Map, Path, Random, Scheme, Vec2};

use crate::{DT, field};

/// A wall down the middle column, with gaps given by their first row and width.
fn wall_with_gaps(size: u32, gaps: &[(i32, i32)]) -> Map {
    Map::from_fn([size; 2], [1.0; 2], |cell| {
        let is_gap = gaps.iter().any(|&(row, width)| (row..row + width).contains(&cell.y));
        if cell.x == size as i32 / 2 && !is_gap { Blocks::ALL } else { Blocks::NONE }
    })
    .unwrap()
}

/// Full cells, boxes and thin walls at random.
pub(crate) fn clutter(random: &mut Random, shapes: u32) -> Map {
    let wall = |_| if random.below(12) == 0 { Blocks::ALL } else { Blocks::NONE };
    let mut map = Map::from_fn([24, 20], [1.0; 2], wall).unwrap();
    for number in 0..shapes {
        let centre = point(&map, random);
        let (along, half) = (random.angle().direction(), Vec2::new(random.between(0.3, 3.0), 0.4));
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let corners = corners.map(|corner| centre + along.rotate(half * Vec2::from(corner)));
        match number % 2 {
            0 => map.add_polygon(&corners, Blocks::ALL).unwrap(),
            _ => map.add_polyline(&corners[..3], Blocks::ALL).unwrap(),
        }
    }
    map
}

pub(crate) fn point(map: &Map, random: &mut Random) -> Vec2 {
    map.size() * Vec2::new(random.between(0.0, 1.0), random.between(0.0, 1.0))
}

fn place(map: &Map, radius: f32, random: &mut Random) -> Vec2 {
    std::iter::repeat_with(|| point(map, random))
        .find(|&at| map.fits(&Body::circle(at, radius)))
        .unwrap()
}

/// The places that a body passes on a path, and on a field. It must arrive by both.
#[track_caller]
fn travel(map: &Map, scheme: Scheme, start: Body, goal: Vec2) -> [Vec<Vec2>; 2] {
    let (controls, radius) = (Controls::new(scheme).scaled(1.0 / 32.0), start.shape.reach());
    let mut path = Path::find(map, start.position, goal, radius).expect("there is a way");
    let mut field = FlowField::new(goal, radius).unwrap();
    [true, false].map(|by_path| {
        let (mut body, mut trace) = (start, Vec::new());
        while !controls.has_arrived(map, &body, goal) {
            let intent = match by_path {
                true => path.steer(map, &body, &controls, DT),
                false => field.steer(map, &body, &controls, DT),
            };
            let motion = controls.step(map, &body, intent.unwrap(), DT);
            map.advance(&mut body, motion);
            trace.push(body.position);
            assert!(trace.len() < 4000, "{scheme} is held at {}, short of {goal}", body.position);
        }
        trace
    })
}

/// The heights at which a walker crosses the middle of the map.
#[track_caller]
fn crossings(map: &Map, radius: f32, y: f32) -> [f32; 2] {
    let (middle, margin) = (map.size().x / 2.0 + 0.5, radius + 1.0);
    let (start, goal) = (Body::circle([margin, y], radius), Vec2::new(map.size().x - margin, y));
    travel(map, Scheme::Walk, start, goal)
        .map(|trace| trace.iter().find(|at| at.x >= middle).unwrap().y)
}

#[test]
fn a_body_takes_the_nearest_gap_that_it_fits() {
    let map = wall_with_gaps(20, &[(4, 1), (14, 2)]);
    for (radius, gap) in
        [(0.1, 4.0..5.0), (0.3, 4.0..5.0), (0.5, 4.0..5.0), (0.7, 14.0..16.0), (1.0, 14.0..16.0)]
    {
        assert!(crossings(&map, radius, 2.5).iter().all(|y| gap.contains(y)), "radius {radius}");
    }
    assert_eq!(Path::find(&map, [3.0, 3.0], [17.0, 3.0], 1.01), None);
    assert_eq!(FlowField::new([17.0, 3.0], 1.01).unwrap().waypoint(&map, [3.0, 3.0]), None);
}

#[test]
fn a_body_ten_tiles_in_radius_passes_only_a_gap_of_twenty() {
    let map = wall_with_gaps(64, &[(2, 19), (40, 20)]);
    assert!(crossings(&map, 10.0, 11.0).iter().all(|y| (y - 50.0).abs() < 0.01));
}

#[test]
fn gaps_in_thin_walls_off_the_grid_are_found_and_measured() {
    let random = &mut Random::new(3);
    for radius in [0.1, 0.3, 0.7].repeat(8) {
        let (mut map, x, y) = (field(12, 12), random.between(6.0, 7.0), random.between(7.0, 9.0));
        for ends in [[0.0, 2.0], [2.0 + radius * 1.9, y], [y + radius * 2.5, 12.0]] {
            map.add_polyline(&ends.map(|y| Vec2::new(x, y)), Blocks::ALL).unwrap();
        }
        assert!(crossings(&map, radius, 2.0).iter().all(|&crossing| crossing > 6.0));
    }
}

#[test]
fn every_scheme_arrives_through_clutter_and_no_leg_cuts_a_wall() {
    let (random, mut trips) = (&mut Random::new(4), 0);
    for number in 0..60 {
        let map = clutter(random, number % 2 * 12).wrapping(number % 3 == 0);
        let radius = [0.1, 0.3, 0.45, 0.7][number as usize / 2 % 4];
        let [from, goal] = [(); 2].map(|()| place(&map, radius, random));
        let Some(path) = Path::find(&map, from, goal, radius) else { continue };
        for &[start, end] in path.points().array_windows() {
            let slimmer = Body::circle(start, radius - 0.002);
            assert_eq!(map.cast_body(&slimmer, map.offset(start, end), Blocks::BODIES), None);
        }
        travel(&map, Scheme::ALL[number as usize % 5], Body::circle(from, radius), goal);
        trips += 1;
    }
    assert!(trips > 45);
}

#[test]
fn ways_cross_the_edge_of_a_wrapping_map_but_no_touching_corners() {
    let map = Map::from_text("..#...\n..#...\n..#...", 1.0).unwrap();
    let length =
        |map: &Map| Path::find(map, [1.5, 0.5], [3.5, 2.5], 0.3).map(|path| path.grid_length());
    assert_eq!((length(&map), length(&map.clone().wrapping(true))), (None, Some(3.0 + SQRT_2)));
    assert_eq!(Path::find(&Map::from_text(".#\n#.", 1.0).unwrap(), [0.5; 2], [1.5; 2], 0.0), None);
}

#[test]
fn tiles_that_are_not_square_cost_their_lengths() {
    let map = Map::new([5, 5], [3.0, 4.0]).unwrap().with_origin([-30.0, 8.0]).unwrap();
    let mut field = FlowField::new(map.centre_of([0, 0]), 1.0).unwrap();
    let distances = [[4, 2], [1, 3]].map(|cell| field.distance(&map, map.centre_of(cell)));
    assert_eq!(distances, [Some(16.0), Some(13.0)]);
}

#[test]
fn clearing_a_cell_opens_the_way_at_once_and_a_blocked_path_is_found_again() {
    let (mut map, from, goal) = (wall_with_gaps(14, &[(9, 1)]), [5.5, 3.5], [9.5, 3.5]);
    let mut field = FlowField::new(goal, 0.3).unwrap();
    assert!(field.distance(&map, from).unwrap() > 14.0);
    map.set([7, 3], Blocks::NONE);
    assert_eq!(field.distance(&map, from), Some(4.0));
    let mut path = Path::find(&map, from, goal, 0.3).unwrap();
    assert_eq!(path.points(), [from, goal].map(Vec2::from));
    map.set([7, 3], Blocks::BODIES);
    assert!(path.waypoint(&map, from).unwrap().y > 8.0);
}

#[test]
fn a_door_is_a_way_only_while_it_admits() {
    for radius in [0.3, 0.7] {
        let (mut map, mut field) =
            (wall_with_gaps(14, &[]), FlowField::new([11.0, 4.0], radius).unwrap());
        let mut has_way = |map: &Map| field.waypoint(map, [3.0, 4.0]).is_some();
        let doors = [[7, 3], [7, 4]];
        doors.into_iter().for_each(|cell| map.add_door(cell, Door::new(Axis::Y)).unwrap());
        assert!(!has_way(&map));
        doors.into_iter().for_each(|cell| map.open_door(cell));
        assert!(has_way(&map));
        map.step_doors(1.0, []);
        doors.into_iter().for_each(|cell| map.shut_door(cell));
        assert!(!has_way(&map));
        doors
            .into_iter()
            .for_each(|cell| map.add_door(cell, Door::new(Axis::Y).automatic()).unwrap());
        assert!(has_way(&map));
    }
}

#[test]
fn a_field_that_has_followed_edits_answers_as_a_new_one() {
    let random = &mut Random::new(5);
    for (shapes, radius, wraps) in
        [(0, 0.3, false), (0, 0.8, true), (10, 0.3, true), (10, 0.6, false)]
    {
        let (mut map, mut goal) = (clutter(random, shapes).wrapping(wraps), Vec2::splat(9.0));
        let mut old = FlowField::new(goal, radius).unwrap();
        for _ in 0..40 {
            let cell = map.cell_at(point(&map, random));
            match random.below(4) {
                0 => goal = point(&map, random),
                1 => map.add_door(cell, Door::new(Axis::X)).unwrap(),
                _ => map.set(cell, map.full(cell) ^ Blocks::ALL),
            }
            old.set_goal(goal).unwrap();
            for from in [(); 2].map(|()| point(&map, random)) {
                let answer = |field: &mut FlowField| {
                    (field.waypoint(&map, from), field.distance(&map, from), field.path(&map, from))
                };
                assert_eq!(answer(&mut old), answer(&mut FlowField::new(goal, radius).unwrap()));
            }
        }
    }
}

#[test]
fn a_path_that_has_no_way_stops_searching_until_something_changes() {
    let (mut map, from) = (wall_with_gaps(14, &[(3, 1)]), [5.5, 3.5]);
    let mut path = Path::find(&map, from, [9.5, 3.5], 0.3).unwrap();
    map.set([7, 3], Blocks::ALL);
    assert_eq!(path.waypoint(&map, from), None);
    let again = allocation_counter::measure(|| assert_eq!(path.waypoint(&map, from), None));
    assert_eq!(again.count_total, 0);
    map.set([7, 9], Blocks::NONE);
    assert!(path.waypoint(&map, from).unwrap().y > 8.0);
}
