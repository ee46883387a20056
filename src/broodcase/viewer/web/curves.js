// What is drawn against time: the timeline with its fights, and the panel of curves.

const FIGHT_LANE = 24; // pixels at the top of the timeline
const AXIS_LANE = 13; // and at the bottom
const CURVE_NOTES = {
  "Army worth": "minerals plus gas",
  "Army health": "with shields",
};

const peakOf = (players, name) => Math.max(0, ...players.flatMap(({ curves }) => (curves[name] ?? []).reduce((a, b) => Math.max(a, b), 0)));
const valueAt = ({ frames, curves }, name, frame) => curves[name]?.[Math.max(0, lastAtMost(frames, frame))];

/** Each player's curve of this name, between two heights. One that is known only through the fog is dashed. */
function drawCurves(pen, players, name, width, top, bottom) {
  const peak = peakOf(players, name) || 1;
  for (const { frames, curves, colour, record } of players.filter((player) => name in player.curves)) {
    const step = Math.ceil(frames.length / width);
    const points = range(0, frames.length)
      .filter((sample) => sample % step === 0 || sample === frames.length - 1)
      .map((sample) => ({ x: (frames[sample] * width) / lastFrame, y: bottom - ((bottom - top) * curves[name][sample]) / peak }));
    pen.setLineDash(record ? [] : [3, 2]);
    strokeLine(pen, colour, ...points);
    pen.lineTo(points.at(-1).x, bottom);
    pen.lineTo(points[0].x, bottom);
    pen.fillStyle = `${colour}20`;
    pen.fill();
  }
  pen.setLineDash([]);
}

function drawNow(pen, frame, width, height) {
  pen.fillStyle = "#fff";
  pen.fillRect(Math.min((frame * width) / lastFrame, width - 1.5), 0, 1.5, height);
}

/** Where each fight's mark is on the timeline. It is the larger the more was lost. */
function fightMarks({ narrator }, width) {
  const cost = (fight) => fight.own.lost_worth + fight.enemy.lost_worth;
  const most = Math.max(...narrator.fights.map(cost));
  return narrator.fights.map((fight, number) => ({
    fight, number,
    x: clamp((fight.start * width) / lastFrame, 10, width - 10),
    y: cost(fight) > most / 4 ? 10 : FIGHT_LANE - 2, // the small ones lie below
    radius: 2.5 + 6.5 * Math.sqrt(cost(fight) / most),
  })).sort((a, b) => b.radius - a.radius);
}

function fightMarkAt(view, canvas, { x, y }) {
  const gap = (mark) => Math.hypot(mark.x - x, mark.y - y);
  return fightMarks(view, canvas.clientWidth).filter((mark) => gap(mark) < mark.radius + 4).sort((a, b) => gap(a) - gap(b))[0];
}

function drawTimeline(canvas, view) {
  const [pen, { clientWidth: width, clientHeight: height }, { narrator }] = [blank(canvas), canvas, view];
  const [across, floor] = [width / lastFrame, height - AXIS_LANE];
  const seconds = [1, 5, 15, 60, 300, 900].find((each) => each * framesPerSecond() * across > 44) ?? 3600;
  Object.assign(pen, { font: "10px system-ui, sans-serif", textBaseline: "bottom" });
  for (let frame = 0; frame < lastFrame; frame += seconds * framesPerSecond()) {
    strokeLine(pen, "#2c333d", { x: frame * across, y: FIGHT_LANE }, { x: frame * across, y: height });
    pen.fillStyle = "#98a2af";
    pen.fillText(clock(frame + 0.01), frame * across + 3, height);
  }
  pen.fillText("Dots: fights, in the colour of the side that lost less", 3, FIGHT_LANE + 11);
  const curve = narrator.review.unspent ? "Army worth" : "Army health";
  pen.fillText(`Curves: ${curve.toLowerCase()}. Yellow: supply blocks`, 3, FIGHT_LANE + 23);
  drawCurves(pen, view.players, curve, width, FIGHT_LANE + 2, floor);
  pen.fillStyle = CHOSEN_COLOUR;
  for (const { start, end } of narrator.review.supply_blocks) pen.fillRect(start * across, floor - 1, (end - start) * across, 3);
  for (const mark of fightMarks(view, width)) {
    const { fight } = mark;
    const colour = fightColour(fight, narrator);
    pen.fillStyle = `${colour}${fight === view.fight ? "40" : "14"}`;
    pen.fillRect(fight.start * across, mark.y, (fight.end - fight.start) * across, floor - mark.y);
    circlePath(pen, mark, mark.radius);
    Object.assign(pen, { fillStyle: colour, lineWidth: 2, strokeStyle: isTurningPoint(fight, narrator) ? CHOSEN_COLOUR : fight === view.fight ? "#fff" : "#171b21" });
    pen.fill();
    pen.stroke();
  }
  drawNow(pen, view.frame, width, height);
  Object.assign(canvas, { ariaValueMax: lastFrame, ariaValueNow: Math.floor(view.frame), ariaValueText: clock(view.frame) });
}

function curvesPanel(view) {
  const { players, frame } = view;
  const curves = Object.keys(view.narrator.curves).filter((name) => peakOf(players, name) > 0).map((name) => {
    const values = players.map((player) => {
      const value = valueAt(player, name, frame);
      return element("span", { style: `color: ${player.colour}; width: 4.6em; text-align: right` }, value === undefined ? "unknown" : whole(value));
    });
    const paint = (pen, width, height) => {
      drawCurves(pen, players, name, width, 1, height - 1);
      drawNow(pen, frame, width, height);
    };
    const onclick = ({ offsetX, target }) => seek((offsetX / target.clientWidth) * lastFrame);
    const note = [CURVE_NOTES[name], `peak ${whole(peakOf(players, name))}`].filter(Boolean).join(", ");
    return element("figure", { class: "curve" },
      element("div", { class: "line" }, element("b", {}, name), span("grow muted clipped", note), values),
      element("canvas", { paint, onclick }));
  });
  return [curves, view.viewer && muted("A dashed curve counts the enemies that this side had seen and not seen die, each as it was last seen.")];
}
