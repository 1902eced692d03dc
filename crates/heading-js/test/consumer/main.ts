// A user's program. It is checked and run in an empty project, against the packed package.

import { Body, init, Map, World } from 'heading-js';

await init();
const map = Map.fromText('....#', 32);
const body: Body = Body.circle([16, 16], 6, { velocity: [500, 0] });
map.slide(body, 1);

const world = new World(map);
const hero = world.spawn({ scheme: 'tank', position: [16, 16], gun: { shot: { speed: 300 } } });
world.drive(hero, { throttle: 1, fire: true });
let hitAt = 0;
while (world.tick < 60) {
  for (const event of world.step()) if (event.kind === 'hitWall') hitAt = event.point.x;
}
const x: Float32Array = world.actors().x;
console.log(body.position.x, x[0], hitAt);

export function misuse(): void {
  // @ts-expect-error There is no such scheme.
  world.spawn({ scheme: 'boat', position: [0, 0] });
  // @ts-expect-error There is no such option.
  world.spawn({ position: [0, 0], gun: { shot: { sped: 1 } } });
}
