import { defineConfig } from 'vite';

export default defineConfig({
  // A missing tileset should be a 404, and not the front page.
  appType: 'mpa',
  base: './',
  build: { rolldownOptions: { input: ['index.html', 'pixi/index.html', 'canvas/index.html'] } },
});
