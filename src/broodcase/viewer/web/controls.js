// The keys and the pointer. No control takes the keys for itself, so they work wherever the focus is.

const ZOOM_STEP = 1.4;
const PAN_STEP = 120; // screen pixels
const LEAP_SECONDS = 10;

const way = ({ shiftKey }) => (shiftKey ? -1 : 1);
const cycled = (values, present, step) => values.at(values.includes(present) ? (values.indexOf(present) + step) % values.length : Math.min(step, 0));

/** Each entry's `act` is given the event, and the place of its key among `keys`. */
const KEYS = [
  { keys: [" "], shown: "Space", does: "Play or pause", act: () => setPlaying(!state.playing) },
  { keys: ["arrowleft", "arrowright"], shown: "← →", does: `Step; with Shift, ${LEAP_SECONDS} seconds`, act: ({ shiftKey }, key) => step(2 * key - 1, shiftKey) },
  { keys: ["home", "end"], shown: "Home End", does: "The start or the end", act: (_, key) => seek(key * lastFrame) },
  { keys: ["[", "]"], shown: "[ ]", does: "Slower or faster", act: (_, key) => update({ speed: SPEEDS[SPEEDS.indexOf(state.speed) + 2 * key - 1] ?? state.speed }) },
  { keys: ["w", "a", "s", "d"], shown: "W A S D", does: "Pan", act: (_, key) => camera.panBy([0, -1, 0, 1][key] * PAN_STEP, [-1, 0, 1, 0][key] * PAN_STEP) },
  { keys: ["-", "+", "="], shown: "- +", does: "Zoom", act: (_, key) => camera.zoomBy(key ? ZOOM_STEP : 1 / ZOOM_STEP) },
  { keys: ["0"], shown: "0", does: "Fit the whole map", act: () => fitMap() },
  { keys: ["f"], shown: "F", does: "The next fight", act: (event) => stepFight(way(event)) },
  { keys: ["u"], shown: "U", does: "The next unit on the screen", act: (event) => stepUnit(way(event)) },
  { keys: ["c"], shown: "C", does: "The unit nearest the middle", act: () => showUnit(nearestToMiddle(view.units)[0]) },
  { keys: ["n"], shown: "N", does: "The unit's next decision", act: (event) => stepDecision(way(event)) },
  { keys: ["l"], shown: "L", does: "Follow the unit", act: () => update({ follow: !state.follow }) },
  { keys: ["v"], shown: "V", does: "The next side's fog", act: (event) => update({ fog: cycled([null, ...sides.keys()], state.fog, way(event)), fight: null }) },
  { keys: [..."123456"], shown: "1 … 6", does: "A panel", act: (_, key) => update({ tab: Object.keys(PANELS)[key] }) },
  { keys: ["arrowup", "arrowdown"], shown: "↑ ↓", does: "The panel's entry before or after", act: (_, key) => stepRow(2 * key - 1) },
  { keys: ["pageup", "pagedown"], shown: "PgUp PgDn", does: "Scroll the panel", act: (_, key) => (byId("build") ?? byId("panel")).scrollBy(0, (2 * key - 1) * 200) },
  { keys: [], shown: "Tab Enter", does: "Go to a button or list, and press it" },
  { keys: ["escape"], shown: "Esc", does: "Close this, or select nothing", act: () => update(state.help ? { help: false } : { unit: null, order: null, fight: null, follow: false }) },
  { keys: ["?"], shown: "?", does: "This help", act: () => update({ help: !state.help }) },
];

function onKey(event) {
  const key = event.key.toLowerCase();
  const entry = KEYS.find(({ keys }) => keys.includes(key));
  if (!entry || event.metaKey || event.ctrlKey !== event.altKey) return; // both together are AltGr
  event.preventDefault();
  if (event.type === "keyup") return; // where a button would take the space bar for a press
  entry.act(event, entry.keys.indexOf(key));
  draw();
}

function step(direction, isLeap) {
  const { narrator } = view;
  if (isLeap) seek(state.frame + direction * Math.round(LEAP_SECONDS * framesPerSecond()));
  else if (direction > 0) seek(narrator.frames[lastAtMost(narrator.frames, state.frame) + 1] ?? lastFrame);
  else seek(narrator.frames[narrator.sampleAt(Math.ceil(state.frame) - 1)]);
}

function stepFight(direction) {
  const { fight, narrator: { fights } } = view;
  const byTime = direction > 0 ? fights.findIndex(({ start }) => start > state.frame) : fights.findLastIndex(({ start }) => start < state.frame);
  update({ tab: "fights" });
  goToFight(fight?.start === state.frame ? state.fight + direction : byTime);
}

function nearestToMiddle(units) {
  const { x, y } = camera.now;
  return units.toSorted((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
}

/** Through the units on the screen: armies first, then workers, then buildings. */
function stepUnit(direction) {
  const { is_building: isBuilding, is_worker: isWorker } = match.types;
  const rank = ({ type, own }) => 4 * isBuilding[type] + 2 * isWorker[type] + !own;
  const units = view.units.filter((unit) => camera.shows(unit)).sort((a, b) => rank(a) - rank(b));
  showUnit(cycled(units, units.find(({ side, id }) => side === view.unit?.side && id === view.unit.id), direction));
}

function showUnit(unit) {
  if (!unit) return;
  select(unit);
  update({ tab: "unit" });
}

/** In the list that has the focus, or else the selected entry, or else the first list. */
function stepRow(direction) {
  const panel = byId("panel");
  const focused = document.activeElement.closest(".list");
  const entries = focused ?? panel.querySelector("[aria-current=true]")?.closest(".list") ?? panel.querySelector(".list");
  const rows = [...(entries?.querySelectorAll(".row") ?? [])];
  const current = rows.findIndex((row) => row.ariaCurrent === "true");
  const row = rows[current < 0 ? Math.max(rows.findIndex((each) => each.matches(".future")), 0) : current + direction];
  row?.click();
  if (focused) row?.focus();
}

function fitMap() {
  update({ camera: null, follow: false });
}

const pointOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** Call `act` with the pointer's place when it is pressed on a canvas, and as it is dragged from there. */
function onDrag(canvas, act) {
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    act(pointOf(event), true);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && act(pointOf(event), false);
}

function listen() {
  const [map, timeline] = [byId("scene"), byId("timeline")];
  let [last, isDrag] = [null, false];
  onDrag(map, (point, isPress) => {
    if (isPress) [last, isDrag] = [point, false];
    if (!(isDrag ||= Math.hypot(point.x - last.x, point.y - last.y) > 4)) return;
    camera.panBy(last.x - point.x, last.y - point.y);
    last = point;
  });
  map.onclick = (event) => {
    if (isDrag) return;
    update({ unit: null });
    showUnit(scene.pick(view.units, pointOf(event)));
  };
  map.onwheel = (event) => {
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / 500), pointOf(event));
  };
  onDrag(byId("minimap"), ({ x, y }) => {
    update({ follow: false });
    camera.moveTo({ x: x / scene.minimapScale, y: y / scene.minimapScale });
  });
  let mark = null;
  onDrag(timeline, (point, isPress) => {
    if (isPress) mark = fightMarkAt(view, timeline, point);
    if (!mark) return seek(Math.round((point.x / timeline.clientWidth) * lastFrame));
    update({ tab: "fights" });
    goToFight(mark.number);
  });
  window.onkeydown = window.onkeyup = onKey;
  window.onhashchange = followAddress;
  new ResizeObserver(() => update({})).observe(map);
}
