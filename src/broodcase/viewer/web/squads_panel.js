// Each squad's job, forecast, and reason to attack or retreat.

function forecastOf({ odds }) {
  if (Number.isNaN(odds)) return null;
  if (odds === Infinity) return "Forecast: the enemies near cannot hurt it.";
  if (odds === 0) return "Forecast: it cannot hurt the enemies near.";
  return `Forecast: it should ${odds > 1 ? "win" : "lose"} here, at odds of ${figure(odds)}.`;
}

function squadCard(squad, view) {
  const members = squad.ids.map((id) => squad.side.lastSeen(id, view.frame)).filter(Boolean);
  const counts = new Map();
  for (const { type } of members) counts.set(match.types.name[type], (counts.get(match.types.name[type]) ?? 0) + 1);
  const isCurrent = view.unit?.side === squad.side && squad.ids.includes(view.unit.id);
  const choose = () => {
    if (!members.length) return;
    const middle = middleOf(members);
    const gap = (unit) => Math.hypot(unit.x - middle.x, unit.y - middle.y);
    const [central] = members.toSorted((a, b) => gap(a) - gap(b));
    select(central);
    camera.closeIn(central);
  };
  const bars = ranks(squad.values.map(({ value }) => value)).map((rank, place) => {
    const { stance, value } = squad.values[place];
    return withBar(span(`line ${rank === 1 ? "chosen" : ""}`, span("grow", stance), fixed(value)), rank);
  });
  return listRow("card squad", isCurrent, choose,
    span("line",
      coloured("b", squad.side.colour, squad.name), span("grow muted", `${squad.job} job, ${squad.activity}`),
      coloured("b", STANCE_COLOURS.get(squad.stance) ?? "inherit", squad.stance)),
    span("detail muted", [...counts].map(([name, count]) => `${count} ${name}`).join(", ")),
    span("detail", squad.reason), span("detail", forecastOf(squad)), bars);
}

function squadsPanel(view) {
  const rows = view.known.map((side) => {
    const squads = view.squads.filter((squad) => squad.side === side);
    return [
      coloured("h3", side.colour, side.name),
      side.notesAt(view.frame).map(({ topic, text }) => paragraph(element("b", {}, topic), ". ", text)),
      squads.length ? squads.map((squad) => squadCard(squad, view)) : muted(side.from_version_1 ? "A version 1 trace holds no squads." : "No squad at this moment."),
    ];
  });
  return [
    element("h2", {}, "Squads"),
    list("", rows),
    heading("How to read this"),
    muted(
      "A squad is a group of units with one job. Its stance is to engage, hold or retreat, and on the map a dashed line leads to its goal. ",
      "Odds are its strength over the enemy's, so 1 is an even fight. The bars are what the tactical cases, learned from earlier fights, ",
      "expect of each stance. The stance that it already had gets a little more, so that it does not dither."),
  ];
}
