//! Pickups and triggers: shapes that stop nothing, and report who comes and goes.

use crate::scratch::Scratch;
use crate::targets::Placed;
use crate::{Map, Target, Targets};

/// A body has come into a sensor, or has left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crossing {
    /// The sensor's id.
    pub sensor: u32,
    /// The body's id.
    pub visitor: u32,
    /// Whether it came in.
    pub entered: bool,
}

/// Remembers who is in which sensor. A body that passes right through one within a step enters
/// and leaves in that step. One that is gone, or whose sensor is, leaves.
///
/// ```
/// use heading::{Body, Crossing, Map, Sensors, Target};
///
/// let map = Map::new([10, 10], [10.0, 10.0])?;
/// let coin = Target::new(1, Body::circle([50.0, 50.0], 4.0));
/// let hero = Target::new(2, Body::circle([55.0, 50.0], 4.0));
/// let mut sensors = Sensors::default();
/// assert_eq!(sensors.step(&map, [coin], [hero]), [Crossing { sensor: 1, visitor: 2, entered: true }]);
/// assert_eq!(sensors.step(&map, [coin], [hero]), []);
/// # Ok::<(), heading::Error>(())
/// ```
#[derive(Debug, Default, Clone)]
pub struct Sensors {
    /// Sensor and visitor, in order.
    pub(crate) inside: Vec<(u32, u32)>,
    work: Scratch<Work>,
}

#[derive(Default)]
struct Work {
    visitors: Targets,
    /// Sensor and visitor that met in this step, and whether they have parted again.
    met: Vec<((u32, u32), bool)>,
    crossings: Vec<Crossing>,
}

impl Sensors {
    /// Finds who has entered and left since the last step.
    pub fn step(
        &mut self,
        map: &Map,
        sensors: impl IntoIterator<Item = Target>,
        visitors: impl IntoIterator<Item = Target>,
    ) -> &[Crossing] {
        let Work { visitors: index, met, crossings } = &mut *self.work;
        let mut sensors =
            sensors.into_iter().filter_map(|sensor| Placed::of(&sensor, map)).peekable();
        if sensors.peek().is_some() {
            index.rebuild(map, visitors);
        }
        met.clear();
        for sensor in sensors {
            let start = sensor.outline.at(sensor.outline.centre - sensor.travel);
            index.along(&start, sensor.travel, |visitor| {
                let pair = (sensor.id, visitor.id);
                if sensor.outline.overlap_with(&visitor.outline, map, 0.0).is_some() {
                    met.push((pair, false));
                } else if visitor.struck_by(&start, sensor.travel, [0.0, 1.0], map).is_some() {
                    met.push((pair, true));
                }
            });
        }
        met.sort_unstable();
        met.dedup();

        crossings.clear();
        let mut cross =
            |(sensor, visitor), entered| crossings.push(Crossing { sensor, visitor, entered });
        for &pair in &self.inside {
            if met.binary_search(&(pair, false)).is_err() {
                cross(pair, false);
            }
        }
        for &(pair, parted) in
            met.iter().filter(|(pair, _)| self.inside.binary_search(pair).is_err())
        {
            cross(pair, true);
            if parted {
                cross(pair, false);
            }
        }
        self.inside.clear();
        self.inside.extend(met.iter().filter(|(_, parted)| !parted).map(|(pair, _)| *pair));
        crossings
    }
}
