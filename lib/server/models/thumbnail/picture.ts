import { encode } from "fast-png";

/** Red, green, blue and opacity, from 0 to 1, in linear light. */
export type Colour = [number, number, number, number];

/** Across and down in pixels, and towards the viewer. */
export type Corner = readonly [x: number, y: number, nearness: number];

/** A triangle's colour at a point, from the weights of its three corners there. */
export type Shader = (a: number, b: number, c: number) => Colour;

/** Each pixel is the mean of this many samples each way. */
const SAMPLES = 2;
const GAMMA = 2.2;

export function toLinear(encoded: number): number {
  return encoded ** GAMMA;
}

/** A transparent picture with a depth buffer. */
export class Picture {
  private readonly columns: number;
  private readonly rows: number;
  /** Premultiplied by opacity. */
  private readonly colours: Float32Array;
  private readonly nearness: Float32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    [this.columns, this.rows] = [width * SAMPLES, height * SAMPLES];
    this.colours = new Float32Array(this.columns * this.rows * 4);
    this.nearness = new Float32Array(this.columns * this.rows).fill(-Infinity);
  }

  /** What is not opaque hides nothing, so it must be drawn last. */
  fillTriangle([ax, ay, az]: Corner, [bx, by, bz]: Corner, [cx, cy, cz]: Corner, shade: Shader): void {
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (!area) return;
    const [left, right] = sampleRange([ax, bx, cx], this.columns);
    const [top, bottom] = sampleRange([ay, by, cy], this.rows);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const x = (column + 0.5) / SAMPLES - ax;
        const y = (row + 0.5) / SAMPLES - ay;
        const b = (x * (cy - ay) - y * (cx - ax)) / area;
        const c = (y * (bx - ax) - x * (by - ay)) / area;
        const a = 1 - b - c;
        const nearness = a * az + b * bz + c * cz;
        const at = row * this.columns + column;
        if (a >= 0 && b >= 0 && c >= 0 && nearness > this.nearness[at]!) this.blend(at, shade(a, b, c), nearness);
      }
    }
  }

  private blend(at: number, colour: Colour, nearness: number): void {
    const opacity = colour[3];
    for (let channel = 0; channel < 4; channel++) {
      const behind = this.colours[at * 4 + channel]!;
      this.colours[at * 4 + channel] = (channel < 3 ? colour[channel]! : 1) * opacity + behind * (1 - opacity);
    }
    if (opacity === 1) this.nearness[at] = nearness;
  }

  toPng(): Uint8Array {
    const { width, height, columns, colours } = this;
    const sums = new Float32Array(width * height * 4);
    for (let at = 0; at < colours.length / 4; at++) {
      const pixel = Math.floor(at / columns / SAMPLES) * width + Math.floor((at % columns) / SAMPLES);
      for (let channel = 0; channel < 4; channel++) sums[pixel * 4 + channel]! += colours[at * 4 + channel]!;
    }
    const data = Uint8ClampedArray.from(sums, (sum, at) =>
      at % 4 === 3 ? (255 * sum) / SAMPLES ** 2 : 255 * (sum / sums[at | 3]!) ** (1 / GAMMA),
    );
    return encode({ width, height, data });
  }
}

function sampleRange(places: number[], count: number): [from: number, to: number] {
  return [
    Math.max(0, Math.floor(Math.min(...places) * SAMPLES)),
    Math.min(count, Math.ceil(Math.max(...places) * SAMPLES)),
  ];
}
