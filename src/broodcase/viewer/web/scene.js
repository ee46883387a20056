// The map, the fog and the units, with the selected unit's decision, the squads and the selected fight.

const GROUND = [[48, 56, 53], [66, 76, 66], [88, 98, 82]];
const WALL = [17, 20, 24];
const FRESH_FRAMES = 48; // an older decision is not drawn around its unit
const MOURNED_FRAMES = 120; // a cross marks a death for this long
const LEAST_RADIUS = 4; // on the screen, so that shapes can be told apart on the whole map
const STANCE_COLOURS = new Map([["engage", "#ff6b6b"], ["hold", CHOSEN_COLOUR], ["retreat", "#7ee0a3"]]);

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

/** An influence map around a point of the screen: a dot for each spot, the brighter the higher its value. */
function drawReading(pen, { spots }, centre, zoom, radius) {
  for (const { dx, dy, level } of spots) {
    circlePath(pen, { x: centre.x + dx * zoom, y: centre.y + dy * zoom }, level ? radius : radius / 2.5);
    pen.fillStyle = level ? `rgb(200 130 255 / ${0.15 + (0.8 * level) / 255})` : "#ffffff40";
    pen.fill();
  }
}

const radiusOf = (type) => ["left", "up", "right", "down"].reduce((sum, edge) => sum + match.types[edge][type], 2) / 4;

class Scene {
  constructor(canvas, camera) {
    Object.assign(this, { canvas, camera });
    const { map } = match;
    const [rough, chequered] = [0.84, 0.96].map((shade) => GROUND.map((colour) => colour.map((c) => c * shade)));
    this.ground = raster(4 * map.width, 4 * map.height, (x, y) => {
      const tile = (x >> 2) * map.height + (y >> 2);
      const palette = !map.buildable[tile] ? rough : (x ^ y) & 16 ? chequered : GROUND;
      return map.walkable[x * 4 * map.height + y] ? palette[Math.min(map.level[tile], 2)] : WALL;
    });
  }

  /** The unit at this point of the screen, if there is one. */
  pick(units, point) {
    const { x, y } = this.camera.onMap(point);
    const gap = (unit) => Math.hypot(unit.x - x, unit.y - y);
    const near = units.filter((unit) => gap(unit) < radiusOf(unit.type) + 10 / this.camera.now.zoom);
    return near.sort((a, b) => gap(a) - gap(b))[0];
  }

  draw(view) {
    const { types } = match;
    const pen = (this.pen = blank(this.canvas));
    Object.assign(this, { at: this.camera.projection(), zoom: this.camera.now.zoom });
    const [corner, { x: width, y: height }] = [this.at({ x: 0, y: 0 }), this.camera.size];
    const cover = (image) => pen.drawImage(image, corner.x, corner.y, width * this.zoom, height * this.zoom);
    pen.imageSmoothingEnabled = this.zoom < 0.5;
    cover(this.ground);
    pen.imageSmoothingEnabled = true;
    this.drawNeutrals(view);
    if (view.viewer) cover(this.fogOf(view.viewer, view.viewer.sampleAt(view.frame)));
    this.drawDeaths(view);
    const byNumber = new Map(view.units.map((unit) => [`${unit.side.index} ${unit.id}`, unit]));
    for (const unit of view.units.filter(({ target, isRemembered }) => target >= 0 && !isRemembered)) {
      const target = byNumber.get(`${unit.side.index} ${unit.target}`) ?? unit.side.lastSeen(unit.target, view.frame);
      if (target) strokeLine(pen, `${unit.colour}70`, this.at(unit), this.at(target));
    }
    if (view.decision && state.tab === "unit" && view.frame - view.decision.frame <= FRESH_FRAMES) this.drawDecision(view);
    const layer = ({ type }) => (types.is_spell[type] ? 3 : types.is_flyer[type] ? 2 : types.is_building[type] ? 0 : 1);
    for (const unit of view.units.toSorted((a, b) => layer(a) - layer(b))) this.drawUnit(unit);
    if (state.tab === "squads") for (const squad of view.squads) this.drawSquad(squad, view);
    if (view.unit) {
      Object.assign(pen, { strokeStyle: CHOSEN_COLOUR, lineWidth: 2 });
      pen.setLineDash(view.unit.isPresent ? [] : [4, 4]);
      circlePath(pen, this.at(view.unit), 1.4 * this.screenRadius(view.unit.type) + 3);
      pen.stroke();
    }
  }

  /** The whole map in small, with the part that is shown. */
  drawMinimap(canvas, view) {
    if ((canvas.hidden = state.camera === null)) return;
    const [pen, { size }] = [blank(canvas), this.camera];
    const scale = (this.minimapScale = canvas.clientWidth / Math.max(size.x, size.y));
    pen.drawImage(this.ground, 0, 0, size.x * scale, size.y * scale);
    for (const { x, y, colour } of view.units) {
      pen.fillStyle = colour;
      pen.fillRect(x * scale - 1, y * scale - 1, 2.5, 2.5);
    }
    const { x, y } = this.camera.onMap({ x: 0, y: 0 });
    pen.strokeStyle = "#fff";
    pen.strokeRect(x * scale, y * scale, (this.canvas.clientWidth * scale) / this.zoom, (this.canvas.clientHeight * scale) / this.zoom);
  }

  screenRadius(type) {
    return Math.max(radiusOf(type) * this.zoom * 0.9, LEAST_RADIUS);
  }

  /** Left, top, width and height on the screen. */
  box({ type, x, y }) {
    const [left, up, right, down] = ["left", "up", "right", "down"].map((edge) => match.types[edge][type]);
    const corner = this.at({ x: x - left, y: y - up });
    return [corner.x, corner.y, (left + right + 1) * this.zoom, (up + down + 1) * this.zoom];
  }

  drawNeutrals({ known, frame }) {
    const [{ pen }, { types, map }] = [this, match];
    for (const neutral of range(0, map.neutrals.id.length).map((row) => rowOf(map.neutrals, row))) {
      if (known.some((side) => side.goneFrame.get(neutral.id) <= frame)) continue;
      pen.fillStyle = types.is_mineral[neutral.type] ? "#4e9ea3" : types.name[neutral.type] === "Vespene Geyser" ? "#4c8f52" : "#767b84";
      pen.beginPath();
      pen.roundRect(...this.box(neutral), 12 * this.zoom);
      pen.fill();
    }
  }

  fogOf(side, sample) {
    if (this.fog?.side !== side || this.fog.sample !== sample) {
      const [{ width, height }, [visible, explored]] = [match.map, side.sightAt(sample)];
      const [clear, dim, dark] = [0, 110, 180].map((opacity) => [4, 5, 8, opacity]);
      const shade = (tile) => (hasBit(visible, tile) ? clear : hasBit(explored, tile) ? dim : dark);
      this.fog = { side, sample, image: raster(width, height, (x, y) => shade(x * height + y)) };
    }
    return this.fog.image;
  }

  /** A cross for each recent death, and for all of the selected fight's so far. */
  drawDeaths({ known, viewer, frame, fight }) {
    const { pen } = this;
    const since = fight && frame <= fight.end + MOURNED_FRAMES ? Math.min(fight.start, frame - MOURNED_FRAMES) : frame - MOURNED_FRAMES;
    pen.lineWidth = 2;
    for (const side of known) {
      for (const row of range(lastAtMost(side.deaths.frame, since) + 1, lastAtMost(side.deaths.frame, frame) + 1)) {
        const death = rowOf(side.deaths, row);
        if ((!viewer && death.player !== side.player) || match.types.max_hp[death.type] <= 20) continue;
        const [{ x, y }, arm] = [this.at(death), Math.max(6 * this.zoom, 2.5)];
        for (const way of [1, -1]) strokeLine(pen, `${side.colourOf(death.player)}80`, { x: x - arm, y: y - arm * way }, { x: x + arm, y: y + arm * way });
      }
    }
    pen.lineWidth = 1;
  }

  drawUnit(unit) {
    const [{ pen, canvas }, { types, flags }] = [this, match];
    const [{ type, colour }, centre, radius] = [unit, this.at(unit), this.screenRadius(unit.type)];
    const outside = Math.max(-centre.x, -centre.y, centre.x - canvas.clientWidth, centre.y - canvas.clientHeight);
    if (outside > 2 * radius) return;
    pen.globalAlpha = unit.isRemembered || unit.flags & (flags.UNFINISHED | flags.HIDDEN | flags.LIFTED) ? 0.5 : 1;
    if (types.is_building[type] || types.is_spell[type]) this.drawBox(unit);
    else {
      const nose = { x: centre.x + 1.55 * radius * Math.cos(unit.angle), y: centre.y + 1.55 * radius * Math.sin(unit.angle) };
      if (radius > 7 && types.label[type] && colour !== NEUTRAL_COLOUR) strokeLine(pen, colour, centre, nose);
      drawSymbol(pen, type, colour, centre, radius);
    }
    pen.globalAlpha = 1;
    const health = (unit.hp + unit.shields) / (types.max_hp[type] + types.max_shields[type]);
    if (this.zoom < 0.4 || !unit.hp || !(health < 1) || unit.isRemembered) return;
    const top = types.is_building[type] ? this.box(unit)[1] + 4 : centre.y - 1.25 * radius - 4;
    pen.fillStyle = INK;
    pen.fillRect(centre.x - radius, top, 2 * radius, 3);
    pen.fillStyle = `hsl(${120 * health} 70% 55%)`;
    pen.fillRect(centre.x - radius, top, 2 * radius * health, 3);
  }

  /** A building or a spell, with its name where that fits, and else its label. */
  drawBox(unit) {
    const [{ pen }, { types, flags }] = [this, match];
    const [left, top, width, height] = this.box(unit);
    Object.assign(pen, { strokeStyle: unit.colour, fillStyle: `${unit.colour}38`, lineWidth: 1.2 });
    pen.setLineDash(unit.flags & flags.UNFINISHED || types.is_spell[unit.type] ? [5, 4] : []);
    pen.beginPath();
    pen.roundRect(left, top, width, height, 6 * this.zoom);
    pen.fill();
    pen.stroke();
    pen.setLineDash([]);
    Object.assign(pen, { fillStyle: "#fff", font: `${width < 30 ? 8 : 11}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    const text = [types.name, types.label].map((texts) => texts[unit.type]).find((each) => pen.measureText(each).width < width - 1);
    if (text) pen.fillText(text, left + width / 2, top + Math.min(height / 2, 15));
  }

  /** Rings around its members, and a dashed line to its goal in the colour of its stance. */
  drawSquad(squad, { units }) {
    const { pen } = this;
    const members = units.filter((unit) => unit.side === squad.side && squad.ids.includes(unit.id));
    if (!members.length) return;
    const colour = STANCE_COLOURS.get(squad.stance) ?? "#fff";
    const [centre, goal] = [this.at(middleOf(members)), this.at(squad)];
    pen.strokeStyle = `${colour}90`;
    for (const unit of members) {
      circlePath(pen, this.at(unit), 1.4 * this.screenRadius(unit.type));
      pen.stroke();
    }
    pen.lineWidth = 2;
    pen.setLineDash([7, 5]);
    strokeLine(pen, colour, centre, goal);
    pen.setLineDash([]);
    circlePath(pen, goal, 5);
    pen.stroke();
    const top = Math.min(...members.map((unit) => this.at(unit).y - this.screenRadius(unit.type)));
    Object.assign(pen, { font: "bold 12px system-ui, sans-serif", textAlign: "center", fillStyle: colour, strokeStyle: INK, lineWidth: 3 });
    for (const write of ["strokeText", "fillText"]) pen[write](`${squad.name}: ${squad.stance}`, centre.x, top - 16);
    pen.lineWidth = 1;
  }

  /** The map that it read, a spoke for each move that is longer the better it was, and a line to each target. */
  drawDecision({ unit: { side, id }, decision }) {
    const { pen } = this;
    const centre = this.at(side.lastSeen(id, decision.frame) ?? side.lastSeen(id, Infinity));
    const reading = decision.readings[state.reading] ?? decision.readings[0];
    if (reading) drawReading(pen, reading, centre, this.zoom, Math.max(5 * this.zoom, 1.5));
    ranks(decision.candidates.map(({ value }) => value)).forEach((rank, place) => {
      const { heading: angle, target, value } = decision.candidates[place];
      const victim = target >= 0 && side.lastSeen(target, decision.frame);
      if (!Number.isFinite(value) || (!victim && Number.isNaN(angle))) return;
      const length = (30 + 60 * rank) * this.zoom;
      const end = victim ? this.at(victim) : { x: centre.x + length * Math.cos(angle), y: centre.y + length * Math.sin(angle) };
      pen.lineWidth = place === decision.chosen || place === state.candidate ? 2.5 : 1;
      strokeLine(pen, place === decision.chosen ? CHOSEN_COLOUR : place === state.candidate ? "#fff" : "#ffffff70", centre, end);
    });
    pen.lineWidth = 1;
  }
}

function middleOf(units) {
  const mean = (axis) => units.reduce((sum, unit) => sum + unit[axis], 0) / units.length;
  return { x: mean("x"), y: mean("y") };
}
