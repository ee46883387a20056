// What is known at one frame, to one side or to both. Every panel draws from this, so none can leak through fog.

const SAME_UNIT_PX = 12; // the two records of one unit lie no further apart
const twins = new Map();

class View {
  constructor(sides, state) {
    this.frame = state.frame;
    this.viewer = sides.length === 1 ? sides[0] : (sides[state.fog] ?? null);
    this.known = this.viewer ? [this.viewer] : sides; // the sides whose own records may be shown
    this.narrator = this.known[0];
    this.units = this.unitsInView();
    this.unit = state.unit && this.find(sides, state.unit);
    this.history = this.unit?.own ? this.unit.side.decisionsOf(this.unit.id) : { rows: [], frames: [] };
    const latest = lastAtMost(this.history.frames, this.frame);
    this.decision = latest < 0 ? null : this.unit.side.decision(this.history.rows[latest]);
    this.squads = this.known.flatMap((side) => side.squadsAt(this.frame));
    this.fight = this.narrator.fights[state.fight] ?? null;
  }

  /** What the viewer saw or remembered; or else each side's own units, and the neutrals that either saw. */
  unitsInView() {
    const { viewer, frame } = this;
    if (viewer) return [...viewer.unitsAt(frame), ...viewer.rememberedAt(frame)];
    const seen = this.known.flatMap((side) => side.unitsAt(frame));
    const neutrals = new Map(seen.filter((unit) => unit.colour === NEUTRAL_COLOUR).map((unit) => [unit.id, unit]));
    return [...seen.filter((unit) => unit.own), ...neutrals.values()];
  }

  /** The selected unit as last known: from its owner's record where that may be shown. */
  find(sides, { side, id }) {
    const source = [sides[side], ...sides].find((each) => each?.sightings.id.includes(id));
    const records = source ? this.known.map((each) => each.lastSeen(idIn(each, source, id), this.frame)) : [];
    return records.find((unit) => unit?.own) ?? records.find(Boolean) ?? null;
  }

  /** Both players, the first trace's first. `record` is null for one that is known only through the fog. */
  get players() {
    const { narrator, viewer } = this;
    const players = this.known.map((side) => ({ ...side, record: side }));
    if (viewer && viewer.enemy >= 0) {
      players.push({
        name: sides[1 - viewer.index]?.name ?? viewer.enemy_name, race: viewer.enemy_race, colour: viewer.enemyColour,
        frames: viewer.frames, curves: viewer.enemy_curves, won: null, record: null,
      });
    }
    return narrator.index ? players.reverse() : players;
  }
}

/** The id in one side's trace of a unit in another's, or -1. BWAPI numbers units anew for each client. */
function idIn(side, source, id) {
  if (side === source) return id;
  const key = `${source.index} ${id}`;
  if (!twins.has(key)) twins.set(key, twinIn(side, source, id));
  return twins.get(key);
}

function twinIn(side, source, id) {
  const votes = new Map();
  const rows = rowsWith(source.sightings.id, id);
  for (const row of rows.filter((_, place) => place % Math.ceil(rows.length / 400) === 0)) {
    const unit = source.unitOf(row);
    const gap = (other) => Math.hypot(other.x - unit.x, other.y - unit.y);
    const [twin] = side.unitsAt(source.frames[unit.sample])
      .filter((other) => other.type === unit.type && other.colour === unit.colour && gap(other) < SAME_UNIT_PX)
      .sort((a, b) => gap(a) - gap(b));
    if (twin) votes.set(twin.id, (votes.get(twin.id) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? -1;
}
