// The page's state, and the loop that redraws it. All changes go through `update`.

const PANEL_PERIOD_MS = 120; // during play, the text is redrawn no more often
const POLL_MS = 1000; // how often a live page asks for more of the match

const state = { ...DEFAULTS, playing: false, help: false, status: "" };
const drawn = { isStale: true, textMs: -Infinity, tab: null, selection: null, frame: null };
let match, sides, lastFrame, camera, scene, view;

function update(changes) {
  Object.assign(state, changes);
  drawn.isStale = true;
}

function seek(frame) {
  update({ frame: clamp(frame, 0, lastFrame) });
  if (state.frame === lastFrame && match.is_over) update({ playing: false });
}

function setPlaying(playing) {
  if (playing && match.is_over && state.frame === lastFrame) seek(0);
  update({ playing, candidate: null });
}

function select(unit) {
  update({ unit: { side: unit.side.index, id: unit.id }, candidate: null });
}

function draw(withText = true) {
  view = new View(sides, state);
  if (view.unit && state.follow) camera.moveTo(view.unit);
  scene.draw(view);
  scene.drawMinimap(byId("minimap"), view);
  drawTimeline(byId("timeline"), view);
  if (withText) drawText();
  drawn.isStale = !withText;
}

function drawText() {
  const panel = byId("panel");
  if (state.tab !== drawn.tab) panel.replaceChildren();
  panel.dataset.tab = state.tab;
  fill(panel, PANELS[state.tab](view));
  fill(byId("players"), view.players.map((player) => playerBlock(player, view)));
  fill(byId("legend"), legend(view));
  fill(byId("tabs"), tabs());
  fill(byId("map-controls"), mapControls());
  fill(byId("transport"), transport(view));
  byId("help").hidden = !state.help;
  const selection = JSON.stringify([state.tab, state.order, state.fight, state.fog, state.workers, state.dropped]);
  if (state.frame !== drawn.frame || selection !== drawn.selection) scrollOrders();
  if (selection !== drawn.selection && state.tab !== "unit") panel.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  Object.assign(drawn, { selection, tab: state.tab, frame: state.frame, textMs: performance.now() });
}

function animate(before) {
  requestAnimationFrame((now) => {
    const seconds = clamp((now - before) / 1000, 0, 0.25);
    if (state.playing) seek(state.frame + seconds * framesPerSecond() * state.speed);
    if (drawn.isStale) draw(!state.playing || now - drawn.textMs > PANEL_PERIOD_MS);
    writeAddress();
    animate(now);
  });
}

/** Take in what viewer/page.py packed: all of a match, or all of it so far. */
async function load(packed) {
  match = await unpack(packed);
  [match.itemNames, match.meanings] = [new Map(match.items), new Map(match.meanings)];
  match.workerNames = new Set(match.types.name.filter((_, type) => match.types.is_worker[type]));
  sides = match.sides.map((trace, index) => new Side(trace, match.reasons[index], index));
  lastFrame = Math.max(1, ...sides.map((side) => side.frames.at(-1)));
  twins.clear();
  update({ status: match.is_over ? "" : `Live: the match has reached ${clock(lastFrame)}` });
}

/** The match so far, from the server of `play --watch`; null while it has nothing new. */
async function fetchMatch() {
  const response = await fetch(`match?after=${match?.edition ?? 0}`);
  return response.status === 200 ? response.json() : null;
}

async function keepUp() {
  try {
    while (!match.is_over) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const news = await fetchMatch();
      if (news) await load(news);
    }
  } catch {
    match.is_over = true;
    update({ status: "The match was stopped here." });
  }
}

let packed = JSON.parse(byId("match").textContent);
const isLive = packed === null;
while (!packed) packed = await fetchMatch();
await load(packed);
document.title = `${match.title} · broodcase`;
byId("title").textContent = byId("title").title = match.title;
camera = new Camera(byId("scene"));
scene = new Scene(byId("scene"), camera);
fill(byId("help"), help());
listen();
followAddress();
if (isLive) update({ playing: true });
draw();
animate(performance.now());
document.body.dataset.readyMs = Math.round(performance.now());
keepUp();
