// The game that both examples play. They differ only in how they draw it.

/** @import { Level } from 'heading-js/full' */
import { World } from 'heading-js/full';

export const HERO_TEAM = 1;
const ENEMY_TEAM = 2;
const SECONDS_TO_RETURN = 4;

/** @type {Set<string>} */
const held = new Set();
/** Kept until a tick has seen them, so that a quick tap isn't lost. @type {Set<string>} */
const tapped = new Set();
addEventListener('keydown', (event) => {
  held.add(event.code);
  tapped.add(event.code);
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

function readKeys() {
  /** @param {string[]} codes */
  const down = (...codes) => Number(codes.some((code) => held.has(code) || tapped.has(code)));
  const intent = {
    throttle: down('ArrowUp', 'KeyW') - down('ArrowDown', 'KeyS'),
    turn: down('ArrowRight', 'KeyD') - down('ArrowLeft', 'KeyA'),
    fire: down('Space') > 0,
  };
  tapped.clear();
  return intent;
}

export class Game {
  score = 0;
  /** The time that has passed, but hasn't been stepped. */
  #owed = 0;

  /** @param {Level} level */
  constructor(level) {
    const start = level.start();
    if (!start) throw new Error('the level has no floor');
    this.world = new World(level.map);
    this.hero = this.world.spawn({ ...start, scheme: 'tank', hull: [28, 22], team: HERO_TEAM });
    /** Each enemy's home, its id while it lives, and the tick at which it comes back. */
    this.enemies = level.enemies().map(({ centre }) => ({ home: centre, id: -1, due: 0 }));
  }

  /**
   * Runs the ticks that are due, and returns how far the clock has gone into the next.
   * @param {number} seconds Since the last frame.
   */
  advance(seconds) {
    const { dt } = this.world;
    // After a stall, go on from where the game was.
    for (this.#owed += Math.min(seconds, 0.1); this.#owed >= dt; this.#owed -= dt) this.#tick();
    return this.#owed / dt;
  }

  #tick() {
    const { world, hero } = this;
    for (const enemy of this.enemies.filter(({ due }) => due === world.tick)) {
      enemy.id = world.spawn({
        scheme: 'follow',
        position: enemy.home,
        speed: 70,
        team: ENEMY_TEAM,
      });
      world.order(enemy.id, { chase: hero });
    }
    world.drive(hero, readKeys());
    for (const event of world.step()) {
      const enemy = event.kind === 'hitActor' && this.enemies.find(({ id }) => id === event.actor);
      if (enemy && world.despawn(enemy.id)) {
        enemy.due = world.tick + Math.round(SECONDS_TO_RETURN / world.dt);
        this.score++;
      }
    }
  }

  status() {
    const { position, heading } = /** @type {import('heading-js').Body} */ (
      this.world.pose(this.hero)
    );
    const [x, y, degrees] = [position.x, position.y, (heading * 180) / Math.PI].map(Math.round);
    return `At ${x}, ${y} facing ${degrees}°. Score ${this.score}`;
  }
}

/** @param {Game} game */
export function showStatus(game) {
  /** @type {HTMLOutputElement} */ (document.querySelector('output')).value = game.status();
}
