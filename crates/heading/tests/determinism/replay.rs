//! The battle that `.ci/net` compares between platforms.

use std::collections::BTreeSet;

use heading::{Event, Order, Scheme, Shape};

use crate::{battle, pinned};

#[test]
fn the_battle_uses_every_scheme_shape_order_and_kind_of_bullet() {
    let mut world = battle::new(false);
    let mut seen = BTreeSet::new();
    for _ in 0..3000 {
        battle::tick(&mut world);
        let (map, walled_off) = (world.map(), |from, to| !world.map().sees(from, to));
        for (id, actor) in world.actors().filter(|(_, actor)| actor.body.velocity.length() > 50.0) {
            let is_hull = matches!(actor.body.shape, Shape::Hull { .. });
            seen.insert(format!("{} moves, hull {is_hull}", actor.controls.scheme));
            if let Some(Order::GoTo(goal)) = world.order_of(id)
                && walled_off(actor.body.position, goal)
            {
                seen.insert("a path".to_owned());
            }
        }
        if map.doors().any(|(_, door)| door.openness().fract() > 0.0) {
            seen.insert("a door slides".to_owned());
        }
        seen.extend(world.events().iter().filter_map(|event| match event {
            Event::HitActor { flies_on: true, tag: 5, .. } => Some("a piercing".to_owned()),
            Event::HitWall { flies_on: true, .. } => Some("a ricochet".to_owned()),
            Event::HitActor { tag, .. } => Some(format!("shot {tag} hits an actor")),
            Event::HitWall { tag, .. } => Some(format!("shot {tag} hits a wall")),
            Event::Touched { .. } => Some("a crowd".to_owned()),
            Event::Arrived { .. } => Some("an arrival".to_owned()),
            Event::Entered { .. } => Some("a sensor".to_owned()),
            _ => None,
        }));
    }
    assert_eq!(seen.len(), 2 * Scheme::ALL.len() + 2 * battle::shots().len() + 7, "{seen:#?}");
}

#[test]
fn the_battle_has_the_checksums_that_it_was_released_with() {
    let lines: String = battle::checksums().map(|checksum| format!("{checksum:016x}\n")).collect();
    let released = String::from_utf8(pinned("checksums.txt", || lines.clone().into())).unwrap();
    assert!(
        lines.lines().eq(released.lines()),
        "the simulation's bits have changed, and old recordings will part from it. If that is \
         meant, run this test with HEADING_REMAKE=checksums.txt"
    );
}
