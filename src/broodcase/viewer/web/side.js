// One player's trace, and the questions that the page asks of it. replays/trace_tables.py gives the columns.

const COLOURS = ["#58a6ff", "#ff8a66"];
const NEUTRAL_COLOUR = "#e3c85a";
const TILE_PX = 32;

/** The last place in a sorted array whose value is at most `value`, or -1. */
function lastAtMost(sorted, value) {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const range = (first, end) => Array.from({ length: Math.max(end - first, 0) }, (_, step) => first + step);
const rowOf = (table, row) => Object.fromEntries(Object.entries(table).map(([name, column]) => [name, column[row]]));
const rowsWith = (sorted, value) => range(lastAtMost(sorted, value - 1) + 1, lastAtMost(sorted, value) + 1);
const hasBit = (bits, place) => bits[place >> 3] & (128 >> (place & 7));

class Side {
  constructor(trace, reasons, index) {
    Object.assign(this, trace, reasons, { index, colour: COLOURS[index], enemyColour: COLOURS[1 - index] });
    this.labels = JSON.parse(new TextDecoder().decode(this.labels));
    this.frames = this.samples.frame;
    this.goneFrame = new Map(Array.from(this.gone.id, (id, row) => [id, this.gone.frame[row]]));
    this.deathRow = new Map(Array.from(this.deaths.id, (id, row) => [id, row]));
    [this.firstChildren, this.firsts] = [new Map(), new Map()];
    // The sightings are in order of unit. Those of each sample form a linked list.
    const { sample } = this.sightings;
    this.firstRow = new Int32Array(this.frames.length).fill(-1);
    this.nextRow = new Int32Array(sample.length);
    for (let row = sample.length - 1; row >= 0; row--) {
      this.nextRow[row] = this.firstRow[sample[row]];
      this.firstRow[sample[row]] = row;
    }
  }

  sampleAt(frame) {
    return Math.max(0, lastAtMost(this.frames, frame));
  }

  /** One row's rows in a child table, where `counts` is the column that counts them. */
  childRows(counts, row) {
    if (!this.firstChildren.has(counts)) {
      const firsts = new Int32Array(counts.length + 1);
      for (let each = 0; each < counts.length; each++) firsts[each + 1] = firsts[each] + counts[each];
      this.firstChildren.set(counts, firsts);
    }
    return range(...this.firstChildren.get(counts).subarray(row, row + 2));
  }

  /** A row of a table as an object, with the labels in these columns spelled out. */
  read(table, row, ...texts) {
    const fields = rowOf(table, row);
    for (const name of texts) fields[name] = this.labels[fields[name]];
    return { ...fields, row };
  }

  colourOf(player) {
    return player === this.player ? this.colour : player === this.enemy ? this.enemyColour : NEUTRAL_COLOUR;
  }

  /** The unit of one sighting, `share` of the way to where the next sample has it. */
  unitOf(row, share = 0) {
    const { id, player, type, x, y, sample, heading, flags, hp, shields, target } = this.sightings;
    const next = id[row + 1] === id[row] && sample[row + 1] === sample[row] + 1 ? row + 1 : row;
    return {
      side: this, own: player[row] === this.player, colour: this.colourOf(player[row]),
      id: id[row], type: type[row], flags: flags[row], hp: hp[row], shields: shields[row], target: target[row],
      x: x[row] + (x[next] - x[row]) * share,
      y: y[row] + (y[next] - y[row]) * share,
      angle: (heading[row] * Math.PI) / 128,
      sample: sample[row],
    };
  }

  shareAt(frame) {
    const now = this.sampleAt(frame);
    return Math.max(0, (frame - this.frames[now]) / (this.frames[now + 1] - this.frames[now])) || 0;
  }

  deathOf(id, frame) {
    const row = this.deathRow.get(id);
    return this.deaths.frame[row] <= frame ? rowOf(this.deaths, row) : null;
  }

  unitsAt(frame) {
    const [units, share] = [[], this.shareAt(frame)];
    for (let row = this.firstRow[this.sampleAt(frame)]; row >= 0; row = this.nextRow[row]) {
      if (!this.deathOf(this.sightings.id[row], frame)) units.push(this.unitOf(row, share));
    }
    return units;
  }

  /** A unit as this side last saw it by this frame, or null. `isPresent` if it is alive and in view. */
  lastSeen(id, frame) {
    const now = this.sampleAt(frame);
    const row = rowsWith(this.sightings.id, id).findLast((each) => this.sightings.sample[each] <= now);
    if (row === undefined) return null;
    const [unit, death] = [this.unitOf(row, this.shareAt(frame)), this.deathOf(id, frame)];
    return { ...unit, death, isPresent: unit.sample === now && !death };
  }

  /** The enemy's buildings that it has scouted, and that are out of sight but not known to be gone. */
  rememberedAt(frame) {
    this.memories ??= this.findMemories();
    const now = this.sampleAt(frame);
    return this.memories
      .filter(({ unit, until }) => unit.sample < now && now < until && !this.deathOf(unit.id, frame))
      .map(({ unit }) => unit);
  }

  findMemories() {
    const { id, player, type, sample } = this.sightings;
    const memories = [];
    for (let row = 0; row < id.length; row++) {
      const again = id[row + 1] === id[row] ? sample[row + 1] : this.frames.length;
      if (player[row] !== this.enemy || !match.types.is_building[type[row]] || again === sample[row] + 1) continue;
      const unit = { ...this.unitOf(row), isRemembered: true };
      const tile = Math.floor(unit.x / TILE_PX) * match.map.height + Math.floor(unit.y / TILE_PX);
      let until = sample[row] + 1;
      while (until < again && !hasBit(this.tilesOf(this.visible, until), tile)) until++;
      memories.push({ unit, until });
    }
    return memories;
  }

  tilesOf(bits, sample) {
    const width = bits.length / this.frames.length;
    return bits.subarray(sample * width, (sample + 1) * width);
  }

  /** The tiles in sight and the tiles ever seen, as bits. */
  sightAt(sample) {
    if (!this.explored) {
      const stride = this.visible.length / this.frames.length;
      this.explored = this.visible.slice();
      for (let i = stride; i < this.explored.length; i++) this.explored[i] |= this.explored[i - stride];
    }
    return [this.visible, this.explored].map((bits) => this.tilesOf(bits, sample));
  }

  /** The first sighting of each of a player's buildings, and of each type of its units. */
  firstSightings(owner) {
    if (!this.firsts.has(owner)) {
      const { id, player, type, sample } = this.sightings;
      const rows = new Map();
      for (let row = 0; row < id.length; row++) {
        if (player[row] !== owner || (id[row - 1] === id[row] && type[row - 1] === type[row])) continue;
        const key = match.types.is_building[type[row]] ? `${id[row]} ${type[row]}` : match.types.name[type[row]];
        if (!(sample[rows.get(key)] <= sample[row])) rows.set(key, row);
      }
      this.firsts.set(owner, [...rows.values()].map((row) => this.unitOf(row)).sort((a, b) => a.sample - b.sample));
    }
    return this.firsts.get(owner);
  }

  /** Every build decision, in order of `when`: the frame of its order, or else of the choice. */
  get orders() {
    this.sortedBuilds ??= range(0, this.builds.frame.length)
      .map((row) => this.read(this.builds, row, "item", "source", "reason", "why"))
      .map((build) => ({ ...build, when: Math.max(build.frame, build.ordered_frame) }))
      .sort((a, b) => a.when - b.when);
    return this.sortedBuilds;
  }

  recalled(build) {
    return this.childRows(this.builds.recalls, build.row).map((row) => this.read(this.recalls, row, "action", "generalized", "line"));
  }

  squadsAt(frame) {
    const { squads } = this;
    return rowsWith(squads.sample, this.sampleAt(frame)).map((row) => ({
      ...this.read(squads, row, "name", "job", "activity", "stance", "reason"),
      side: this,
      ids: this.childRows(squads.members, row).map((each) => this.members.id[each]),
      values: this.childRows(squads.stance_values, row).map((each) => this.read(this.stance_values, each, "stance")),
    }));
  }

  notesAt(frame) {
    return rowsWith(this.notes.sample, this.sampleAt(frame)).map((row) => this.read(this.notes, row, "topic", "text"));
  }

  /** The rows of one unit's recorded decisions, and their frames. */
  decisionsOf(unitId) {
    const { id, frame } = this.unit_decisions;
    const rows = [];
    for (let row = id.indexOf(unitId); row >= 0; row = id.indexOf(unitId, row + 1)) rows.push(row);
    return { rows, frames: rows.map((row) => frame[row]) };
  }

  decision(row) {
    const { unit_decisions: decisions, readings } = this;
    return {
      ...rowOf(decisions, row),
      candidates: this.childRows(decisions.candidates, row).map((each) => this.read(this.candidates, each, "label")),
      readings: this.childRows(decisions.readings, row).map((each) => ({
        ...this.read(readings, each, "name"),
        spots: this.childRows(readings.spots, each).map((spot) => rowOf(this.spots, spot)),
      })),
    };
  }

  /** The cases and bonuses behind a candidate's value. */
  termsOf(candidate) {
    return this.childRows(this.candidates.terms, candidate.row).map((row) => {
      const pair = rowOf(this.pairs, this.terms.pair[row]);
      return { ...this.read(this.cases, pair.case, "base", "facet", "contents"), share: pair.share, similarity: this.terms.similarity[row] };
    });
  }
}
