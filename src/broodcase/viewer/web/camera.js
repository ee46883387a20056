// Which part of the map is shown. It lives in `state.camera`, where null means that all of it is.

const MAX_ZOOM = 6;
const LEGEND_WIDTH = 170; // on the screen, kept clear of the whole map
const CLOSE_ZOOM = 1.1; // for looking at a fight or a unit

class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.size = { x: match.map.width * TILE_PX, y: match.map.height * TILE_PX };
    // A map without resources is a scenario's, where only the part in which anything happens is of interest.
    [this.across, this.down] = ["x", "y"].map((axis) => {
      const values = sides[0].sightings[axis];
      if (match.map.neutrals.id.length || !values.length) return [0, this.size[axis]];
      return [values.reduce((a, b) => Math.min(a, b)) - 160, values.reduce((a, b) => Math.max(a, b)) + 160];
    });
  }

  fitting([left, right], [top, bottom]) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const margin = width > 3 * LEGEND_WIDTH ? LEGEND_WIDTH : 0;
    const zoom = Math.min((width - margin) / (right - left), height / (bottom - top));
    return { x: (left + right - margin / zoom) / 2, y: (top + bottom) / 2, zoom };
  }

  /** The middle of the picture, and screen pixels for each of the map's. */
  get now() {
    return state.camera ?? this.fitting(this.across, this.down);
  }

  /** The middle always stays on the map, so it cannot be lost. */
  moveTo({ x, y }, zoom = this.now.zoom) {
    const least = 0.8 * this.fitting([0, this.size.x], [0, this.size.y]).zoom;
    update({ camera: { x: clamp(x, 0, this.size.x), y: clamp(y, 0, this.size.y), zoom: clamp(zoom, least, MAX_ZOOM) } });
  }

  closeIn(place) {
    this.moveTo(place, Math.max(this.now.zoom, CLOSE_ZOOM));
  }

  shows(place) {
    const { x, y } = this.onScreen(place);
    return x >= 0 && y >= 0 && x <= this.canvas.clientWidth && y <= this.canvas.clientHeight;
  }

  panBy(screenX, screenY) {
    const { x, y, zoom } = this.now;
    this.moveTo({ x: x + screenX / zoom, y: y + screenY / zoom });
    update({ follow: false });
  }

  /** What lies under this point of the screen stays there. */
  zoomBy(factor, point = this.onScreen(this.now)) {
    const before = this.onMap(point);
    this.moveTo(this.now, this.now.zoom * factor);
    const after = this.onMap(point);
    this.moveTo({ x: this.now.x + before.x - after.x, y: this.now.y + before.y - after.y });
  }

  /** A function from places on the map to points on the screen. */
  projection() {
    const [{ x, y, zoom }, { clientWidth: width, clientHeight: height }] = [this.now, this.canvas];
    return (place) => ({ x: (place.x - x) * zoom + width / 2, y: (place.y - y) * zoom + height / 2 });
  }

  onScreen(place) {
    return this.projection()(place);
  }

  onMap(point) {
    const { x, y, zoom } = this.now;
    return { x: x + (point.x - this.canvas.clientWidth / 2) / zoom, y: y + (point.y - this.canvas.clientHeight / 2) / zoom };
  }
}
