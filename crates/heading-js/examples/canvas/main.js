// Heading moves things and draws them too, into a plain canvas.

import { Camera, init, Level, Renderer, Scene, View } from 'heading-js/full';
import { Game, showStatus } from '../game.js';

await init();
const level = await Level.load('../garden.tmx');
const game = new Game(level);
const { world, hero } = game;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const renderer = new Renderer(level);
const camera = new Camera([canvas.width, canvas.height]);
const scene = new Scene();

let before = performance.now();
requestAnimationFrame(function frame(now) {
  const seconds = Math.max(now - before, 0) / 1000;
  before = now;
  const alpha = game.advance(seconds);

  const pose = world.pose(hero, alpha);
  if (pose) View.follow('first-person', camera, pose, world.map, seconds);
  scene.clear();
  scene.addWorld(world, alpha);
  renderer.draw(canvas, 'first-person', camera, world.map, scene);
  showStatus(game);
  requestAnimationFrame(frame);
});
