// The address is the view: #frame=2400&unit=31&fog=0&x=900&y=600&zoom=1.5&tab=unit

const DEFAULTS = {
  frame: 0, speed: 1, fog: null, tab: "report", camera: null, follow: false,
  unit: null, candidate: null, reading: null, order: null, fight: null, workers: true, dropped: true,
};
const SWITCHES = ["follow", "workers", "dropped"];
const ADDRESS_PERIOD_MS = 400; // browsers refuse more frequent changes

/** A scenario opens close to its first unit. */
function opening() {
  const [{ review, firstRow }] = sides;
  const first = !review.unspent && firstRow[0] >= 0 && sides[0].unitOf(firstRow[0]);
  return first ? { unit: first.id, x: first.x, y: first.y, follow: 1 } : "";
}

/** The state that an address gives. What it lacks, or garbles, is as by default. */
function readAddress() {
  const link = new URLSearchParams(location.hash.slice(1) || opening());
  const number = (key) => (Number.isFinite(parseFloat(link.get(key))) ? parseFloat(link.get(key)) : null);
  const owned = (key, sideKey) => (number(key) === null ? null : { side: number(sideKey) ?? 0, id: number(key) });
  const [unit, order] = [owned("unit", "side"), owned("order", "builder")];
  const implied = unit ? "unit" : order ? "builds" : DEFAULTS.tab;
  return {
    ...DEFAULTS, unit, order,
    ...Object.fromEntries(["candidate", "reading", "fight"].map((key) => [key, number(key)])),
    ...Object.fromEntries(SWITCHES.filter((key) => link.has(key)).map((key) => [key, link.get(key) === "1"])),
    frame: number("frame") ?? 0,
    speed: SPEEDS.includes(number("speed")) ? number("speed") : DEFAULTS.speed,
    fog: sides[number("fog")] ? number("fog") : null,
    tab: Object.hasOwn(PANELS, link.get("tab")) ? link.get("tab") : implied,
    camera: number("x") === null || number("y") === null ? null : { x: number("x"), y: number("y"), zoom: number("zoom") ?? CLOSE_ZOOM },
  };
}

function addressOf({ frame, camera, unit, order, tab, ...rest }) {
  const fields = { frame: Math.floor(frame), tab };
  if (unit) Object.assign(fields, { unit: unit.id, side: unit.side });
  if (order) Object.assign(fields, { order: order.id, builder: order.side });
  if (camera) Object.assign(fields, { x: Math.round(camera.x), y: Math.round(camera.y), zoom: figure(camera.zoom) });
  for (const [key, value] of Object.entries(rest)) if (key in DEFAULTS && value !== DEFAULTS[key]) fields[key] = Number(value);
  return `#${new URLSearchParams(fields)}`;
}

const address = { written: null, writtenMs: -Infinity };

/** Not while the user has typed a new address that is still to be followed. */
function writeAddress() {
  const wanted = addressOf(state);
  if (wanted === location.hash || location.hash !== address.written || performance.now() - address.writtenMs < ADDRESS_PERIOD_MS) return;
  history.replaceState(null, "", wanted);
  Object.assign(address, { written: wanted, writtenMs: performance.now() });
}

function followAddress() {
  address.written = location.hash;
  update(readAddress());
  if (match.is_over) seek(state.frame);
  if (state.camera) camera.moveTo(state.camera);
}
