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
}

function candidateList({ unit, decision }, shown) {
  const { candidates, chosen, frame } = decision;
  const places = range(0, candidates.length).sort((a, b) => candidates[b].value - candidates[a].value || (b === chosen) - (a === chosen));
  const shares = ranks(candidates.map(({ value }) => value));
  const rows = places.map((place) => {
    const { value } = candidates[place];
    const row = listRow(`line ${place === chosen ? "chosen" : ""}`, place === shown, () => update({ candidate: place }),
      span("grow clipped", candidateName(candidates[place], unit.side, frame)),
      Number.isFinite(value) ? span("value", fixed(value)) : span("muted", "not open"));
    return withBar(row, shares[place]);
  });
  return list("candidates", rows);
}

function casesTable(side, candidate) {
  const terms = side.termsOf(candidate).sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  if (!terms.length) return muted(Number.isFinite(candidate.value) ? "No cases are recorded for it." : "It was not open to the unit, so it was not compared.");
  const most = Math.abs(terms[0].share);
  const rows = terms.map(({ number, contents, facet, share, similarity }) => {
    const parts = contents.split("; ").map((part, place) => {
      const [name, level] = part.split(/: (.*)/);
      return [place > 0 && " · ", level === undefined ? name : [span("muted", name), " ", level]];
    });
    const what = number < 0 ? [element("b", {}, "Bonus"), ": ", contents] : [parts, " ", span("muted", `(case ${number})`)];
    const row = tableRow("td", [what, number < 0 ? "" : `${Math.round(100 * similarity)}%`, fixed(share)], "term");
    row.title = number < 0 ? "" : `Facet: ${facet}`;
    withBar(row.lastChild, Math.abs(share) / most || 0);
    return row;
  });
  const sum = terms.reduce((total, { share }) => total + share, 0);
  return element("table", { class: "cases" }, tableRow("th", ["Case: its facet, and its own level of each attribute", "Alike", "Share"]),
    rows, Number.isFinite(sum) && tableRow("td", ["The sum, which is its value", "", fixed(sum)], "sum"));
}

function readingFigures({ unit, decision: { readings } }) {
  const figures = readings.map((reading, place) => {
    const reach = Math.max(48, ...reading.spots.flatMap(({ dx, dy }) => [Math.abs(dx), Math.abs(dy)]));
    const paint = (pen, width) => {
      const centre = { x: width / 2, y: width / 2 };
      drawReading(pen, reading, centre, (width / 2 - 8) / reach, reading.spots.length > 50 ? 4 : 5.5);
      drawSymbol(pen, unit.type, unit.colour, centre, 4);
    };
    const scale = reading.peak > 0 ? `Full red is ${figure(reading.peak)}.` : "All 0.";
    const isShown = place === (readings[state.reading] ? state.reading : 0);
    return toggle([element("canvas", { paint }), span("muted", `${reading.name}. ${scale}`)], "Draw it on the map", isShown, () => update({ reading: place }));
  });
  return element("div", { class: "maps" }, figures);
}

function decisionSections(view) {
  const { unit: { side }, decision } = view;
  const { candidates, chosen, frame, exploring, readings } = decision;
  const shown = candidates[state.candidate] ? state.candidate : chosen;
  const [first] = side.termsOf(candidates[shown]);
  const verdict = exploring ? "by lot, as it was exploring" : side.from_version_1 ? "" : "which had the highest value";
  return [
    paragraph(`At ${clock(frame)} (frame ${frame}) it chose `, element("b", { class: "chosen" }, candidateName(candidates[chosen], side, frame)), verdict && `, ${verdict}`, "."),
    side.from_version_1 && muted(
      "A version 1 trace lacks the cases' shares and any bonus. Its cases are those of one move, even where the unit attacked, ",
      "and its maps are the paper's squares, which the learner may not have read."),
    heading("What it compared"),
    muted("A value is the reward that the learner expects. Only the differences matter."),
    candidateList(view, shown),
    readings.length > 0 && [heading("The maps that it read"), muted("Each dot is a spot around the unit, with north up."), readingFigures(view)],
    heading(`The cases behind ${candidateName(candidates[shown], side, frame)}`),
    muted(
      "A facet is a few attributes by which situations are compared. Under each facet the most alike case",
      first?.base && ` of the ${first.base}`, " adds its share. Angles are from the move."),
    casesTable(side, candidates[shown]),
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
      symbolElement(unit.type, unit.colour), coloured("h2", unit.colour, `${match.types.name[unit.type]} ${unit.id}`),
      span("grow muted clipped", squad?.name),
      history.rows.length > 0 && [
        button("‹", "Its decision before (Shift+N)", () => stepDecision(-1)),
        button("›", "Its next decision (N)", () => stepDecision(1)),
      ]),
    paragraph(unitState(unit)),
    decision ? decisionSections(view) : muted(absence),
  ];
}
