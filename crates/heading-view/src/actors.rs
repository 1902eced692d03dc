//! Puts a world's actors and bullets in a scene.

use heading::{Actor, Body, Bullet, Presence, Scheme, Shape, Vec2, World};

use crate::{Colour, Placement, Scene, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Model {
    Car,
    Chassis,
    Droid,
    Gem,
    Ship,
    Tank,
    Turret,
}

impl Scene {
    /// Adds every actor and bullet, with the built-in sprites, `alpha` of the way from the
    /// last tick but one to the last.
    pub fn add_world(&mut self, world: &World, alpha: f32) {
        for (id, actor) in world.actors() {
            self.add_actor(actor, &world.pose(id, alpha).unwrap_or(actor.body));
        }
        self.add_bullets(world, alpha);
    }

    /// Adds the built-in sprite that suits an actor, in its team's colour. `pose` is usually
    /// from [`World::pose`].
    pub fn add_actor(&mut self, actor: &Actor, pose: &Body) {
        let (colour, placement) = (Colour::of_team(actor.team), Placement::of(pose));
        let model = match (actor.controls.scheme, pose.shape) {
            _ if actor.presence == Presence::Sensor => Model::Gem,
            _ if actor.turret.is_some() => Model::Chassis,
            (Scheme::Thrust, _) => Model::Ship,
            (Scheme::Car, _) => Model::Car,
            (Scheme::Tank, _) | (_, Shape::Hull { .. }) => Model::Tank,
            _ => Model::Droid,
        };
        self.add_model(model, colour, placement);
        if let Some(turret) = actor.turret {
            let size = Vec2::splat(placement.size.min_element());
            self.add_model(
                Model::Turret,
                colour,
                Placement { heading: turret.heading(pose), size, ..placement },
            );
        }
    }

    /// Adds every bullet as a glow in its team's colour.
    pub fn add_bullets(&mut self, world: &World, alpha: f32) {
        self.add_bullets_coloured(world, alpha, |bullet| Colour::of_team(bullet.team));
    }

    /// Adds every bullet as a glow in a colour of your choice, such as by its tag.
    pub fn add_bullets_coloured(
        &mut self,
        world: &World,
        alpha: f32,
        colour: impl Fn(&Bullet) -> Colour,
    ) {
        let (early, least) = (world.dt() * (1.0 - alpha), world.map().tile().min_element() / 11.0);
        for bullet in world.bullets().iter(world.map()) {
            let position = bullet.position_before(early);
            self.add_glow(position, bullet.radius.max(least), colour(&bullet));
        }
    }

    fn add_model(&mut self, model: Model, colour: Colour, placement: Placement) {
        let make = match model {
            Model::Car => Sprite::car,
            Model::Chassis => Sprite::chassis,
            Model::Droid => Sprite::droid,
            Model::Gem => Sprite::gem,
            Model::Ship => Sprite::ship,
            Model::Tank => Sprite::tank,
            Model::Turret => Sprite::turret,
        };
        let sprite = self.built_in.entry((model, colour)).or_insert_with(|| make(colour));
        self.sprites.push((sprite.clone(), placement));
    }
}
