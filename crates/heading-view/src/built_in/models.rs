//! The built-in sprites.

use heading::{Angle, IVec2, glam::Vec3A};

use super::{
    noise::chance,
    photograph::{sprite, sprite_with_shadow},
    solids::{
        CUTS,
        Form::{Ball, Box, Cut, Diamond, Drum},
        Solid,
    },
};
use crate::{Colour, Sprite};

const STEEL: Colour = Colour::rgb(0xc3cad6);
const IRON: Colour = Colour::rgb(0x596070);
const RUBBER: Colour = Colour::rgb(0x30333d);
const GLASS: Colour = Colour::rgb(0x1c2b45);
const LAMP: Colour = Colour::rgb(0xffd65c);

/// Each of these is ray-traced, so make it once and keep it.
impl Sprite {
    /// A walking robot with a gun.
    #[must_use]
    pub fn droid(colour: Colour) -> Self {
        let middle = [
            Ball.at([-0.05, 0.0, 1.0], [0.68, 0.68, 0.62], colour),
            Ball.at([0.05, 0.0, 1.72], [0.5, 0.5, 0.44], STEEL),
            Ball.at([0.27, 0.0, 1.76], [0.35, 0.4, 0.24], GLASS),
            Box.at([-0.68, 0.0, 1.1], [0.2, 0.4, 0.36], IRON),
            Drum.at([0.85, 0.0, 0.95], [0.4, 0.13, 0.13], IRON).lying(0),
            Ball.at([1.22, 0.0, 0.95], [0.07, 0.1, 0.1], LAMP).glowing(),
        ];
        let sides = [
            Ball.at([0.53, 0.16, 1.8], [0.08, 0.09, 0.08], LAMP).glowing(),
            Ball.at([0.0, 0.7, 1.25], [0.36, 0.3, 0.28], colour.lit(1.15)),
            Ball.at([0.3, 0.72, 0.88], [0.42, 0.18, 0.18], STEEL),
            Drum.at([0.0, 0.34, 0.35], [0.15, 0.15, 0.3], IRON),
            Ball.at([0.12, 0.36, 0.13], [0.4, 0.24, 0.17], STEEL),
        ];
        symmetric(&middle, &sides, colour)
    }

    /// A tank whose gun points straight ahead.
    #[must_use]
    pub fn tank(colour: Colour) -> Self {
        sprite([chassis(colour), turret(colour)].concat(), colour)
    }

    /// A tank without its [`turret`](Self::turret).
    #[must_use]
    pub fn chassis(colour: Colour) -> Self {
        sprite(chassis(colour), colour)
    }

    /// A gun that sits on a [`chassis`](Self::chassis) of the same size, and turns by itself.
    #[must_use]
    pub fn turret(colour: Colour) -> Self {
        sprite_with_shadow(turret(colour), colour, 0.0)
    }

    /// A racing car.
    #[must_use]
    pub fn car(colour: Colour) -> Self {
        let middle = [
            Box.at([0.0, 0.0, 0.4], [0.94, 0.68, 0.18], colour.lit(0.85)),
            Ball.at([0.0, 0.0, 0.52], [1.02, 0.78, 0.3], colour),
            Ball.at([-0.08, 0.0, 0.74], [0.48, 0.56, 0.36], GLASS),
            Ball.at([-0.14, 0.0, 0.9], [0.28, 0.45, 0.22], colour),
            Box.at([-0.88, 0.0, 0.86], [0.1, 0.85, 0.04], STEEL),
        ];
        let sides = [
            Drum.at([0.56, 0.82, 0.28], [0.23, 0.18, 0.28], RUBBER).lying(1),
            Drum.at([-0.54, 0.82, 0.28], [0.23, 0.18, 0.28], RUBBER).lying(1),
            Ball.at([0.92, 0.48, 0.55], [0.08, 0.16, 0.1], LAMP).glowing(),
            Box.at([-0.88, 0.45, 0.7], [0.04, 0.05, 0.14], IRON),
        ];
        symmetric(&middle, &sides, colour)
    }

    /// A spaceship.
    #[must_use]
    pub fn ship(colour: Colour) -> Self {
        let middle = [
            Diamond.at([-0.1, 0.0, 1.0], [1.4, 0.5, 0.4], STEEL),
            Ball.at([-0.2, 0.0, 1.0], [0.8, 0.33, 0.3], STEEL),
            Ball.at([0.15, 0.0, 1.22], [0.42, 0.18, 0.2], GLASS),
            Diamond.at([-0.7, 0.0, 1.3], [0.4, 0.07, 0.55], colour),
        ];
        let sides = [
            Diamond.at([0.1, 0.62, 1.0], [0.5, 0.72, 0.13], colour).turned(42.0),
            Drum.at([-0.65, 0.36, 1.0], [0.3, 0.15, 0.15], IRON).lying(0),
            Ball.at([-0.98, 0.36, 1.0], [0.14, 0.12, 0.12], LAMP).glowing(),
        ];
        symmetric(&middle, &sides, colour)
    }

    /// A flying saucer.
    #[must_use]
    pub fn saucer(colour: Colour) -> Self {
        let lamp = Ball.at([0.76, 0.0, 1.14], [0.1; 3], LAMP).glowing();
        let mut model: Vec<_> =
            (0..8).map(|index| lamp.clone().turned(45.0 * index as f32)).collect();
        model.push(Ball.at([0.0, 0.0, 1.0], [1.0, 1.0, 0.24], STEEL));
        model.push(Drum.at([0.0, 0.0, 1.05], [0.56, 0.56, 0.24], IRON));
        model.push(Ball.at([0.0, 0.0, 1.28], [0.46, 0.46, 0.42], colour));
        sprite(model, colour)
    }

    /// A boulder. Each seed gives another shape.
    #[must_use]
    pub fn rock(colour: Colour, seed: u8) -> Self {
        let cuts = |lump: i32| -> [_; CUTS] {
            std::array::from_fn(|index| {
                let draw = |what| chance(IVec2::new(index as i32, what + 2 * lump), seed.into());
                // A golden-angle spiral spreads the cuts evenly, and chance roughens it.
                let z = (index as f32 + draw(0)) / CUTS as f32;
                let round =
                    Angle::from_degrees(137.5 * index as f32 + 90.0 * lump as f32).direction();
                Vec3A::from((round * (1.0 - z * z).sqrt()).extend(z)) * (1.12 + 0.2 * draw(1))
            })
        };
        let (lump, turn) = (|number| Cut(cuts(number).into()), f32::from(seed) * 67.0);
        let lumps = vec![
            lump(0).at([0.0, 0.0, 0.8], [1.08, 1.02, 0.95], colour).turned(turn),
            lump(1).at([0.42, 0.0, 1.05], [0.7; 3], colour.lit(1.08)).turned(turn),
            lump(2).at([0.55, 0.0, 0.7], [0.58; 3], colour.lit(0.92)).turned(turn + 140.0),
        ];
        sprite(lumps, colour)
    }

    /// A floating gem, for things to pick up or reach.
    #[must_use]
    pub fn gem(colour: Colour) -> Self {
        let stone = Diamond.at([0.0, 0.0, 1.05], [0.85, 0.85, 0.9], colour.lit(1.25));
        sprite(vec![stone.clone(), stone.turned(45.0)], colour)
    }
}

fn symmetric(middle: &[Solid], sides: &[Solid], colour: Colour) -> Sprite {
    sprite(mirrored(middle, sides), colour)
}

fn mirrored(middle: &[Solid], sides: &[Solid]) -> Vec<Solid> {
    middle.iter().cloned().chain(sides.iter().cloned().flat_map(Solid::pair)).collect()
}

fn chassis(colour: Colour) -> Vec<Solid> {
    let middle = [
        Box.at([-0.02, 0.0, 0.5], [0.8, 0.56, 0.28], colour.lit(0.8)),
        Box.at([-0.66, 0.0, 0.78], [0.11, 0.34, 0.04], IRON),
    ];
    let mut sides = vec![
        Box.at([0.0, 0.72, 0.28], [0.66, 0.19, 0.27], RUBBER),
        Ball.at([0.78, 0.38, 0.68], [0.1; 3], LAMP).glowing(),
    ];
    for x in [-0.64, 0.64] {
        sides.push(Drum.at([x, 0.72, 0.28], [0.28, 0.19, 0.28], RUBBER).lying(1));
    }
    for x in [-0.64, -0.32, 0.0, 0.32, 0.64] {
        sides.push(Drum.at([x, 0.74, 0.28], [0.14, 0.19, 0.14], IRON).lying(1));
        sides.push(Box.at([x, 0.72, 0.56], [0.07, 0.19, 0.025], IRON));
    }
    mirrored(&middle, &sides)
}

fn turret(colour: Colour) -> Vec<Solid> {
    vec![
        Ball.at([-0.04, 0.0, 1.04], [0.56, 0.5, 0.36], colour),
        Drum.at([-0.14, 0.0, 1.38], [0.18, 0.18, 0.06], STEEL),
        Drum.at([0.8, 0.0, 1.08], [0.45, 0.11, 0.11], STEEL).lying(0),
        Drum.at([1.22, 0.0, 1.08], [0.11, 0.15, 0.15], IRON).lying(0),
    ]
}
