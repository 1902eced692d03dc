// Heading moves things, and PixiJS draws them from the typed arrays.

import { Camera, init, Level } from 'heading-js/full';
import { Application, Container, Graphics, GraphicsContext, Matrix } from 'pixi.js';
import { Game, HERO_TEAM, showStatus } from '../game.js';
import { drawArt } from './art.js';

const tank = new GraphicsContext()
  .roundRect(-14, -11, 28, 22, 3)
  .fill(0x20293d)
  .roundRect(-12, -7, 24, 14, 3)
  .fill(0x3f8cf0)
  .rect(0, -2, 20, 4)
  .fill(0x20293d)
  .circle(0, 0, 6)
  .fill(0xa8d2ff);
const chaser = new GraphicsContext()
  .circle(0, 0, 10)
  .fill(0xe0483e)
  .stroke({ color: 0x4a1512, width: 1.5 })
  .circle(4, -4, 3)
  .circle(4, 4, 3)
  .fill(0xffffff)
  .circle(5.5, -4, 1.4)
  .circle(5.5, 4, 1.4)
  .fill(0x4a1512);
const bullet = new GraphicsContext().circle(0, 0, 3).fill(0xfff3b0).stroke({ color: 0xe8801a });

/**
 * Shows one shape for each row, and keeps the spare ones for later.
 * @param {Container<Graphics>} layer
 * @param {{ count: number, x: Float32Array, y: Float32Array }} rows
 * @param {(shape: Graphics, row: number) => void} dress
 */
function show(layer, { count, x, y }, dress) {
  while (layer.children.length < count) layer.addChild(new Graphics(bullet));
  layer.children.forEach((shape, row) => {
    shape.visible = row < count;
    if (!shape.visible) return;
    shape.position.set(x[row], y[row]);
    dress(shape, row);
  });
}

async function main() {
  await init();
  const level = await Level.load('../garden.tmx');
  const game = new Game(level);
  const { world, hero } = game;

  const app = new Application();
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
  await app.init({ canvas, width: 960, height: 600, antialias: true, roundPixels: true });
  const camera = new Camera([960, 600], { zoom: 1.5 });
  const [actorLayer, bulletLayer] = /** @type {Container<Graphics>[]} */ ([
    new Container(),
    new Container(),
  ]);
  app.stage.addChild(drawArt(level.art()), actorLayer, bulletLayer);

  app.ticker.add(({ elapsedMS }) => {
    const alpha = game.advance(elapsedMS / 1000);
    const actors = world.actors(alpha);
    show(actorLayer, actors, (shape, row) => {
      shape.context = actors.team[row] === HERO_TEAM ? tank : chaser;
      shape.rotation = actors.heading[row];
    });
    show(bulletLayer, world.bullets(alpha), () => {});

    const pose = world.pose(hero, alpha);
    if (pose) camera.follow(pose.position, world.map, elapsedMS / 1000);
    camera.keepWithin(world.map);
    app.stage.setFromMatrix(new Matrix(...camera.transform()));
    showStatus(game);
  });
}

// PixiJS loads parts of itself on demand, which a top-level `await` would block in a bundle.
main();
