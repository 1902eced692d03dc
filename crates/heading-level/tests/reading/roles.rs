use heading::{Angle, Vec2};
use heading_level::Role;

use crate::folder::{layer, objects, open, property, tileset, tmx};

fn role(layer: &str, name: &str, class: &str) -> Role {
    open(tmx(2, 2, &objects(layer, &format!("<object name='{name}' type='{class}' x='8' y='8'/>"))))
        .markers[0]
        .role
}

#[test]
fn starts_are_known_by_name_class_or_layer() {
    for name in [
        "player",
        "Player 1",
        "PlayerStart",
        "player-spawn",
        "HERO",
        "Spawn Point",
        "spawn",
        "start_position",
    ] {
        assert_eq!(role("", name, ""), Role::Start, "{name}");
    }
    assert_eq!(
        [role("", "Ada", "Player"), role("", "", "SpawnPoint"), role("Start", "", "")],
        [Role::Start; 3]
    );
    for name in ["Player&apos;s house", "multiplayer", "start battle", "coin spawn", "restart"] {
        assert_eq!(role("", name, ""), Role::Other, "{name}");
    }
}

#[test]
fn the_class_spawn_alone_is_not_a_start() {
    assert_eq!(
        [role("", "", "spawn"), role("", "rats", "Spawn"), role("Spawns", "", "spawn")],
        [Role::Other; 3]
    );
}

#[test]
fn enemies_are_chasers_or_turrets() {
    let chasers = [
        role("", "zombie", ""),
        role("", "EnemySpawn", ""),
        role("", "spawn", "monster"),
        role("Enemies", "rat", ""),
    ];
    assert_eq!(chasers, [Role::Chaser; 4]);
    assert_eq!(
        [role("", "turret_2", "enemy"), role("Enemies", "Sentry", ""), role("Turrets", "", "")],
        [Role::Turret; 3]
    );
    assert_eq!(
        [role("Enemies", "key", ""), role("", "enemy path", ""), role("", "boss room", "")],
        [Role::Other; 3]
    );
}

#[test]
fn the_surest_start_wins_and_a_body_starts_at_its_centre() {
    let all = format!(
        "<object name='spawn'/><object name='player' x='4' y='8' width='8' height='4'>{}</object><object name='start'/>",
        property("facing", "up")
    );
    let level = open(tmx(2, 2, &objects("", &all)));
    assert_eq!(level.start_marker().unwrap().position, Vec2::new(4.0, 8.0));
    let start = level.start().unwrap();
    assert_eq!((start.position, start.heading), (Vec2::new(8.0, 10.0), Angle::from_degrees(270.0)));
}

#[test]
fn cells_can_be_starts_and_enemies() {
    let body = tileset("<tile id='1' type='turret'/>")
        + &layer("Player", "1,1,2")
        + &layer("spawners", "0,1,0");
    let markers = open(tmx(3, 1, &body)).markers;
    let found: Vec<_> = markers.iter().map(|marker| (marker.role, marker.position.x)).collect();
    assert_eq!(found, [(Role::Turret, 40.0), (Role::Start, 24.0)]);
}

#[test]
fn an_unmarked_start_is_on_drawn_floor_rather_than_in_the_larger_void() {
    let body = tileset("") + &layer("floor", "1,0,0,0,0") + &layer("solid", "0,1,0,0,0");
    assert_eq!(open(tmx(5, 1, &body)).start().unwrap().position, Vec2::splat(8.0));
}

fn roles(body: &str) -> Vec<Role> {
    open(tmx(2, 2, body)).markers.iter().map(|marker| marker.role).collect()
}

#[test]
fn only_a_group_of_enemies_makes_enemies_and_not_of_its_walls() {
    let grouped = |group, layer| {
        let boxes = objects(layer, "<object width='8' height='8'/>");
        roles(&format!("<group name='{group}'>{boxes}</group>"))[0]
    };
    assert_eq!([grouped("Boss", "Collision"), grouped("Enemies", "Walls")], [Role::Wall; 2]);
    assert_eq!(
        [grouped("Boss", "Props"), grouped("Enemies", "Wave 1")],
        [Role::Other, Role::Chaser]
    );
}

#[test]
fn notes_and_waypoints_are_neither_enemies_nor_walls() {
    let things =
        "<object name='patrol_point'/><object width='8' height='8'><text>Hi</text></object>";
    assert_eq!(roles(&(objects("Enemies", things) + &objects("Solid", things))), [Role::Other; 4]);
}

#[test]
fn a_property_can_mark_a_start_but_not_by_a_number_or_empty_text() {
    for (name, value, wanted) in [
        ("type", "player", Role::Start),
        ("start", "true", Role::Start),
        ("isPlayerStart", "yes", Role::Start),
        ("player", "1", Role::Other),
        ("player", "", Role::Other),
        ("enemy", "", Role::Other),
        ("spawn", "true", Role::Other),
    ] {
        let marked = property(name, value);
        assert_eq!(roles(&objects("", &format!("<object>{marked}</object>"))), [wanted], "{name}");
        let cell = tileset(&format!("<tile id='0'>{marked}</tile>")) + &layer("", "1,0,0,0");
        assert_eq!(roles(&cell).contains(&Role::Start), wanted == Role::Start, "{name}");
    }
    let flag = property("player", "2").replace("value", "type='int' value");
    let both = format!("<object name='start'/><object name='flag'>{flag}</object>");
    assert_eq!(roles(&objects("", &both)), [Role::Start, Role::Other]);
}
