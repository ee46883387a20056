// The review of the match, and its fights. replays/review_text.py words the review.

const WORTH_NOTE = "Worth is minerals plus gas. A side brought the fighters that were seen near a death.";

const isSameFight = (one, other) => ["start", "x", "y"].every((key) => one[key] === other?.[key]);
const isTurningPoint = (fight, { review }) => isSameFight(fight, review.deciding_fights[review.turning_point]);

function fightColour({ own, enemy }, side) {
  return own.lost_worth < enemy.lost_worth ? side.colour : own.lost_worth > enemy.lost_worth ? side.enemyColour : "#98a2af";
}

function goToFight(number) {
  const fight = view.narrator.fights[number];
  if (!fight) return;
  update({ fight: number, follow: false });
  seek(fight.start);
  camera.closeIn(fight);
}

function fightCard(fight, view) {
  const { narrator } = view;
  const number = narrator.fights.findIndex((each) => isSameFight(each, fight));
  const forces = [[fight.own, narrator.colour], [fight.enemy, narrator.enemyColour]];
  const line = (title, key) => [
    span("muted", title),
    forces.map(([force, colour]) => {
      const units = Object.entries(force[key]).map(([name, count]) => `${count} ${name}`.replaceAll(" ", "\u00a0")).join(", ");
      return element("span", {}, coloured("b", colour, whole(force[`${key}_worth`])), units && `: ${units}`);
    }),
  ];
  return listRow("card fight", number === state.fight, () => goToFight(number),
    span("line",
      coloured("b", fightColour(fight, narrator), `${clock(fight.start)} to ${clock(fight.end)}`),
      span("grow", fight.place),
      isTurningPoint(fight, narrator) && span("tag chosen", "turning point")),
    span("forces", line("Brought", "brought"), line("Lost", "lost")));
}

function reportPanel(view) {
  const { narrator } = view;
  const rows = narrator.findings.map(({ topic, text, frame, fight }, place, all) => {
    const title = topic !== all[place - 1]?.topic && heading(topic);
    const lines = text.split("\n").map((line) => span("detail", line));
    if (fight) return [title, fightCard(fight, view)];
    if (frame === null) return [title, paragraph(lines)];
    const goThere = () => {
      update({ fight: null });
      seek(frame);
    };
    return [title, listRow("card", state.fight === null && state.frame === frame, goThere, lines)];
  });
  return [
    element("h2", {}, narrator.question),
    muted("The match as ", coloured("b", narrator.colour, narrator.name), " saw it. Choose a box to go to that moment."),
    list("", rows),
    narrator.review.unspent && heading("How to read this"),
    narrator.review.unspent && muted(
      `${WORTH_NOTE} The turning point is the first large swing that was never made good. `,
      `Supply, production and money count up to ${clock(narrator.review.macro_frames)}, the last time that it had half of its peak supply.`),
    narrator.from_version_1 && muted("This trace is of version 1, so deaths are inferred from units that vanished."),
  ];
}

function fightsPanel(view) {
  const { narrator } = view;
  return [
    element("h2", {}, "Fights"),
    muted("As ", coloured("b", narrator.colour, narrator.name), ` saw them. ${WORTH_NOTE}`),
    narrator.fights.length ? list("", narrator.fights.map((fight) => fightCard(fight, view))) : paragraph("Nobody has died."),
  ];
}
