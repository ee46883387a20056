// The curves of economy and army. A click on one goes to that moment.

class Curve {
  /** Each of `charted` has `frames`, a `colour` and `curves` by name. */
  constructor(name, charted, lastFrame, seek) {
    const sides = charted.filter((side) => name in side.curves);
    Object.assign(this, { name, sides, lastFrame });
    this.peak = Math.max(...sides.map((side) => Math.max(...side.curves[name])));
    this.canvas = element("canvas", { onclick: (event) => seek((event.offsetX / this.canvas.clientWidth) * lastFrame) });
    this.caption = element("figcaption", {});
    this.figure = element("figure", {}, this.caption, this.canvas);
  }

  draw(frame) {
    const { name, sides, canvas } = this;
    const values = sides.map(({ frames, curves, colour }) =>
      coloured("span", colour, String(curves[name][lastAtMost(frames, frame)] ?? 0)),
    );
    this.caption.replaceChildren(element("span", {}, `${name} (at most ${this.peak})`), ...values);
    const pen = blank(canvas);
    const [across, height] = [canvas.clientWidth / this.lastFrame, canvas.clientHeight - 2];
    for (const { frames, curves, colour } of sides) {
      pen.strokeStyle = colour;
      pen.beginPath();
      for (let sample = 0; sample < frames.length; sample += Math.ceil(frames.length / 600)) {
        pen.lineTo(frames[sample] * across, 1 + height * (1 - curves[name][sample] / this.peak));
      }
      pen.stroke();
    }
    pen.fillStyle = "#ffffff70";
    pen.fillRect(frame * across, 0, 1, canvas.clientHeight);
  }
}
