// The same workloads through rapier's npm package, set up as the native peer is.

/** @import { Scene } from './main.js' */
import Rapier from '@dimforge/rapier2d-compat';
import { worldOf } from './ours.js';

export const LAYOUTS = ['merged boxes', 'outlines', 'voxels'];
const PIXELS_A_METRE = 16;
const GAP = 0.04;

export const init = () => Rapier.init();

/** @param {number} pixels */
const metres = (pixels) => pixels / PIXELS_A_METRE;

/**
 * @param {Scene} scene
 * @param {string} layout
 */
function wallsOf({ boxes, outlines, cells, tile }, layout) {
  const { ColliderDesc } = Rapier;
  if (layout === 'voxels') {
    return [
      ColliderDesc.voxels(new Int32Array(cells.flat()), { x: metres(tile[0]), y: metres(tile[1]) }),
    ];
  }
  if (layout === 'outlines') {
    return outlines.map((corners) =>
      ColliderDesc.polyline(new Float32Array([...corners, corners[0]].flat().map(metres))),
    );
  }
  return boxes.map(([[x, y], [width, height]]) =>
    ColliderDesc.cuboid(metres(width), metres(height)).setTranslation(metres(x), metres(y)),
  );
}

/**
 * @param {Scene} scene
 * @param {string} layout
 */
function physicsOf(scene, layout) {
  const physics = new Rapier.World({ x: 0, y: 0 });
  for (const wall of wallsOf(scene, layout)) physics.createCollider(wall);
  physics.step();
  return physics;
}

/**
 * @param {Scene} scene
 * @param {string} layout
 */
export function move(scene, layout) {
  const { walkers, dt, walking } = scene;
  const physics = physicsOf(scene, layout);
  // One collider stands in for each walker in turn, so that none is in another's way.
  const ball = physics.createCollider(Rapier.ColliderDesc.ball(metres(walking.radius)));
  const controller = physics.createCharacterController(metres(GAP));
  controller.setMaxSlopeClimbAngle(4);
  controller.setMinSlopeSlideAngle(-4);
  controller.disableSnapToGround();
  const [x, y, heading] = [0, 1, 2].map((part) =>
    Float32Array.from(walkers, (walker) => walker[part]),
  );
  const step = metres(walking.speed * dt);
  return () => {
    walkers.forEach(([, , , turn], index) => {
      heading[index] += turn * walking.turnRate * dt;
      ball.setTranslation({ x: metres(x[index]), y: metres(y[index]) });
      const wanted = { x: step * Math.cos(heading[index]), y: step * Math.sin(heading[index]) };
      controller.computeColliderMovement(ball, wanted);
      const moved = controller.computedMovement();
      x[index] += moved.x * PIXELS_A_METRE;
      y[index] += moved.y * PIXELS_A_METRE;
    });
    return { x, y };
  };
}

/**
 * One short ray for each bullet in each tick. Heading moves the targets, which is the cheaper way.
 * @param {Scene} scene
 * @param {string} layout
 */
export function storm(scene, layout) {
  const [physics, walkers] = [physicsOf(scene, layout), worldOf(scene, scene.targets)];
  const balls = scene.targets.map(() =>
    physics.createCollider(Rapier.ColliderDesc.ball(metres(scene.walking.radius))),
  );
  const reach = metres(scene.shotSpeed * scene.dt);
  const muzzles = scene.muzzles.map(
    ([x, y, heading]) =>
      new Rapier.Ray(
        { x: metres(x), y: metres(y) },
        { x: Math.cos(heading), y: Math.sin(heading) },
      ),
  );
  const bullets = muzzles.map(({ origin, dir }) => new Rapier.Ray({ ...origin }, dir));
  let fired = 0;
  return () => {
    walkers.step();
    const { x, y } = walkers.actors();
    balls.forEach((ball, index) => {
      ball.setTranslation({ x: metres(x[index]), y: metres(y[index]) });
    });
    physics.step();
    const before = fired;
    for (const bullet of bullets) {
      if (physics.castRayAndGetNormal(bullet, reach, true)) {
        const { origin, dir } = muzzles[fired++ % muzzles.length];
        Object.assign(bullet.origin, origin);
        bullet.dir = dir;
      } else {
        bullet.origin.x += bullet.dir.x * reach;
        bullet.origin.y += bullet.dir.y * reach;
      }
    }
    return fired - before;
  };
}
