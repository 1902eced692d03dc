use glam::{Affine2, Mat2, Vec2};

use crate::{Angle, Map};

/// Which part of a level a screen shows: a centre, a zoom and a direction.
///
/// Screen coordinates are pixels from the top left corner, with y down.
///
/// ```
/// use heading::{Angle, Camera, Vec2};
///
/// let mut camera = Camera::new([640.0, 480.0]);
/// camera.cut_to([100.0, 100.0]);
/// camera.zoom = 2.0;
/// assert_eq!(camera.to_screen([110.0, 100.0]), Vec2::new(340.0, 240.0));
///
/// // Turned to face +x, the same point is above the middle of the screen.
/// camera.heading = Angle::ZERO;
/// assert_eq!(camera.to_world([320.0, 220.0]), Vec2::new(110.0, 100.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the level in the middle of the screen.
    pub position: Vec2,
    /// The direction in the level that points up the screen.
    pub heading: Angle,
    /// Screen pixels for each unit of the level.
    pub zoom: f32,
    /// The size of the screen in pixels.
    pub viewport: Vec2,
    /// The seconds that [`follow`](Self::follow) takes to close half the gap to its target.
    pub half_life: f32,
    target: Option<Vec2>,
    /// Kept apart from `position`, so that stopping at the level's edge doesn't disturb it.
    lag: Vec2,
}

impl Camera {
    /// The heading that shows a level as its editor does, with y down the screen.
    pub const UPRIGHT: Angle = Angle::from_bits(3 << 30);

    /// An upright camera on the origin, at a zoom of 1.
    #[must_use]
    pub fn new(viewport: impl Into<Vec2>) -> Self {
        Self {
            position: Vec2::ZERO,
            heading: Self::UPRIGHT,
            zoom: 1.0,
            viewport: viewport.into(),
            half_life: 0.08,
            target: None,
            lag: Vec2::ZERO,
        }
    }

    /// Where a point of the level is on the screen.
    #[must_use]
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.axes().transpose() * (point.into() - self.position) * self.zoom + self.viewport / 2.0
    }

    /// The point of the level under a point of the screen, such as the pointer.
    #[must_use]
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.axes() * (point.into() - self.viewport / 2.0) / self.zoom + self.position
    }

    /// [`to_screen`](Self::to_screen) as a matrix, for drawing with another engine.
    #[must_use]
    pub fn transform(&self) -> Affine2 {
        let turn_and_zoom = self.axes().transpose() * self.zoom;
        Affine2::from_mat2_translation(turn_and_zoom, self.to_screen(Vec2::ZERO))
    }

    /// Half the size of the upright box of the level that holds everything on the screen.
    #[must_use]
    pub fn reach(&self) -> Vec2 {
        self.axes().abs() * self.viewport / (2.0 * self.zoom)
    }

    /// Centres on a point at once.
    pub fn cut_to(&mut self, target: impl Into<Vec2>) {
        let target = target.into();
        if target.is_finite() {
            (self.position, self.target, self.lag) = (target, Some(target), Vec2::ZERO);
        }
    }

    /// Eases toward a target, `dt` seconds after the last call. Call it once a frame.
    ///
    /// A target in steady motion settles on one point of the screen at any frame rate, even or
    /// not. The camera crosses the edge of a wrapping map with its target. It cuts on the first
    /// call, and when the target jumps by more than half the screen.
    pub fn follow(&mut self, target: impl Into<Vec2>, map: &Map, dt: f32) {
        let target = target.into();
        let Some(last) = self.target else { return self.cut_to(target) };
        let step = map.offset(last, target);

        // The exact decay toward a target that moved evenly during the frame.
        let decay = std::f32::consts::LN_2 * dt.max(0.0) / self.half_life;
        let closed = -libm::expm1f(-decay);
        let trailing = if decay == 0.0 { 1.0 } else { closed / decay };
        let lag = self.lag * (1.0 - closed) - step * trailing;

        let jumped = step.length() * self.zoom > self.viewport.min_element() / 2.0;
        if jumped || !lag.is_finite() {
            return self.cut_to(target);
        }
        (self.position, self.target, self.lag) = (target + lag, Some(target), lag);
    }

    /// Moves as little as it takes to show nothing outside the map, and centres on a map that
    /// is smaller than the screen. A larger map that wraps has no edge to stop at.
    pub fn keep_within(&mut self, map: &Map) {
        let centre = map.origin() + map.size() / 2.0;
        let slack = (map.size() / 2.0 - self.reach()).max(Vec2::ZERO);
        let within = self.position.max(centre - slack).min(centre + slack);
        // A fitted map may be left a rounding error larger than the screen.
        let scrolls = (slack * self.zoom).cmpgt(Vec2::splat(0.5));
        self.position =
            if map.wraps() { Vec2::select(scrolls, self.position, centre) } else { within };
    }

    /// Centres and zooms to show the whole map.
    pub fn fit(&mut self, map: &Map) {
        self.cut_to(map.origin() + map.size() / 2.0);
        self.zoom = (self.viewport / (self.axes().transpose().abs() * map.size())).min_element();
    }

    /// The screen's right and down, as directions in the level.
    fn axes(&self) -> Mat2 {
        let up = self.heading.direction();
        Mat2::from_cols(up.perp(), -up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field() -> Map {
        Map::new([100, 50], [32.0, 32.0]).unwrap()
    }

    #[test]
    fn the_pointer_means_the_point_under_it_when_the_camera_turns() {
        let mut camera = Camera::new([800.0, 600.0]);
        camera.cut_to([50.0, 70.0]);
        (camera.zoom, camera.heading) = (4.0, Angle::from_degrees(30.0));
        // Ten units ahead are (8.660, 5), and ten to the right are (-5, 8.660).
        for (screen, world) in [([400.0, 260.0], [58.660, 75.0]), ([440.0, 300.0], [45.0, 78.660])]
        {
            assert!(camera.to_world(screen).abs_diff_eq(world.into(), 0.001));
            assert!(camera.to_screen(world).abs_diff_eq(screen.into(), 0.01));
            let by_matrix = camera.transform().transform_point2(world.into());
            assert!(by_matrix.abs_diff_eq(screen.into(), 0.01));
        }
    }

    #[test]
    fn steady_motion_settles_on_one_point_at_uneven_frame_rates() {
        let (map, mut camera) = (field(), Camera::new([800.0, 600.0]));
        let velocity = Vec2::new(120.0, 90.0);
        let lead = velocity * camera.half_life / std::f32::consts::LN_2;
        let mut time = 0.0;
        for dt in [0.007, 0.033, 0.0, 0.016].into_iter().cycle().take(400) {
            time += dt;
            camera.follow(velocity * time, &map, dt);
            let seen = camera.to_screen(velocity * time);
            assert!(time < 2.0 || seen.abs_diff_eq(Vec2::new(400.0, 300.0) + lead, 0.01), "{seen}");
        }
    }

    #[test]
    fn the_camera_crosses_a_wrapping_edge_with_its_target() {
        let (map, mut camera) = (field().wrapping(true), Camera::new([800.0, 600.0]));
        camera.cut_to([3199.0, 100.0]);
        camera.follow([1.0, 100.0], &map, 0.0);
        assert_eq!(camera.to_screen([1.0, 100.0]), Vec2::new(402.0, 300.0));
    }

    #[test]
    fn a_far_jump_cuts_and_a_bad_target_is_ignored() {
        let (map, mut camera) = (field(), Camera::new([800.0, 600.0]));
        for target in [[100.0, 100.0], [2000.0, 900.0], [f32::NAN, 0.0]] {
            camera.follow(target, &map, 0.01);
        }
        assert_eq!(camera.position, Vec2::new(2000.0, 900.0));
    }

    #[test]
    fn the_camera_stops_at_the_edge_and_centres_on_a_small_map() {
        let (map, mut camera) = (field(), Camera::new([800.0, 2000.0]));
        camera.keep_within(&map);
        assert_eq!(camera.position, Vec2::new(400.0, 800.0));
        camera.fit(&map);
        assert_eq!((camera.position, camera.zoom), (Vec2::new(1600.0, 800.0), 0.25));
    }
}
