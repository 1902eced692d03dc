import { init, Level } from 'heading-js/full';

await init();
const level = await Level.load('garden.tmx');
console.log(level.map.cells.x, level.enemies().length);
