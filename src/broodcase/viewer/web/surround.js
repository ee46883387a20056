// What is always on the page: the players, the legend, the tabs and the buttons.

const RACES = ["Zerg", "Terran", "Protoss"];
const SPEEDS = [0.25, 1, 4, 16, 64];
const PANELS = { report: reportPanel, builds: buildsPanel, fights: fightsPanel, squads: squadsPanel, unit: unitPanel, curves: curvesPanel };
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** Of a player behind the fog, money and supply are unknown, and its forces are those that were seen. */
function playerBlock(player, { frame, narrator }) {
  const { record, name, colour, race, won } = player;
  const now = record && rowOf(record.samples, record.sampleAt(frame));
  const cell = (title, text) => element("span", {}, span("muted", title), text);
  const economy = narrator.review.unspent
    ? [
        cell("minerals", now ? whole(now.minerals) : "unknown"),
        cell("gas", now ? whole(now.gas) : "unknown"),
        cell("supply", now ? `${Math.ceil(now.supply_used / 2)}/${Math.floor(now.supply_total / 2)}` : "unknown"),
      ]
    : [];
  const forces = (economy.length ? [["workers", "Workers"], ["army", "Army supply"]] : [["army", "Army supply"], ["health", "Army health"]])
    .map(([title, curve]) => cell(title, `${whole(valueAt(player, curve, frame))}${record || !economy.length ? "" : " seen"}`));
  const facts = [RACES[race] ?? "Random", { true: "won", false: "lost" }[won]].filter(Boolean).join(", ");
  return element("div", { class: "player", style: `border-color: ${colour}` },
    element("span", { title: name }, element("b", { class: "clipped", style: `color: ${colour}` }, name), span("muted clipped", facts)),
    economy, forces);
}

/** Each type of unit in view, with its symbol and count. */
function legend({ units, players }) {
  const { name, is_building: isBuilding, is_spell: isSpell, shape } = match.types;
  return [...players.map(({ colour }) => colour), NEUTRAL_COLOUR].map((colour) => {
    const counts = new Map();
    for (const { type } of units.filter((unit) => unit.colour === colour && !(unit.flags & match.flags.UNFINISHED))) counts.set(type, (counts.get(type) ?? 0) + 1);
    const lines = [...counts].filter(([type]) => !isBuilding[type] && !isSpell[type]).sort(([a], [b]) => a - b).map(([type, count]) => {
      const text = name[type] + (name[type] === "Siege Tank" && shape[type] === "star" ? ", sieged" : "");
      return element("div", { class: "line" }, symbolElement(type, colour), span("grow clipped", text), span("muted", String(count)));
    });
    return lines.length > 0 && element("div", {}, lines);
  });
}

function tabs() {
  return Object.keys(PANELS).map((tab, place) => toggle(capitalized(tab), `Key ${place + 1}`, tab === state.tab, () => update({ tab })));
}

function mapControls() {
  return [
    toggle("Follow", "Keep the selected unit in the middle (L)", state.follow, () => update({ follow: !state.follow })),
    button("−", "Zoom out (-)", () => camera.zoomBy(1 / ZOOM_STEP)),
    button("+", "Zoom in (+)", () => camera.zoomBy(ZOOM_STEP)),
    button("Fit", "Show the whole map (0)", fitMap, { id: "fit" }),
  ];
}

function transport({ frame }) {
  const fogs = [[null, "both sides"], ...sides.map(({ index, name }) => [index, name])];
  return [
    button(state.playing ? "Pause" : "Play", "Space", () => setPlaying(!state.playing), { id: "play" }),
    element("output", { id: "clock", "aria-live": "off" }, `${clock(frame)} · frame ${Math.floor(frame)}`),
    element("div", { class: "line", id: "speed" }, span("muted", "Speed"),
      SPEEDS.map((speed) => toggle(`${speed < 1 ? "¼" : speed}×`, "Keys [ and ]", speed === state.speed, () => update({ speed })))),
    sides.length > 1 && element("div", { class: "line", id: "fog" }, span("muted", "Known to"),
      fogs.map(([fog, name]) => toggle(name, "Key V", fog === state.fog, () => update({ fog, fight: null })))),
    element("span", { class: "grow chosen", id: "status" }, state.status),
    toggle("Help", "Key ?", state.help, () => update({ help: !state.help })),
  ];
}

function help() {
  const entries = KEYS.map(({ shown, does }) => [element("dt", {}, shown.split(" ").map((key) => [element("kbd", {}, key), " "])), element("dd", {}, does)]);
  return [
    element("h2", {}, "Keys"),
    element("dl", {}, entries),
    muted("Shift turns F, U, N and V backwards. With a mouse, click a unit, drag to pan, and scroll to zoom. The address is a link to this very view."),
    element("h2", {}, "On the map"),
    paragraph(
      "Each type of unit has its own shape and label, which the legend lists. Flyers have a white edge, and boxes are buildings. ",
      "A pale unit is unfinished, cloaked, burrowed, lifted, or only remembered under the fog. A thin line joins a unit to what it fires at, ",
      "and a cross marks a death. Around the selected unit, a spoke is longer the better that move was, and its choice is yellow."),
  ];
}
