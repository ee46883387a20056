// Making and updating elements. Names come from users' files and opponents, so they only ever go in as text.

const CHOSEN_COLOUR = "#ffd166";
const byId = (id) => document.getElementById(id);

/** `onclick` and `paint` are kept as functions, and all else becomes an attribute. Empty children are left out. */
function element(tag, { onclick, paint, ...attributes }, ...children) {
  const made = Object.assign(document.createElement(tag), { onclick, paint });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** Make a container hold these children. Elements stay in place, so focus, scrolling and clicks survive play. */
function fill(container, ...children) {
  patch(container, element("div", {}, children));
  for (const canvas of container.querySelectorAll("canvas")) canvas.paint(blank(canvas), canvas.clientWidth, canvas.clientHeight);
}

function patch(parent, model) {
  const [present, wanted] = [[...parent.childNodes], [...model.childNodes]];
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) old.data === node.data || (old.data = node.data);
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      Object.assign(old, { onclick: node.onclick, paint: node.paint });
      patch(old, node);
    }
  });
  for (const old of present.slice(wanted.length)) old.remove();
}

const span = (className, ...children) => element("span", { class: className }, children);
const paragraph = (...children) => element("p", {}, children);
const muted = (...children) => element("p", { class: "muted" }, children);
const heading = (text) => element("h3", {}, text);
const coloured = (tag, colour, ...children) => element(tag, { style: `color: ${colour}` }, children);
const button = (text, title, onclick, more = {}) => element("button", { title, onclick, ...more }, text);
const toggle = (text, title, isOn, onclick) => button(text, title, onclick, { "aria-pressed": isOn });
const tableRow = (tag, cells, className = "") => element("tr", { class: className }, cells.map((cell) => element(tag, {}, cell)));

/** An entry of a `list`. The up and down keys go from one to the next. */
function listRow(className, isCurrent, onclick, ...children) {
  return element("button", { class: `row ${className}`, "aria-current": isCurrent, tabindex: -1, onclick }, children);
}

/** Tab stops at one row of each list. */
function list(className, rows) {
  const entries = rows.flat(Infinity).filter((row) => row?.matches?.(".row"));
  (entries.find((row) => row.ariaCurrent === "true") ?? entries[0])?.setAttribute("tabindex", 0);
  return element("div", { class: `list ${className}` }, rows);
}

/** Give an element a bar behind it, as long as this share of its width. */
function withBar(made, share) {
  made.classList.add("bar");
  made.setAttribute("style", `--share: ${100 * share}%`);
  return made;
}

const whole = (value) => Math.round(value).toLocaleString("en");
const figure = (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "–");
const fixed = (value) => (Number.isFinite(value) ? value.toFixed(3).replace(/^-(?=0\.000)/, "") : "–");
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const framesPerSecond = () => 1000 / match.frame_ms;

function clock(frame) {
  const seconds = Math.floor(frame / framesPerSecond());
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Each value's place between the lowest and the highest finite one, from 0 to 1. */
function ranks(values) {
  const open = values.filter(Number.isFinite);
  const [low, high] = [Math.min(...open), Math.max(...open)];
  return values.map((value) => (!Number.isFinite(value) ? 0 : high > low ? (value - low) / (high - low) : 1));
}

/** A cleared context that draws in CSS pixels at the screen's resolution. */
function blank(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

function strokeLine(pen, colour, ...points) {
  pen.strokeStyle = colour;
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

function circlePath(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}
