// The controls, and the loop that redraws the page. A link may end in #frame=2400&unit=31&fog=0.

const byId = (id) => document.getElementById(id);
const match = await unpack(JSON.parse(byId("match").textContent));
const sides = match.sides.map((trace, index) => new Side(trace, index));
const lastFrame = Math.max(1, ...sides.map((side) => side.frames.at(-1)));
const link = new URLSearchParams(location.hash.slice(1));
const state = { frame: 0, playing: false, stale: true, units: [], selected: null };
if (link.has("unit")) state.selected = { side: sides[0], id: Number(link.get("unit")) };

function seek(frame) {
  Object.assign(state, { frame: Math.min(lastFrame, Math.max(0, frame)), stale: true });
  if (state.frame === lastFrame) setPlaying(false);
}

function setPlaying(playing) {
  state.playing = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (playing && state.frame === lastFrame) seek(0);
}

function draw() {
  const { frame } = state;
  const viewer = sides[byId("fog").value];
  state.units = unitsSeen(sides, viewer, frame);
  const unit = state.units.find(({ side, id }) => side === state.selected?.side && id === state.selected.id);
  const move = unit?.own ? unit.side.moveAt(unit.id, frame) : null;
  const builder = [viewer, ...sides].find((side) => side?.buildFrames.length) ?? sides[0];
  if (unit && byId("follow").checked) scene.centre = { x: unit.x, y: unit.y };
  scene.draw(frame, state.units, viewer, unit, move);
  byId("players").replaceChildren(...playersPanel(sides, frame));
  byId("unit").replaceChildren(...unitPanel(unit, move, match.types));
  byId("build").replaceChildren(...buildPanel(builder, frame, seek));
  for (const curve of curves) curve.draw(frame);
  byId("timeline").value = frame;
  byId("clock").value = clock(frame);
  state.stale = false;
}

function animate(before) {
  requestAnimationFrame((now) => {
    const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.25);
    if (state.playing) seek(state.frame + seconds * FRAMES_PER_SECOND * byId("speed").value);
    if (state.stale) draw();
    animate(now);
  });
}

function listenToPointer(canvas) {
  let press = null;
  canvas.onpointerdown = (event) => {
    press = { position: scene.under(event), x: event.offsetX, y: event.offsetY, dragged: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!press) return;
    press.dragged ||= Math.hypot(event.offsetX - press.x, event.offsetY - press.y) > 4;
    if (press.dragged) scene.hold(press.position, event);
    state.stale = true;
  };
  canvas.onpointerup = (event) => {
    if (press && !press.dragged) state.selected = scene.pick(state.units, event);
    press = null;
    state.stale = true;
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    scene.zoomBy(Math.exp(-event.deltaY / 500), event);
    state.stale = true;
  };
}

function onKey(event) {
  if (event.target.matches("select, button, [type=checkbox]")) return;
  const { frames } = sides[0];
  if (event.key === " ") setPlaying(!state.playing);
  else if (event.key === "ArrowRight") seek(frames[sides[0].sampleAt(state.frame) + 1] ?? lastFrame);
  else if (event.key === "ArrowLeft") seek(frames[sides[0].sampleAt(Math.ceil(state.frame) - 1)]);
  else return;
  event.preventDefault();
}

document.title = `${match.title} · broodcase`;
byId("title").textContent = match.title;
byId("players").replaceChildren(...playersPanel(sides, 0));
byId("fog").append(new Option("none", ""), ...sides.map((side, index) => new Option(side.name, index)));
byId("fog").value = link.get("fog") ?? "";
byId("timeline").max = lastFrame;

const scene = new Scene(byId("scene"), match, sides);
const enemyInSight = { frames: sides[0].frames, colour: sides[0].enemyColour, curves: match.enemy_curves };
const curves = Object.keys(sides[0].curves)
  .map((name) => new Curve(name, [...sides, enemyInSight], lastFrame, seek))
  .filter((curve) => curve.peak > 0);
byId("curves").append(...curves.map((curve) => curve.figure));
if (sides.length === 1) byId("curves").append(muted("The enemy's curves count only what was in sight."));

byId("play").onclick = () => setPlaying(!state.playing);
byId("timeline").oninput = (event) => seek(Number(event.target.value));
byId("fog").onchange = byId("follow").onchange = window.onresize = () => (state.stale = true);
window.onkeydown = onKey;
listenToPointer(byId("scene"));
seek(Number(link.get("frame")) || 0);
draw();
animate(performance.now());
document.body.dataset.readyMs = Math.round(performance.now());
