/** @import { Art } from 'heading-js/full' */
import { Container, Matrix, Rectangle, Sprite, Texture } from 'pixi.js';

/**
 * A level's layers as PixiJS sprites.
 * @param {Art} art
 */
export function drawArt({ images, tiles, layers }) {
  const sources = images.map(({ width, height, data }) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
    return Texture.from({ resource: canvas, scaleMode: 'nearest' }).source;
  });
  const textures = tiles.map(
    ({ image, x, y, width, height }) =>
      new Texture({ source: sources[image], frame: new Rectangle(x, y, width, height) }),
  );

  const all = new Container({ isRenderGroup: true });
  for (const { opacity, pictures, tint } of layers) {
    const layer = all.addChild(new Container({ alpha: opacity, tint: new Uint8Array(tint) }));
    for (const picture of pictures) {
      const texture = textures[picture.tile];
      const toUnitSquare = new Matrix().scale(1 / texture.width, 1 / texture.height);
      const sprite = layer.addChild(new Sprite({ texture, alpha: picture.opacity }));
      sprite.setFromMatrix(new Matrix(...picture.transform).append(toUnitSquare));
    }
  }
  return all;
}
