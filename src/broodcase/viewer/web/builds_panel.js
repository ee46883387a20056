// Both build orders, and the reasons for the selected entry.

const itemName = (name) => match.itemNames.get(name) ?? name;
const isWorker = (name) => match.workerNames.has(itemName(name));

function isDropped({ fate }) {
  return fate === match.fates.DISCARDED || (match.is_over && [match.fates.ORDERED, match.fates.QUEUED].includes(fate));
}

/** What became of a build decision. */
function fateOf({ fate, why, ordered_frame: ordered, settled_frame: settled }) {
  const { QUEUED, DISCARDED, ORDERED, BEGUN } = match.fates;
  if (fate === BEGUN) return `Ordered at ${clock(ordered)}, and begun by ${clock(settled)}.`;
  if (fate === DISCARDED) return `Thrown away at ${clock(settled)} without being ordered: ${why || "no reason was given"}.`;
  if (fate === QUEUED) return `Still in the queue${match.is_over ? " when the match ended" : ""}.`;
  if (fate !== ORDERED) return "This trace does not say whether it was ordered.";
  const causes = ": the game dropped the order, its builder did not get there, or the match ended first";
  return `Ordered at ${clock(ordered)}, but not seen to begin${match.is_over ? causes : " yet"}.`;
}

function recalledTable(side, build) {
  const cases = side.recalled(build);
  if (!cases.length) return null;
  const rows = cases.map((each, place) => {
    const origin = `case ${each.case}${each.line && ` of ${each.line}`}`;
    const differences = each.generalized === cases[place - 1]?.generalized ? "the same" : each.generalized;
    const what = [itemName(each.action), " ", span("muted", origin, each.generalized && `; differs in ${differences}`)];
    return tableRow("td", [what, figure(each.distance), figure(each.weight)], each.action === build.item && each.weight > 0 ? "chosen" : "");
  });
  return [
    element("table", { class: "cases" }, tableRow("th", ["The nearest cases, and what each made", "Distance", "Weight"]), rows),
    muted(
      "A case is a moment of an earlier game. Its distance is what it would cost, in minerals and gas, to turn its situation ",
      "into this one where they differ, plus any handicap of its game. Cases are drawn in proportion to their weights."),
  ];
}

function buildReasons(side, build) {
  if (!build) return muted("Choose an entry to see why it was chosen, and what became of it.");
  return [
    element("div", { class: "line" }, coloured("h2", side.colour, itemName(build.item)), span("tag", build.source), span("muted", `chosen at ${clock(build.frame)}`)),
    paragraph(build.reason, " ", span(isDropped(build) ? "chosen" : "", fateOf(build))),
    recalledTable(side, build),
  ];
}

function orderRow(when, supply, name, tag, className, isCurrent, onclick) {
  return listRow(`line ${className} ${when > state.frame ? "future" : "past"}`, isCurrent, onclick,
    span("when muted", clock(when)), supply !== null && span("muted", String(supply)), span("grow clipped", name), span("muted", tag));
}

function orderRows(side, selected) {
  const isShown = (build) => (state.workers || !isWorker(build.item)) && (state.dropped || !isDropped(build));
  return side.orders.filter((build) => build === selected || isShown(build)).map((build) => {
    const choose = () => {
      update({ order: { side: side.index, id: build.row } });
      seek(build.when);
    };
    const supply = Math.ceil(side.samples.supply_used[side.sampleAt(build.when)] / 2);
    return orderRow(build.when, supply, itemName(build.item), build.source, isDropped(build) ? "dropped" : "", build === selected, choose);
  });
}

/** For a player behind the fog, or one that recorded no decisions: what was seen of it. */
function seenRows(viewer, owner, { frame, unit: selected }) {
  return viewer.firstSightings(owner).map((unit) => {
    const when = viewer.frames[unit.sample];
    const choose = () => {
      update({ unit: { side: viewer.index, id: unit.id }, order: null });
      seek(when);
      camera.closeIn(unit);
    };
    const isCurrent = !state.order && selected?.id === unit.id && frame === when;
    return orderRow(when, null, match.types.name[unit.type], "seen", "", isCurrent, choose);
  });
}

function buildsPanel(view) {
  const side = view.known.find(({ index }) => index === state.order?.side);
  const selected = side?.orders.find(({ row }) => row === state.order.id);
  const dropped = view.known.flatMap(({ orders }) => orders).filter(isDropped).length;
  const columns = view.players.map(({ name, colour, record }) => [
    element("div", { class: "clipped" }, coloured("b", colour, name), span("muted", record ? "" : " as scouted")),
    list("", !record ? seenRows(view.viewer, view.viewer.enemy, view) : record.orders.length ? orderRows(record, selected) : seenRows(record, record.player, view)),
  ]);
  return [
    element("div", { id: "build" }, buildReasons(side, selected)),
    element("div", { class: "line" },
      span("grow muted", "Time, supply, item and source"),
      toggle("Workers", "List workers too", state.workers, () => update({ workers: !state.workers })),
      toggle(`Never made (${dropped})`, "List, struck through, what was thrown away or never began", state.dropped, () => update({ dropped: !state.dropped }))),
    element("div", { id: "orders", class: "halves" }, columns),
  ];
}

/** Keep the present moment in sight in each list that has no selected entry. */
function scrollOrders() {
  for (const orders of document.querySelectorAll("#orders .list")) {
    const latest = [...orders.querySelectorAll(".past")].at(-1);
    if (state.playing || !orders.querySelector("[aria-current=true]")) orders.scrollTop = (latest?.offsetTop ?? 0) - orders.clientHeight / 2;
  }
}
