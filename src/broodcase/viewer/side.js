// One player's trace, and the questions that the page asks of it.

const COLOURS = ["#58a6ff", "#ff7b66"];
const NEUTRAL_COLOUR = "#e3c85a";
const RACES = ["Zerg", "Terran", "Protoss"];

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

function rowOf(column, index, rows) {
  const width = column.length / rows;
  return column.subarray(index * width, (index + 1) * width);
}

class Side {
  constructor(trace, index) {
    Object.assign(this, trace);
    this.colour = COLOURS[index];
    this.enemyColour = COLOURS[1 - index];
    this.frames = this.samples.frame;
    this.goneFrame = new Map(Array.from(this.gone.id, (id, row) => [id, this.gone.frame[row]]));
    this.buildRows = [...this.recalls.decision.keys()].filter(
      (row) => this.recalls.decision[row] !== this.recalls.decision[row - 1],
    );
    this.buildFrames = this.buildRows.map((row) => this.recalls.frame[row]);
    // The sightings of each sample, as a linked list.
    const { sample } = this.sightings;
    this.firstRow = new Int32Array(this.frames.length).fill(-1);
    this.nextRow = new Int32Array(sample.length);
    for (let row = 0; row < sample.length; row++) {
      this.nextRow[row] = this.firstRow[sample[row]];
      this.firstRow[sample[row]] = row;
    }
  }

  sampleAt(frame) {
    return Math.max(0, lastAtMost(this.frames, frame));
  }

  /** The units in view, each on its way to where the next sample has it. */
  unitsAt(frame) {
    const { id, player, type, x, y, sample, heading, flags, hp, shields, target } = this.sightings;
    const now = this.sampleAt(frame);
    const share = Math.max(0, (frame - this.frames[now]) / (this.frames[now + 1] - this.frames[now])) || 0;
    const units = [];
    for (let row = this.firstRow[now]; row >= 0; row = this.nextRow[row]) {
      const next = id[row + 1] === id[row] && sample[row + 1] === now + 1 ? row + 1 : row;
      const own = player[row] === this.player;
      units.push({
        side: this, own, id: id[row], type: type[row], flags: flags[row],
        hp: hp[row], shields: shields[row], target: target[row],
        colour: own ? this.colour : player[row] === this.enemy ? this.enemyColour : NEUTRAL_COLOUR,
        x: x[row] + (x[next] - x[row]) * share,
        y: y[row] + (y[next] - y[row]) * share,
        angle: (heading[row] * Math.PI) / 128,
      });
    }
    return units;
  }

  /** The tiles in sight and the tiles ever seen, as bits. */
  sightAt(frame) {
    const count = this.frames.length;
    if (!this.explored) {
      const stride = this.visible.length / count;
      this.explored = this.visible.slice();
      for (let i = stride; i < this.explored.length; i++) this.explored[i] |= this.explored[i - stride];
    }
    return [this.visible, this.explored].map((bits) => rowOf(bits, this.sampleAt(frame), count));
  }

  /** The latest recorded decision of a unit, or null. */
  moveAt(id, frame) {
    const { moves } = this;
    const last = lastAtMost(moves.frame, frame);
    const index = last < 0 ? -1 : moves.id.lastIndexOf(id, last);
    if (index < 0) return null;
    const of = (column) => rowOf(column, index, moves.id.length);
    return {
      frame: moves.frame[index], chosen: moves.chosen[index], influence: of(moves.influence), peaks: of(moves.peaks),
      cases: of(moves.cases), similarities: of(moves.similarities), qValues: of(moves.q_values),
    };
  }

  /** The cases that one build decision recalled. */
  recalled(build) {
    const { recalls, labels } = this;
    const cases = [];
    for (let row = this.buildRows[build]; row < (this.buildRows[build + 1] ?? recalls.frame.length); row++) {
      cases.push({
        case: recalls.case[row], distance: recalls.distance[row], weight: recalls.weight[row],
        chosen: labels[recalls.chosen[row]], action: labels[recalls.action[row]],
        generalized: labels[recalls.generalized[row]],
      });
    }
    return cases;
  }
}

/** What one side saw; or, with no viewer, each side's own units and whatever else either saw. */
function unitsSeen(sides, viewer, frame) {
  if (viewer || sides.length === 1) return (viewer ?? sides[0]).unitsAt(frame);
  const seen = sides.flatMap((side) => side.unitsAt(frame));
  const neutrals = new Map(seen.filter((unit) => unit.colour === NEUTRAL_COLOUR).map((unit) => [unit.id, unit]));
  return [...neutrals.values(), ...seen.filter((unit) => unit.own)];
}
