// The map, the fog and the units, on a canvas that pans and zooms.

const TILE_PX = 32;
const GROUND = [[52, 60, 56], [74, 84, 72], [98, 108, 90]];
const WALL = [17, 20, 24];
const CHOSEN_COLOUR = "#ffd166";
const FRESH_FRAMES = 48; // an older decision is not drawn around its unit

/** A canvas of one pixel a cell; `colourAt(x, y)` gives red, green, blue and perhaps opacity. */
function raster(width, height, colourAt) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = new ImageData(width, height);
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const colour = colourAt(x, y);
      const at = 4 * (y * width + x);
      for (let channel = 0; channel < 4; channel++) image.data[at + channel] = colour[channel] ?? 255;
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/** A cleared context that draws in CSS pixels at the screen's resolution. */
function blank(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Each Q-value's place between the worst and the best open action's, from 0 to 1. */
function shares(qValues) {
  const open = qValues.filter(Number.isFinite);
  const [low, high] = [Math.min(...open), Math.max(...open)];
  return Array.from(qValues, (q) => (Number.isFinite(q) && high > low ? (q - low) / (high - low) : 0));
}

class Scene {
  constructor(canvas, { map, types, flags }, sides) {
    Object.assign(this, { canvas, map, types, flags, sides });
    const [rough, chequered] = [0.84, 0.95].map((shade) => GROUND.map((colour) => colour.map((c) => c * shade)));
    this.ground = raster(4 * map.width, 4 * map.height, (x, y) => {
      const tile = (x >> 2) * map.height + (y >> 2);
      const palette = !map.buildable[tile] ? rough : (x ^ y) & 16 ? chequered : GROUND;
      return map.walkable[x * 4 * map.height + y] ? palette[Math.min(map.level[tile], 2)] : WALL;
    });
    this.frameTheAction();
  }

  /** Show the whole map; or, where it has no resources, the part of it where anything happens. */
  frameTheAction() {
    const extent = (axis, tiles) => {
      const values = this.sides[0].sightings[axis];
      if (this.map.neutrals.id.length || !values.length) return [0, tiles * TILE_PX];
      return [values.reduce((a, b) => Math.min(a, b)) - 160, values.reduce((a, b) => Math.max(a, b)) + 160];
    };
    const [[left, right], [top, bottom]] = [extent("x", this.map.width), extent("y", this.map.height)];
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.zoom = Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (bottom - top));
  }

  /** The position on the map under a mouse event. */
  under({ offsetX, offsetY }) {
    return {
      x: this.centre.x + (offsetX - this.canvas.clientWidth / 2) / this.zoom,
      y: this.centre.y + (offsetY - this.canvas.clientHeight / 2) / this.zoom,
    };
  }

  /** Pan so that this position on the map lies under the event. */
  hold(position, event) {
    const now = this.under(event);
    this.centre = { x: this.centre.x + position.x - now.x, y: this.centre.y + position.y - now.y };
  }

  zoomBy(factor, event) {
    const position = this.under(event);
    this.zoom = Math.min(6, Math.max(0.04, this.zoom * factor));
    this.hold(position, event);
  }

  pick(units, event) {
    const { x, y } = this.under(event);
    const gap = (unit) => Math.hypot(unit.x - x, unit.y - y);
    const near = units.filter((unit) => gap(unit) < this.types.right[unit.type] + 10 / this.zoom);
    return near.sort((a, b) => gap(a) - gap(b))[0];
  }

  draw(frame, units, viewer, selected, move) {
    const { canvas, map, types } = this;
    const pen = (this.pen = blank(canvas));
    pen.translate(canvas.clientWidth / 2, canvas.clientHeight / 2);
    pen.scale(this.zoom, this.zoom);
    pen.translate(-this.centre.x, -this.centre.y);
    pen.imageSmoothingEnabled = this.zoom < 0.5;
    pen.drawImage(this.ground, 0, 0, map.width * TILE_PX, map.height * TILE_PX);
    pen.lineWidth = Math.max(1.5, 1 / this.zoom);
    this.drawNeutrals(frame, viewer ? [viewer] : this.sides);
    if (viewer) this.drawFog(...viewer.sightAt(frame));
    if (move && frame - move.frame <= FRESH_FRAMES) this.drawMove(selected, move);
    const layer = (unit) => (types.is_flyer[unit.type] ? 2 : types.is_building[unit.type] ? 0 : 1);
    for (const unit of units.toSorted((a, b) => layer(a) - layer(b))) this.drawUnit(unit);
    for (const unit of units.filter(({ target }) => target >= 0)) {
      const target = units.find((other) => other.id === unit.target);
      if (target) this.drawLine(unit, target.x - unit.x, target.y - unit.y, unit.colour + "90");
    }
    if (selected) {
      pen.strokeStyle = CHOSEN_COLOUR;
      pen.strokeRect(...this.box(selected, 5));
    }
  }

  box({ type, x, y }, margin = 0) {
    const [left, up, right, down] = ["left", "up", "right", "down"].map((edge) => this.types[edge][type] + margin);
    return [x - left, y - up, left + right + 1, up + down + 1];
  }

  drawNeutrals(frame, witnesses) {
    const { id, type, x, y } = this.map.neutrals;
    for (let row = 0; row < id.length; row++) {
      if (witnesses.some((side) => side.goneFrame.get(id[row]) <= frame)) continue;
      const isGeyser = this.types.name[type[row]] === "Resource_Vespene_Geyser";
      this.pen.fillStyle = this.types.is_mineral[type[row]] ? "#6fd3d8" : isGeyser ? "#5fb865" : "#8a8f98";
      this.pen.beginPath();
      this.pen.roundRect(...this.box({ type: type[row], x: x[row], y: y[row] }, -3), 12);
      this.pen.fill();
    }
  }

  drawFog(visible, explored) {
    const { width, height } = this.map;
    const has = (bits, tile) => bits[tile >> 3] & (128 >> (tile & 7));
    const [clear, dim, dark] = [0, 120, 200].map((opacity) => [4, 5, 8, opacity]);
    const fog = raster(width, height, (x, y) =>
      has(visible, x * height + y) ? clear : has(explored, x * height + y) ? dim : dark,
    );
    this.pen.imageSmoothingEnabled = true;
    this.pen.drawImage(fog, 0, 0, width * TILE_PX, height * TILE_PX);
  }

  /** The enemies' influence around a unit, and a spoke for each move that is longer the better it is. */
  drawMove(unit, move) {
    const { cells, cell_px: cellPx, headings } = unit.side;
    const side = cells * cellPx;
    const threat = raster(cells, cells, (x, y) => [255, 90, 70, 14 + move.influence[(cells + x) * cells + y] / 2]);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(threat, unit.x - side / 2, unit.y - side / 2, side, side);
    shares(move.qValues).forEach((share, action) => {
      if (headings[action] === null || !Number.isFinite(move.qValues[action])) return;
      const [length, angle] = [side * (0.12 + 0.38 * share), headings[action]];
      const colour = action === move.chosen ? CHOSEN_COLOUR : "#ffffff60";
      this.drawLine(unit, length * Math.cos(angle), length * Math.sin(angle), colour);
    });
  }

  drawLine({ x, y }, dx, dy, colour) {
    this.pen.strokeStyle = colour;
    this.pen.beginPath();
    this.pen.moveTo(x, y);
    this.pen.lineTo(x + dx, y + dy);
    this.pen.stroke();
  }

  /** Buildings are boxes, flyers are darts, workers are rings and the rest are discs. */
  drawUnit(unit) {
    const { pen, types, flags } = this;
    const { type, x, y, angle } = unit;
    const [left, top, width, height] = this.box(unit);
    const radius = Math.max((width + height) / 4, 2.5 / this.zoom);
    pen.globalAlpha = unit.flags ? 0.5 : 1;
    pen.strokeStyle = unit.colour;
    pen.fillStyle = unit.colour + (types.is_building[type] || types.is_worker[type] ? "50" : "");
    pen.setLineDash(unit.flags & flags.UNFINISHED ? [8, 6] : []);
    pen.beginPath();
    if (types.is_building[type]) pen.roundRect(left, top, width, height, 6);
    else if (types.is_flyer[type]) {
      for (const turn of [0, 2.4, -2.4]) pen.lineTo(x + radius * Math.cos(angle + turn), y + radius * Math.sin(angle + turn));
    } else pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.closePath();
    pen.fill();
    pen.stroke();
    pen.setLineDash([]);
    pen.globalAlpha = 1;
    if (this.zoom < 0.4) return;
    if (types.is_building[type]) {
      Object.assign(pen, { fillStyle: "#fff", font: "13px system-ui, sans-serif", textAlign: "center" });
      pen.fillText(shortName(types.name[type]), x, y + 4, width - 4);
    } else if (unit.colour !== NEUTRAL_COLOUR) {
      this.drawLine(unit, radius * Math.cos(angle), radius * Math.sin(angle), "#0b0d10");
    }
    const health = (unit.hp + unit.shields) / (types.max_hp[type] + types.max_shields[type]);
    if (unit.hp > 0 && health < 1) {
      pen.fillStyle = "#0b0d10";
      pen.fillRect(left, top - 8, width, 4);
      pen.fillStyle = `hsl(${120 * health} 70% 55%)`;
      pen.fillRect(left, top - 8, width * health, 4);
    }
  }
}
