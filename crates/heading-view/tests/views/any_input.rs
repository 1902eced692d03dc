use heading::{Blocks, IVec2, Turn, Vec2};
use heading_view::{Error, Placement};

use crate::{stored::courtyard, *};

fn is_opaque(shot: &Shot) -> bool {
    shot.pixels.iter().all(|pixel| pixel[3] == 255)
}

#[test]
fn every_pixel_is_drawn_at_any_size() {
    let (map, scene) = courtyard();
    let mut renderer = Renderer::new(&map, None);
    let small = [0, 1, 2, 15, 16, 17, 33, 129]
        .into_iter()
        .flat_map(|width| [0, 1, 3, 16, 47].map(|height| [width, height]));
    for size in small.chain([[1, 2160], [3840, 1], [641, 359], [3840, 2160]]) {
        for view in View::ALL {
            let shot =
                Shot::take(&mut renderer, view, &camera(size, [330.0, 170.0], 10.0), &map, &scene);
            assert!(is_opaque(&shot), "{view} at {size:?}");
        }
    }
}

#[test]
fn no_numbers_cause_a_panic() {
    const ODD: [f32; 14] = [
        0.0,
        -1e-30,
        1e-30,
        1.0,
        -1.0,
        16.0,
        32.0,
        200.0,
        -900.0,
        1e9,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    let (map, usual) = courtyard();
    let (sprite, mut random) = (red_square(), fastrand::Rng::with_seed(1));
    // Half of the numbers are ordinary, so that each odd one is reached.
    let mut any =
        || if random.bool() { ODD[random.usize(..ODD.len())] } else { random.f32() * 300.0 };
    for map in [map.clone(), map.wrapping(true)] {
        let mut renderer = Renderer::new(&map, None);
        for round in 0..1500 {
            let mut scene = usual.clone();
            let [a, b, c] = [(); 3].map(|()| Vec2::new(any(), any()));
            let placement =
                Placement { size: b, lift: any(), opacity: any(), ..Placement::new(a, 0.0) };
            scene.add_sprite(&sprite, placement);
            scene.add_glow(c, any(), Colour::WHITE.faded(any()));
            scene.add_arrow(a, b, Colour::WHITE);
            scene.add_area(a, [b, c], Colour::WHITE);
            (scene.time, scene.show_walls) = (any(), round % 5 == 0);
            (renderer.field_of_view, renderer.atmosphere.reach) =
                (Turn::from_degrees(any()), any());
            let mut camera = camera([45, 37], [any(), any()], any());
            camera.zoom = any() / 100.0;
            assert!(is_opaque(&Shot::take(
                &mut renderer,
                View::ALL[round % 3],
                &camera,
                &map,
                &scene
            )));

            let mut pixels = [0; 20 * 10];
            let mut frame = Frame::new(&mut pixels, 20, 10).unwrap();
            frame.text(a, "a\u{1b}\r\n\tb", any(), Colour::WHITE);
            frame.panel(b, c, Colour::BLACK);
        }
    }
}

#[test]
fn a_buffer_of_the_wrong_size_is_refused() {
    let error = Frame::new(&mut [0; 5], 2, 3).unwrap_err();
    assert_eq!(error.to_string(), "a picture of 2 × 3 can't have 5 pixels");
    let image = Image { size: [2, 2].into(), pixels: vec![RED] };
    assert_eq!(
        Sprite::new(&image).err(),
        Some(Error::WrongSize { width: 2, height: 2, pixels: 1 })
    );
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (map, scene) = courtyard();
    let (mut renderer, mut pixels) = (Renderer::new(&map, None), vec![0; 320 * 200]);
    let mut turn_round = move || {
        for (step, view) in (0..36).flat_map(|step| View::ALL.map(|view| (step, view))) {
            let mut frame = Frame::new(&mut pixels, 320, 200).unwrap();
            renderer.draw(
                &mut frame,
                view,
                &camera([320, 200], [330.0, 170.0], step as f32 * 10.0),
                &map,
                &scene,
            );
            frame.text([4.0, 4.0], "score", 16.0, Colour::WHITE);
        }
    };
    let count = on_threads(1, || {
        turn_round();
        allocation_counter::measure(&mut turn_round).count_total
    });
    assert_eq!(count, 0);
}

#[test]
fn exploring_an_edited_map_allocates_nothing() {
    let wall = |cell: IVec2| if cell.x * cell.y % 97 == 1 { Blocks::ALL } else { Blocks::NONE };
    let mut map = Map::from_fn([500, 500], [32.0; 2], wall).unwrap();
    let (mut renderer, mut pixels) = (Renderer::new(&map, None), vec![0; 64 * 48]);
    let mut go_to = move |step: i32| {
        map.set([step, step + 1], Blocks::ALL);
        let camera = camera([64, 48], [step as f32 * 32.0; 2], 0.0);
        let mut frame = Frame::new(&mut pixels, 64, 48).unwrap();
        renderer.draw(&mut frame, View::Top, &camera, &map, &Scene::default());
    };
    let count = on_threads(1, || {
        go_to(0);
        allocation_counter::measure(|| (1..500).for_each(go_to)).count_total
    });
    assert_eq!(count, 0);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_draw_the_same_pixels() {
    let (map, scene) = courtyard();
    for view in View::ALL {
        let camera = camera([641, 359], [330.0, 170.0], 10.0);
        let [one, three] = [1, 3].map(|threads| {
            on_threads(threads, || {
                Shot::take(&mut Renderer::new(&map, None), view, &camera, &map, &scene)
            })
        });
        assert!(one == three, "{view}");
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
