//! The `serde` feature.

use heading::{Actor, ActorId, Blocks, Gun, Intent, Order, Shot};
use serde_json::json;

#[test]
fn values_that_hold_infinity_come_back_from_json() {
    let actor = Actor::walk([1.5, 2.0]).weight(f32::INFINITY).gun(Gun::new(Shot::instant()));
    let order = Order::Attack { target: ActorId::from_bits(3), range: f32::INFINITY };
    let values = (actor, order, Intent::aiming([0.1, 0.2]) | Intent::FIRE, Blocks::SHOTS);
    let text = serde_json::to_string(&values).unwrap();
    assert_eq!(values, serde_json::from_str(&text).unwrap());
}

#[test]
fn a_shot_reads_from_json_written_by_hand() {
    let shot = json!({
        "speed": 600, "radius": 0, "range": null, "lifetime": null,
        "tag": 0, "bounces": 2, "pierces": 0, "homing": null,
    });
    assert_eq!(
        serde_json::from_value::<Shot>(shot).unwrap(),
        Shot { bounces: 2, ..Shot::new(600.0) }
    );
}
