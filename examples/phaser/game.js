// Walks formic's endless cave in Phaser. Each chunk is a Tiled map, chunks/X_Y.tmj, which is laid
// when the walker comes near and dropped when it is left behind. "?at=X,Y" starts near that tile.

const tilesASecond = 10;
const colours = [0xf59f00, 0x1971e0, 0x8e3bd6, 0x0ca6b8];
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** @typedef {{x: number, y: number, parts: {destroy(): void}[]}} Chunk */

class Cave extends Phaser.Scene {
  /** @type {Map<string, Chunk>} */
  chunks = new Map();
  /** The things that were picked up, so that they stay gone. @type {Set<string>} */
  taken = new Set();
  /** How many were picked up, by name. @type {Map<string, number>} */
  bag = new Map();

  preload() {
    this.load.setPath("chunks");
    this.load.tilemapTiledJSON("first", "0_0.tmj");
    // Every chunk embeds the same tileset, which names its picture.
    this.load.once("filecomplete-tilemapJSON-first", () => {
      this.load.image("tiles", this.cache.tilemap.get("first").data.tilesets[0].image);
    });
  }

  create() {
    const map = this.make.tilemap({ key: "first" });
    this.tile = map.tileWidth;
    this.span = new Phaser.Math.Vector2(map.widthInPixels, map.heightInPixels);
    const at = new URLSearchParams(location.search).get("at")?.split(",").map(Number);
    const x = (at?.[0] ?? map.width / 2) + 0.5;
    const y = (at?.[1] ?? map.height / 2) + 0.5;
    this.walker = this.add.circle(x * map.tileWidth, y * map.tileHeight, this.tile * 0.375, 0x1f9d55).setDepth(9);
    this.physics.add.existing(this.walker);
    this.body.enable = false; // until there is floor to stand on
    this.arrows = this.input.keyboard?.createCursorKeys();
    this.cameras.main.setZoom(Math.max(1, Math.round(32 / this.tile))).startFollow(this.walker, true);
  }

  get body() {
    return /** @type {Phaser.Physics.Arcade.Body} */ (this.walker?.body);
  }

  update() {
    if (!this.walker || !this.arrows || !this.span || !this.tile) return;
    const { left, right, up, down } = this.arrows;
    this.body.setVelocity(Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown));
    this.body.velocity.setLength(tilesASecond * this.tile);

    const x = Math.floor(this.walker.x / this.span.x);
    const y = Math.floor(this.walker.y / this.span.y);
    for (const dy of [0, -1, 1]) {
      for (const dx of [0, -1, 1]) this.fetch(x + dx, y + dy, this.span, this.walker);
    }
    for (const [key, chunk] of this.chunks) {
      if (Math.max(Math.abs(chunk.x - x), Math.abs(chunk.y - y)) <= 2) continue;
      for (const part of chunk.parts) part.destroy();
      this.chunks.delete(key);
      this.cache.tilemap.remove(key);
    }
    const found = [...this.bag].map(([name, count]) => `, ${name} × ${count}`);
    const text = `Chunk ${x},${y}${found.join("")}`;
    if (output.value !== text) output.value = text;
  }

  /**
   * Asks for a chunk, once. It is solid until it comes, and so for good if it was not exported.
   * @param {number} x
   * @param {number} y
   * @param {Phaser.Math.Vector2} span
   * @param {Phaser.GameObjects.Arc} walker
   */
  fetch(x, y, span, walker) {
    const key = `${x}_${y}`;
    if (this.chunks.has(key)) return;
    const block = this.add.zone(x * span.x, y * span.y, span.x, span.y).setOrigin(0);
    this.physics.add.existing(block, true);
    /** @type {Chunk} */
    const chunk = { x, y, parts: [this.physics.add.collider(walker, block), block] };
    this.chunks.set(key, chunk);
    this.load.once(`filecomplete-tilemapJSON-${key}`, () => {
      if (this.chunks.get(key) !== chunk) return;
      for (const part of chunk.parts) part.destroy();
      const map = this.make.tilemap({ key });
      const corner = new Phaser.Math.Vector2(x, y).multiply(span);
      chunk.parts = [...this.layTiles(map, corner, walker), ...this.layThings(map, corner, walker), map];
    });
    this.cache.tilemap.remove(key); // or the loader would pass over it
    this.load.tilemapTiledJSON(key, `${key}.tmj`).start();
  }

  /**
   * @param {Phaser.Tilemaps.Tilemap} map
   * @param {Phaser.Math.Vector2} corner
   * @param {Phaser.GameObjects.Arc} walker
   */
  layTiles(map, corner, walker) {
    map.addTilesetImage(map.tilesets[0].name, "tiles");
    // A corner terrain set adds a layer, which lies half a tile aside.
    for (const [depth, { name, x, y }] of map.layers.entries()) {
      map.createLayer(name, map.tilesets, corner.x + x, corner.y + y)?.setDepth(depth);
    }
    const ground = /** @type {Phaser.Tilemaps.LayerData} */ (map.getLayer("Ground")).tilemapLayer;
    ground.setCollisionByProperty({ collides: true });
    if (!this.body.enable && ground.getTileAtWorldXY(walker.x, walker.y)) {
      /** @param {Phaser.Tilemaps.Tile} tile */
      const distance = (tile) => Math.hypot(tile.getCenterX() - walker.x, tile.getCenterY() - walker.y);
      const floor = ground.getTilesWithin().filter((tile) => !tile.collides);
      const nearest = floor.reduce((a, b) => (distance(b) < distance(a) ? b : a));
      this.body.reset(nearest.getCenterX(), nearest.getCenterY());
      this.body.enable = true;
    }
    return [this.physics.add.collider(walker, ground)];
  }

  /**
   * Shows what --spawn scattered, for the walker to pick up.
   * @param {Phaser.Tilemaps.Tilemap} map
   * @param {Phaser.Math.Vector2} corner
   * @param {Phaser.GameObjects.Arc} walker
   */
  layThings(map, corner, walker) {
    const objects = map.getObjectLayer("Markers")?.objects.filter(({ type }) => type !== "room") ?? [];
    const names = [...new Set(objects.map(({ name }) => name))];
    return objects.flatMap(({ name, x = 0, y = 0, width = 0, height = 0 }) => {
      const at = corner.clone().add({ x: x + width / 2, y: y + height / 2 });
      const id = `${at.x},${at.y}`;
      if (this.taken.has(id)) return [];
      const colour = colours[names.indexOf(name) % colours.length];
      const thing = this.add.star(at.x, at.y, 4, width / 5, width / 2, colour).setDepth(8);
      this.physics.add.existing(thing, true);
      const touch = this.physics.add.overlap(walker, thing, () => {
        this.taken.add(id);
        this.bag.set(name, (this.bag.get(name) ?? 0) + 1);
        thing.destroy();
      });
      return [touch, thing];
    });
  }
}

export const cave = new Cave();

new Phaser.Game({
  type: Phaser.CANVAS, // which is quick without a graphics card too
  parent: document.querySelector("main"),
  width: 960,
  height: 640,
  pixelArt: true,
  backgroundColor: 0x1a1720,
  audio: { noAudio: true },
  physics: { default: "arcade" },
  scene: cave,
});
