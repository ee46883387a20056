// The selected unit: its state, and its latest decision with the cases and maps behind it.

const COMPASS = "east ESE south-east SSE south SSW south-west WSW west WNW north-west NNW north NNE north-east ENE".split(" ");
const NO_KILLER = "NONE";

function candidateName({ label, heading: angle, target }, side, frame) {
  const victim = target >= 0 && side.lastSeen(target, frame);
  const point = COMPASS.at(Math.round((angle * 8) / Math.PI) % 16);
  const way = Number.isFinite(angle) && point !== label && point;
  return [label, way, victim && `→ ${match.types.name[victim.type]} ${target}`].filter(Boolean).join(" ");
}

function unitState({ type, hp, shields, flags, death, isPresent, sample, side }) {
  const { types, flags: { UNFINISHED, HIDDEN, LIFTED, IDLE } } = match;
  if (death) {
    const killer = `${death.killer_undetected ? "an undetected" : "a"} ${types.name[death.killer]}`;
    return `Died at ${clock(death.frame)}${types.name[death.killer] === NO_KILLER ? "" : `, most likely to ${killer}`}.`;
  }
  const health = `${hp}/${types.max_hp[type]} hit points${types.max_shields[type] ? `, ${shields}/${types.max_shields[type]} shields` : ""}`;
  const words = [[UNFINISHED, "unfinished"], [HIDDEN, "cloaked or burrowed"], [LIFTED, "lifted"], [IDLE, "idle"]];
  const facts = [hp ? health : "Not detected, so its health is unknown", ...words.filter(([flag]) => flags & flag).map(([, word]) => word)];
  return `${facts.join("; ")}.${isPresent ? "" : ` Out of sight since ${clock(side.frames[sample])}.`}`;
}

/** Go to the selected unit's next recorded decision, or with -1 the one before. */
function stepDecision(way) {
  const { frames } = view.history;
  const frame = way > 0 ? frames.find((each) => each > state.frame) : frames.findLast((each) => each < state.frame);
  if (frame === undefined) return;
  update({ tab: "unit", candidate: null });
  seek(frame);
  const place = view.unit.side.lastSeen(view.unit.id, frame);
  if (place && !camera.shows(place)) camera.moveTo(place);
}

function candidateList({ unit, decision }, shown) {
  const { candidates, chosen, frame } = decision;
  const places = range(0, candidates.length).sort((a, b) => candidates[b].value - candidates[a].value || (b === chosen) - (a === chosen));
  const shares = ranks(candidates.map(({ value }) => value));
  const rows = places.map((place) => {
    const [{ value }, name] = [candidates[place], candidateName(candidates[place], unit.side, frame)];
    const row = listRow(`line ${place === chosen ? "chosen" : ""}`, place === shown, () => update({ candidate: place }),
      element("span", { class: "grow clipped", title: name }, name),
      Number.isFinite(value) ? span("value", fixed(value)) : span("muted", "not open"));
    return withBar(row, shares[place]);
  });
  return list("candidates", rows);
}

/** "pace: fast" and the like, with the attributes in grey. */
function levels(parts) {
  return parts.map((part, place) => {
    const [name, level] = part.split(/: (.*)/);
    return [place > 0 && " · ", level === undefined ? name : [element("span", { class: "muted", title: match.meanings.get(name) ?? "" }, name), " ", level]];
  });
}

/** What all the cases have in common is said once, above the table. */
function casesTable(side, candidate) {
  const terms = side.termsOf(candidate).sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  if (!terms.length) return muted(Number.isFinite(candidate.value) ? "No cases are recorded for it." : "It was not open to the unit, so it was not compared.");
  const most = Math.abs(terms[0].share);
  const cases = terms.filter(({ number }) => number >= 0).map(({ contents }) => contents.split("; "));
  const common = cases.length > 2 ? cases[0].filter((part) => part && cases.every((parts) => parts.includes(part))) : [];
  const rows = terms.map(({ number, contents, facet, share, similarity }) => {
    const parts = levels(contents.split("; ").filter((part) => !common.includes(part)));
    const what = number < 0 ? [element("b", {}, "Bonus"), ": ", contents] : [parts, " ", span("muted", `#${number}`)];
    const row = tableRow("td", [what, number < 0 ? "" : `${Math.round(100 * similarity)}%`, fixed(share)], "term");
    row.title = number < 0 ? "" : `Facet: ${facet}`;
    withBar(row.lastChild, Math.abs(share) / most || 0);
    return row;
  });
  const sum = terms.reduce((total, { share }) => total + share, 0);
  return [
    common.length > 0 && paragraph("All have ", levels(common)),
    element("table", { class: "cases" }, tableRow("th", ["Case: the attributes of its facet, and its levels", "Alike", "Share"]),
      rows, Number.isFinite(sum) && tableRow("td", ["The sum, which is the value", "", fixed(sum)], "sum")),
  ];
}

function readingFigures({ unit, decision: { readings } }) {
  const shown = readings[state.reading] ?? readings[0];
  const figures = readings.map((reading, place) => {
    const reach = Math.max(48, ...reading.spots.flatMap(({ dx, dy }) => [Math.abs(dx), Math.abs(dy)]));
    const paint = (pen, width) => {
      const centre = { x: width / 2, y: width / 2 };
      drawReading(pen, reading, centre, (width / 2 - 5) / reach, 3);
      drawSymbol(pen, unit.type, unit.colour, centre, 3);
    };
    const picture = [element("canvas", { paint }), span("muted clipped", reading.name.split(":")[0])];
    return toggle(picture, reading.name, reading === shown, () => update({ reading: place }));
  });
  const scale = shown.peak > 0 ? `the brightest is ${figure(shown.peak)}` : "all are 0";
  return [element("div", { class: "maps" }, figures), muted(`${capitalized(shown.name)}. Each dot is a spot near the unit, and ${scale}.`)];
}

function decisionSections(view) {
  const { unit: { side }, decision } = view;
  const { candidates, chosen, frame, exploring, readings } = decision;
  const shown = candidates[state.candidate] ? state.candidate : chosen;
  const terms = side.termsOf(candidates[shown]);
  const attributes = [...new Set(terms.flatMap(({ facet }) => facet.split(", ")))].filter((name) => match.meanings.has(name)).sort();
  const verdict = exploring ? "by lot, as it was exploring" : side.from_version_1 ? "" : "which had the highest value";
  return [
    paragraph(`At ${clock(frame)} (frame ${frame}) it chose `, element("b", { class: "chosen" }, candidateName(candidates[chosen], side, frame)), verdict && `, ${verdict}`, "."),
    side.from_version_1 && muted(
      "A version 1 trace lacks the cases' shares and any bonus. Its cases are those of one move, even where the unit attacked, ",
      "and its maps are the paper's squares, which the learner may not have read."),
    readings.length > 0 && [heading(side.from_version_1 ? "The maps that were recorded" : "The maps that it read"), readingFigures(view)],
    element("h3", {}, "What it compared ", span("muted", "(choose one to see its cases)")),
    candidateList(view, shown),
    heading(`The cases behind ${candidateName(candidates[shown], side, frame)}`),
    casesTable(side, candidates[shown]),
    heading("How to read this"),
    muted(
      "A value is the reward that the learner expects, and only the differences between values matter. ",
      "A facet is a few attributes by which situations are compared. Under each facet, the case that is most like the unit's ",
      "situation adds its share to the value. Distances are in pixels, 32 to a tile, and times are in frames.",
      terms[0]?.base && ` The case base: ${terms[0].base}.`),
    attributes.map((name) => muted(element("b", {}, name), `: ${match.meanings.get(name)}`)),
  ];
}

function unitPanel(view) {
  const { unit, history, decision } = view;
  if (!unit) {
    const text = state.unit ? "The selected unit has not been seen by this moment." : "Click a unit, or press U for the next one on the screen.";
    return [element("h2", {}, "Unit"), muted(text, " A unit that is in a fight shows what it chose, and the cases behind that.")];
  }
  const squad = view.squads.find(({ side, ids }) => side === unit.side && ids.includes(unit.id));
  const absence = !unit.own ? "What this unit decided is not known to this side."
    : history.rows.length ? `Its first recorded decision is at ${clock(history.frames[0])}.`
    : "None of its decisions is recorded. Cases steer a unit only in a fight.";
  return [
    element("div", { class: "line" },
      !match.types.is_building[unit.type] && symbolElement(unit.type, unit.colour),
      coloured("h2", unit.colour, `${match.types.name[unit.type]} ${unit.id}`),
      span("grow muted clipped", squad?.name),
      history.rows.length > 0 && [
        button("‹", "Its decision before (Shift+N)", () => stepDecision(-1)),
        button("›", "Its next decision (N)", () => stepDecision(1)),
      ]),
    paragraph(unitState(unit)),
    decision ? decisionSections(view) : muted(absence),
  ];
}
