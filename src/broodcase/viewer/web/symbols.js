// The shapes of units. viewer/symbols.py says which type has which, and its label.

/** Points around a circle, starting at the top, whose distances from the middle go round `radii`. */
function corners(count, radii, turn = 0) {
  return range(0, count).map((corner) => {
    const [angle, radius] = [(2 * Math.PI * (corner + turn)) / count, radii[corner % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const stretched = (points, across, down) => points.map(([x, y]) => [x * across, y * down]);
const quarters = (points) => [0, 1, 2, 3].flatMap((turns) => points.map((point) => range(0, turns).reduce(([x, y]) => [-y, x], point)));
const OUTLINES = {
  ring: corners(16, [0.8]),
  triangle: corners(3, [1.4]),
  wedge: corners(3, [1.4], 0.5),
  disc: corners(20, [1]),
  square: corners(4, [1.25], 0.5),
  diamond: corners(4, [1.25]),
  pentagon: corners(5, [1.1]),
  hexagon: corners(6, [1.1], 0.5),
  star: corners(12, [1.35, 0.75]),
  cross: quarters([[-0.48, -1.15], [0.48, -1.15], [0.48, -0.48]]),
  saltire: quarters([[0, -0.62], [0.6, -1.15], [1.15, -0.6]]),
  hourglass: [[-1, -1], [1, -1], [0.55, 0], [1, 1], [-1, 1], [-0.55, 0]],
  dart: [[0, -1.2], [1.35, 0.95], [0, 0.5], [-1.35, 0.95]],
  oval: stretched(corners(20, [1]), 1.15, 0.72),
  eye: stretched(corners(8, [1, 1, 1.35, 1]), 1.05, 0.78),
  spark: corners(8, [1.2, 0.4]),
  dot: corners(10, [0.45]),
  egg: stretched(corners(16, [1]), 0.5, 0.7),
  pod: stretched(corners(6, [1]), 0.55, 0.95),
};
const SHAPES = Object.fromEntries(
  Object.entries(OUTLINES).map(([name, points]) => [name, new Path2D(`M${points.join("L")}Z`)]),
);
const INK = "#0b0d10";

/** A unit's shape and label, in screen pixels. Flyers have a white edge, and all others a dark one. */
function drawSymbol(pen, type, colour, { x, y }, radius) {
  const { shape, label, is_flyer: flies } = match.types;
  const isHollow = shape[type] === "ring";
  pen.save();
  pen.translate(x, y);
  pen.scale(radius, radius);
  pen.lineJoin = "round";
  pen.lineWidth = isHollow ? 0.3 : (flies[type] ? 1.3 : 1) / radius;
  pen.strokeStyle = isHollow ? colour : flies[type] ? "#fff" : INK;
  pen.fillStyle = colour;
  if (!isHollow) pen.fill(SHAPES[shape[type]]);
  pen.stroke(SHAPES[shape[type]]);
  pen.restore();
  if (radius < 6.5) return;
  const size = clamp(radius * (label[type].length > 1 ? 0.95 : 1.2), 8, 20);
  Object.assign(pen, { font: `bold ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: INK });
  pen.fillText(label[type], x, y + 0.06 * size);
}

function symbolElement(type, colour) {
  return element("canvas", { class: "symbol", paint: (pen) => drawSymbol(pen, type, colour, { x: 10, y: 10.5 }, 7.2) });
}
