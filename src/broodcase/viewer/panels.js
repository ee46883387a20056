// The panels of text. Names come from users' files and opponents, so they only ever go in as text nodes.

const FRAMES_PER_SECOND = 1000 / 42;
const INFLUENCES = [["Allies", [88, 166, 255]], ["Enemies", [255, 110, 90]], ["Accessibility", [150, 200, 150]]];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const muted = (text) => element("p", { className: "muted" }, text);
const coloured = (tag, colour, text) => element(tag, { style: `color: ${colour}` }, text);
const shortName = (name) => name.replace(/^(Terran|Protoss|Zerg|Critter|Powerup)_/, "").replaceAll("_", " ");
const figure = (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "–");

function clock(frame) {
  const seconds = Math.floor(frame / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} · frame ${Math.floor(frame)}`;
}

function tableRow(tag, cells, className = "") {
  return element("tr", { className }, ...cells.map((cell) => element(tag, {}, cell)));
}

function playersPanel(sides, frame) {
  const entry = (name, colour, facts) =>
    element("span", {}, coloured("b", colour, name), facts.filter(Boolean).join(" · "));
  const entries = sides.map((side) => {
    const { minerals, gas, supply_used: used, supply_total: total } = side.samples;
    const now = side.sampleAt(frame);
    const economy = total[now] && `${minerals[now]} minerals · ${gas[now]} gas · ${used[now] / 2}/${total[now] / 2}`;
    return entry(side.name, side.colour, [RACES[side.race], economy, { true: "won", false: "lost" }[side.won]]);
  });
  const [{ enemy, enemy_name: name, enemy_race: race, enemyColour }] = sides;
  return sides.length > 1 || enemy < 0 ? entries : [...entries, entry(name, enemyColour, [RACES[race]])];
}

function unitPanel(unit, move, types) {
  if (!unit) return [muted("Click a fighting unit to see why it moves as it does.")];
  const shields = types.max_shields[unit.type] ? `, ${unit.shields}/${types.max_shields[unit.type]} shields` : "";
  const heading = [
    coloured("h2", unit.colour, `${shortName(types.name[unit.type])} ${unit.id}`),
    element("p", {}, `${unit.hp}/${types.max_hp[unit.type]} hit points${shields}`),
  ];
  if (!move) return [...heading, muted("No navigation decision of this unit is recorded up to this frame.")];
  const cases = [...move.cases].flatMap((id, rank) => (id < 0 ? [] : [[`Case ${id}`, figure(move.similarities[rank])]]));
  return [
    ...heading,
    element("p", {}, "Chose ", element("span", { className: "chosen" }, unit.side.actions[move.chosen]), ` at ${clock(move.frame)}`),
    influenceMaps(move, unit.side.cells),
    element("h3", {}, "Q-values"),
    qValueBars(move, unit.side.actions),
    element("h3", {}, "Retrieved cases, with their similarities"),
    element("div", { className: "pairs cases" }, ...cases.map((pair) => bar(...pair, Number(pair[1]), ""))),
  ];
}

function influenceMaps({ influence, peaks }, cells) {
  const maps = INFLUENCES.map(([name, colour], layer) => {
    const canvas = raster(cells, cells, (x, y) => [...colour, influence[(layer * cells + x) * cells + y]]);
    return element("figure", {}, canvas, element("figcaption", {}, name, muted(`up to ${figure(peaks[layer])}`)));
  });
  return element("div", { className: "influence" }, ...maps);
}

function bar(name, value, share, className) {
  const style = `background: linear-gradient(to right, #34404f ${100 * share}%, transparent 0)`;
  return element("div", { className, style }, element("span", {}, name), element("span", {}, value));
}

function qValueBars({ qValues, chosen }, actions) {
  const bars = shares(qValues).map((share, action) =>
    bar(actions[action], figure(qValues[action]), share, action === chosen ? "chosen" : ""),
  );
  return element("div", { className: "pairs q-values" }, ...bars);
}

function buildPanel(side, frame, seek) {
  const { buildFrames } = side;
  if (!buildFrames.length) return [];
  const latest = lastAtMost(buildFrames, frame);
  const step = (text, title, to) =>
    element("button", { title, disabled: to === undefined, onpointerdown: () => seek(to) }, text);
  const heading = element(
    "div", { className: "row" }, coloured("h2", side.colour, "Build decision"),
    step("‹", "The one before", buildFrames[lastAtMost(buildFrames, buildFrames[latest] - 1)]),
    step("›", "The next one", buildFrames[latest + 1]),
  );
  if (latest < 0) return [heading, muted("None yet.")];
  const cases = side.recalled(latest);
  const [{ chosen }] = cases;
  const rows = cases.flatMap((each, index) => {
    const cells = [shortName(each.action), String(each.case), figure(each.distance), figure(each.weight)];
    const row = tableRow("td", cells, each.action === chosen ? "chosen" : "");
    if (each.generalized === cases[index - 1]?.generalized) return [row];
    const text = `Generalized: ${each.generalized || "nothing"}`;
    return [element("tr", {}, element("td", { colSpan: 4, className: "muted" }, text)), row];
  });
  return [
    heading,
    element("p", {}, "Chose ", element("span", { className: "chosen" }, shortName(chosen)), ` at ${clock(buildFrames[latest])}`),
    element("table", {}, tableRow("th", ["Recalled", "Case", "Distance", "Weight"]), ...rows),
  ];
}
