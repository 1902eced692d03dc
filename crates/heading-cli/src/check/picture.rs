//! The walls and markers, drawn over the art.

use anyhow::Result;
use heading::{Camera, Vec2};
use heading_level::Level;
use heading_view::{Colour, Renderer, Scene, View};

use super::{Findings, is_destination};
use crate::output::Output;

/// The picture's longer side is the level's own, scaled into this range.
const PICTURE_SIDE: [f32; 2] = [640.0, 4096.0];

pub(super) fn save(findings: &Findings<'_>, output: Output) -> Result<()> {
    let Level { map, art, markers, .. } = findings.level;
    let [least, most] = PICTURE_SIDE.map(|side| side / map.size().max_element());
    let size = (map.size() * least.ceil().min(most)).round().max(Vec2::ONE);
    let mut camera = Camera::new(size);
    camera.fit(map);

    let mut scene = Scene::default();
    scene.show_walls = true;
    let dot = (findings.hero.shape.reach() / 2.0).max(2.0 / camera.zoom);
    for (marker, reachable) in
        markers.iter().zip(&findings.reachable).filter(|(marker, _)| is_destination(marker))
    {
        let colour = Colour::rgb(if *reachable == Some(false) { 0xff3030 } else { 0x35b6ff });
        let outline = marker.outline(0.5 / camera.zoom);
        scene.add_path(outline.iter().chain(outline.first()).copied(), colour);
        scene.add_glow(marker.centre(), dot / 2.0, colour);
    }
    scene.add_glow(findings.hero.position, dot, Colour::of_team(0));

    output.png(size.as_uvec2(), |frame| {
        Renderer::new(map, Some(art)).draw(frame, View::Top, &camera, map, &scene);
    })
}
