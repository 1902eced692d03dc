//! Collect the gems in a yard full of tanks.
//!
//! WASD or the arrows drive, the mouse aims, a click or Space fires, and R starts again. Save
//! `assets/yard.tmx` in Tiled while it runs, and the walls change.

mod scenery;

use bevy::prelude::*;
use bevy_heading::heading::{self, Gun, Intent, Shape, Shot, TurnRate, Turret};
use bevy_heading::*;

const ARMOUR: u8 = 5;
/// Where the sprites are in `tiles.png`. Each tank's turret follows it.
const GEM: usize = 7;
const GREEN_TANK: usize = 8;
const RED_TANK: usize = 10;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Gem;

/// The hits that a tank can still take.
#[derive(Component)]
struct Armour(u8);

#[derive(Component)]
struct Barrel;

/// `tiles.png`, and how it is cut up.
#[derive(Resource)]
struct Sheet(Handle<Image>, Handle<TextureAtlasLayout>);

impl Sheet {
    fn sprite(&self, index: usize) -> Sprite {
        Sprite::from_atlas_image(self.0.clone(), TextureAtlas { layout: self.1.clone(), index })
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins(HeadingPlugin::default())
        .insert_resource(ClearColor(Color::BLACK))
        .add_observer(scenery::show)
        .add_observer(populate)
        .add_systems(Startup, load)
        .add_systems(FixedUpdate, (steer, take_hits, collect))
        .add_systems(Update, (turn_barrels, draw, show_score, restart))
        .run()
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let tiles = TextureAtlasLayout::from_grid(UVec2::splat(32), 4, 3, None, None);
    commands.insert_resource(Sheet(assets.load("tiles.png"), assets.add(tiles)));
    commands.insert_resource(CurrentLevel(assets.load("yard.tmx")));
    // Multisampling would bleed each tile's neighbours in the sheet into its edges.
    commands.spawn((Camera2d, Msaa::Off));
}

fn populate(
    ready: On<LevelReady>,
    levels: Res<Assets<Level>>,
    sheet: Res<Sheet>,
    actors: Query<Entity, With<Actor>>,
    mut commands: Commands,
) -> Result {
    if ready.reloaded {
        return Ok(());
    }
    actors.iter().for_each(|entity| commands.entity(entity).despawn());
    let level = levels.get(&ready.level).ok_or("the level is gone")?;
    let tank = |at| {
        let turret = Turret::new(TurnRate::from_degrees(300.0));
        heading::Actor::tank(at).hull([26.0, 20.0]).turret(turret)
    };
    let looks = |index| {
        let barrel = (Barrel, sheet.sprite(index + 1), Transform::from_xyz(0.0, 0.0, 1.0));
        (sheet.sprite(index), Transform::from_xyz(0.0, 0.0, 1.0), children![barrel])
    };

    let start = level.start().ok_or("the level has no floor")?;
    let ricochet = Gun::new(Shot { bounces: 1, ..Shot::new(480.0) });
    let hero = tank(start.position).facing(start.heading).speed(150.0).gun(ricochet).team(1);
    let target = commands.spawn((Player, Actor(hero), Armour(ARMOUR), looks(GREEN_TANK))).id();

    for marker in level.enemies() {
        let slow = Gun { interval: 1.5, ..Gun::new(Shot::new(220.0)) };
        let enemy = Actor(tank(marker.centre()).speed(55.0).gun(slow).team(2));
        commands.spawn((enemy, Drive::Attack { target, range: 200.0 }, Armour(3), looks(RED_TANK)));
    }
    for marker in level.markers.iter().filter(|marker| marker.name == "gem") {
        let pickup = heading::Actor::sensor(marker.centre(), Shape::circle(8.0));
        commands.spawn((Gem, Actor(pickup), sheet.sprite(GEM)));
    }
    Ok(())
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut drive: Single<&mut Drive, With<Player>>,
) {
    let (camera, eye) = *camera;
    let cursor = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(eye, at).ok());
    let fire = buttons.pressed(MouseButton::Left) || keys.pressed(KeyCode::Space);
    let mut intent = Intent { aim: cursor.map(flip), fire, ..Intent::NONE };
    for (either, meaning) in [
        ([KeyCode::KeyW, KeyCode::ArrowUp], Intent::FORWARD),
        ([KeyCode::KeyS, KeyCode::ArrowDown], Intent::BACK),
        ([KeyCode::KeyA, KeyCode::ArrowLeft], Intent::LEFT),
        ([KeyCode::KeyD, KeyCode::ArrowRight], Intent::RIGHT),
    ] {
        if keys.any_pressed(either) {
            intent |= meaning;
        }
    }
    **drive = Drive::Intent(intent);
}

fn take_hits(
    mut hits: MessageReader<HitActor>,
    mut tanks: Query<(&mut Actor, &mut Armour)>,
    mut commands: Commands,
) {
    for hit in hits.read() {
        let Ok((mut tank, mut armour)) = tanks.get_mut(hit.actor) else { continue };
        tank.body.knock(hit.normal * -60.0);
        armour.0 = armour.0.saturating_sub(1);
        if armour.0 == 0 {
            commands.entity(hit.actor).try_despawn();
        }
    }
}

fn collect(
    mut entries: MessageReader<Entered>,
    players: Query<(), With<Player>>,
    mut commands: Commands,
) {
    for entry in entries.read().filter(|entry| players.contains(entry.actor)) {
        commands.entity(entry.sensor).despawn();
    }
}

fn turn_barrels(tanks: Query<&Actor>, barrels: Query<(&ChildOf, &mut Transform), With<Barrel>>) {
    for (child, mut transform) in barrels {
        let Ok(tank) = tanks.get(child.parent()) else { continue };
        transform.rotation = rotation(tank.body.heading).inverse() * rotation(tank.gun_heading());
    }
}

fn draw(simulation: Res<Simulation>, tanks: Query<(&Transform, &Armour)>, mut gizmos: Gizmos) {
    for bullet in simulation.drawn_bullets() {
        let colour = if bullet.team == 1 { Color::WHITE } else { Color::srgb(0.8, 0.1, 0.05) };
        gizmos.circle_2d(bullet.position, 1.5, colour).resolution(8);
    }
    for (transform, armour) in tanks {
        for pip in 0..armour.0 {
            let offset = Vec2::new(5.0 * f32::from(pip) - 2.5 * f32::from(armour.0) + 1.0, 21.0);
            gizmos.ray_2d(transform.translation.xy() + offset, Vec2::X * 3.0, Color::BLACK);
        }
    }
}

fn show_score(gems: Query<&Gem>, players: Query<&Player>, mut window: Single<&mut Window>) {
    let title = match (gems.count(), players.is_empty()) {
        (_, true) => "Press R to start again".to_owned(),
        (0, _) => "You have every gem! Press R to start again".to_owned(),
        (left, _) => format!("Gems left: {left}. WASD drives, the mouse aims and fires"),
    };
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(title);
}

fn restart(keys: Res<ButtonInput<KeyCode>>, mut level: ResMut<CurrentLevel>) {
    if keys.just_pressed(KeyCode::KeyR) {
        level.set_changed();
    }
}
