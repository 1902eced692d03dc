/** @import { Dropped } from './files.js' */
import { Files, filesOf } from './files.js';
import init, { games, Opened, playGame, whereabouts } from './play.js';

const INVITATION =
  'Drop a Tiled, LDtk or text level here with its tilesets and images, or drop their folder. Nothing is uploaded.';

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const picker = /** @type {HTMLInputElement} */ (find('input'));
const levelList = /** @type {HTMLSelectElement} */ (find('select'));
let files = new Files();

/**
 * Runs something that may fail, and shows its warnings or its error.
 * @param {() => string[] | Promise<string[]>} action
 */
async function report(action) {
  let troubles;
  try {
    troubles = await action();
  } catch (error) {
    troubles = [error instanceof Error ? error.message : String(error)];
  }
  find('#message').textContent = troubles.join('\n') || INVITATION;
  find('#message').classList.toggle('trouble', troubles.length > 0);
  document.querySelector('canvas')?.focus();
}

/** @param {string} name A game's, or a level's path. */
function showPlaying(name) {
  document.title = `Heading - ${name}`;
  for (const button of find('nav').children) button.ariaCurrent = `${button.textContent === name}`;
  levelList.value = name;
}

/** @param {number} number */
function startGame(number) {
  playGame(number);
  showPlaying(games()[number]);
  history.replaceState(null, '', `#${games()[number]}`);
  return [];
}

/**
 * The reader can't wait for a file, so it starts again until it has all that it asks for.
 * @param {string} path
 * @returns {Promise<string[]>}
 */
async function startLevel(path) {
  for (;;) {
    let level;
    try {
      level = new Opened(path, files);
    } catch (error) {
      if (await files.catchUp()) continue;
      throw error;
    }
    try {
      if (await files.catchUp()) continue;
      const warnings = level.play();
      showPlaying(path);
      return warnings;
    } finally {
      level.free();
    }
  }
}

/** @param {Dropped[]} dropped */
async function receive(dropped) {
  // What the last level lacked joins it. Anything else starts afresh, with no stale tileset.
  if (!files.lacksAnyOf(dropped)) files = new Files();
  files.add(dropped);
  const levels = files.levels();
  levelList.replaceChildren(...levels.map((path) => new Option(path, path)));
  levelList.hidden = levels.length < 2;
  if (levels.length === 0)
    return ['There is no .tmx, .tmj, .json, .ldtk, .map or .txt level among those files.'];
  // Only trying tells a map in JSON from its tileset.
  const tried = levels[0].endsWith('.json')
    ? levels.filter((path) => path.endsWith('.json'))
    : [levels[0]];
  const errors = [];
  for (const path of tried) {
    try {
      return await startLevel(path);
    } catch (error) {
      errors.push(/** @type {Error} */ (error).message);
    }
  }
  return errors;
}

function listen() {
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    const { dataTransfer } = event;
    if (dataTransfer) report(() => filesOf(dataTransfer).then(receive));
  });
  find('#open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    const chosen = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
    // Or choosing the same file again, once it is saved, would be no change.
    picker.value = '';
    report(() => receive(chosen));
  });
  levelList.addEventListener('change', () => report(() => startLevel(levelList.value)));
  games().forEach((name, number) => {
    const button = Object.assign(document.createElement('button'), { textContent: name });
    button.addEventListener('click', () => report(() => startGame(number)));
    find('nav').append(button);
  });
}

report(async () => {
  await init({ module_or_path: new URL('play_bg.wasm', import.meta.url) });
  listen();
  setInterval(() => {
    find('#whereabouts').textContent = whereabouts();
  }, 50);
  return startGame(Math.max(games().indexOf(location.hash.slice(1)), 0));
});
