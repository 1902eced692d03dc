//! Each game is won by a bot, lost by standing still, and survives ten minutes of noise.

mod bots;

use std::fs::{self, File};
use std::path::Path;

use heading::{Intent, Random, Scheme, Vec2};
use heading_games::{DUNGEON_DEMO, GAMES, asteroids, dungeon, explore, storm};
use heading_level::{Level, Options};
use heading_play::{Input, Outcome, Script, Session, Stage, Status};
use heading_view::{Frame, View};

const MINUTE: u64 = 3600;

/// Plays until the game ends, or for ten minutes.
fn play(session: &mut Session, mut bot: impl FnMut(&Session) -> Intent) -> Status {
    while session.status().outcome.is_none() && session.ticks() < 10 * MINUTE {
        session.tick(bot(session));
    }
    session.status()
}

/// A game can turn on the last bit of a number, so no one game is held to its result.
fn mostly_won(games: impl Iterator<Item = Status>) -> Vec<Status> {
    let (won, lost): (Vec<_>, Vec<_>) = games.partition(|game| game.outcome == Some(Outcome::Won));
    assert!(won.len() >= 2 * lost.len(), "{lost:?}");
    won
}

#[test]
fn a_bot_wins_the_dungeon() {
    // Nothing in it is random, so the games differ by where they start.
    let game = |shift| {
        let mut session = dungeon(0).unwrap();
        let Stage { world, hero_id, .. } = &mut session.stage;
        world.edit(*hero_id, |hero| hero.body.position += shift).unwrap();
        play(&mut session, bots::raider())
    };
    for status in mostly_won([-3.0, 0.0, 3.0].into_iter().map(game)) {
        assert!(matches!(status.progress, Some((_, 3, 3))) && status.score > Some(1500));
    }
}

#[test]
fn driving_through_the_dungeon_without_a_shot_loses() {
    let status = play(&mut dungeon(0).unwrap(), |_| Intent::FORWARD);
    assert_eq!((status.outcome, status.score), (Some(Outcome::Lost), Some(0)));
}

#[test]
fn the_portal_is_shut_without_the_keys() {
    let mut session = dungeon(0).unwrap();
    let portal = Vec2::new(51.5, 20.5) * 32.0;
    session.stage.world.edit(session.stage.hero_id, |hero| hero.body.position = portal).unwrap();
    session.tick(Intent::NONE);
    assert_eq!(session.status().outcome, None);
}

#[test]
fn far_more_enemies_than_fit_are_refused() {
    let level = Level::from_bytes(b"P.E#..", &Options::default()).unwrap();
    let start =
        |count| explore(Stage::of_level(&level, Scheme::Tank).unwrap(), &level, Some(count));
    // One at its marker, and 50 in each of the three cells on the hero's side.
    assert_eq!(start(151).unwrap().stage.world.actors().len(), 152);
    assert!(start(152).unwrap_err().to_string().ends_with("at most 151 fit"));
}

#[test]
fn the_demo_scores_and_survives() {
    let mut session = dungeon(0).unwrap();
    session.replay(Script::parse(DUNGEON_DEMO.as_bytes()).unwrap());
    while session.replay_tick() {}
    assert!(session.status().score >= Some(300) && session.status().outcome.is_none());
}

#[test]
fn a_bot_wins_asteroids() {
    let games = (0..8).map(|seed| play(&mut asteroids(seed).unwrap(), bots::pilot));
    // 30 large rocks, each worth 20 + 2 × 50 + 4 × 100.
    assert!(mostly_won(games).iter().all(|status| status.score >= Some(30 * 520)));
}

#[test]
#[ignore = "slow without --release"]
fn a_bot_wins_the_storm_through_broken_walls_and_twenty_thousand_bullets() {
    mostly_won((0..3).map(|seed| {
        let (mut session, mut bot, mut most) = (storm(seed).unwrap(), bots::stormer(), 0);
        let revision = session.stage.world.map().revision();
        let status = play(&mut session, |session| {
            most = most.max(session.stage.world.bullets().len());
            bot(session)
        });
        let was_stormy = most > 20_000 && session.stage.world.map().revision() != revision;
        assert!(was_stormy || status.outcome != Some(Outcome::Won), "{most}");
        status
    }));
}

#[test]
fn standing_still_loses_and_restarting_begins_afresh() {
    for game in [asteroids, storm] {
        let mut session = game(0).unwrap();
        let fresh = session.status();
        assert_eq!(play(&mut session, |_| Intent::NONE).outcome, Some(Outcome::Lost));
        session.tick(Input { restart: true, ..Input::default() });
        assert_eq!((session.status(), session.stage.world.tick()), (fresh, 1));
    }
}

#[test]
#[ignore = "slow without --release"]
fn ten_minutes_of_random_input_neither_panic_nor_grow_memory() {
    for (name, game) in GAMES {
        let (mut session, mut random, mut pixels) = (None, Random::new(2), vec![0; 161 * 90]);
        let [first, second] = [(); 2].map(|()| {
            allocation_counter::measure(|| {
                let session = session.get_or_insert_with(|| game(1).unwrap());
                for _ in 0..5 * MINUTE / 12 {
                    let input = noise(&mut random, session);
                    for _ in 0..12 {
                        session
                            .tick(Input { restart: session.status().outcome.is_some(), ..input });
                    }
                    session.draw(&mut Frame::new(&mut pixels, 161, 90).unwrap(), 0.5, 0.2);
                }
            })
        });
        // Buffers may still reach a new high in the second five minutes, but not by much.
        assert!(second.bytes_current < first.bytes_current / 10, "{name}: {first:?} {second:?}");
    }
}

#[test]
fn a_recording_of_any_play_replays_exactly_and_is_never_a_second_behind() {
    for (name, game) in GAMES {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.rec"));
        let read = || Script::parse(&fs::read(&path).unwrap()).unwrap();
        let (mut played, mut random) = (game(3).unwrap(), Random::new(4));
        played.record(File::create(&path).unwrap(), &[("game", name)]).unwrap();
        for tick in 0..659 {
            let input = noise(&mut random, &played);
            played.tick(Input { restart: tick == 300, ..input });
        }
        assert_eq!(read().ticks(), 600);
        played.stop_recording().unwrap();

        let mut replayed = game(3).unwrap();
        replayed.replay(read());
        while replayed.replay_tick() {}
        assert_eq!((replayed.ticks(), replayed.difference()), (659, None));
        assert_eq!(replayed.stage.world.checksum(), played.stage.world.checksum());
        assert!(read().header().eq([("game", name)]));
    }
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    let (mut session, mut pixels) = (dungeon(0).unwrap(), vec![0; 161 * 90]);
    for view in View::ALL {
        // Whole turns, so that the second run meets nothing new.
        let mut spin = || {
            for _ in 0..180 {
                session.tick(Input { view: Some(view), ..(Intent::LEFT | Intent::FIRE).into() });
                session.draw(&mut Frame::new(&mut pixels, 161, 90).unwrap(), 0.5, 1.0 / 60.0);
            }
        };
        spin();
        assert_eq!(allocation_counter::measure(spin).count_total, 0, "{view}");
    }
}

fn noise(random: &mut Random, session: &Session) -> Input {
    let (stick, aim) = (random.angle().direction(), random.angle().direction() * 100.0);
    let intent = Intent {
        throttle: random.between(-0.5, 1.5),
        turn: random.between(-1.0, 1.0),
        stick,
        aim: Some(session.stage.hero().body.position + aim),
        face: None,
        fire: random.below(3) > 0,
        handbrake: random.below(8) == 0,
    };
    let controls = Scheme::ALL.get(random.below(200) as usize).copied();
    Input {
        intent,
        restart: false,
        controls,
        view: View::ALL.get(random.below(30) as usize).copied(),
    }
}
