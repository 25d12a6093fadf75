// A canvas, because as SVG the hundreds of gliding marks of a few full game servers take all of a core.
import { layOutLabels } from "@/components/ui/label-layout";
import type { Palette, PaletteColor } from "@/components/ui/use-palette";
import { SEVERITY, type FindingCode } from "@/lib/diagnosis/findings";
import {
  CAPTION_KINDS,
  gridSquare,
  type Caption,
  type Marks,
  type PersonMark,
  type VehicleMark,
  type View,
} from "./marks";

type Pen = CanvasRenderingContext2D;

/** In pixels: a line of text. Any further, and a name would seem to be another mark's. */
const CAPTION_REACH = 16;
const CAPTION_HEIGHT = 14;
/** How far a person's ring reaches. */
const RING = 13;

const SEVERITY_COLORS = { stuck: "danger", broken: "warning", notice: "muted" } as const;
const colorOf = (code: FindingCode): PaletteColor => SEVERITY_COLORS[SEVERITY[code]];

export interface Picture {
  marks: Marks;
  view: View;
  /** The character who has the keyboard's focus. */
  focused: string | undefined;
  palette: Palette;
  width: number;
  height: number;
}

export function drawMap(canvas: HTMLCanvasElement, picture: Picture): void {
  const { marks, view, focused, palette, width, height } = picture;
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d")!;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  const shows = ({ x, y }: { x: number; y: number }, reach: number): boolean =>
    x > -reach && y > -reach && x < width + reach && y < height + reach;

  const square = gridSquare(view) * view.k;
  pen.fillStyle = palette.line;
  for (let x = view.x % square; x < width; x += square) pen.fillRect(Math.round(x), 0, 1, height);
  for (let y = view.y % square; y < height; y += square) pen.fillRect(0, Math.round(y), width, 1);

  for (const mark of marks.vehicles) if (shows(mark, mark.nose + mark.side)) drawVehicle(pen, mark, palette);
  for (const mark of marks.people) if (shows(mark, RING)) drawPerson(pen, mark, palette, mark.id === focused);
  drawCaptions(
    pen,
    marks.captions.filter((caption) => shows(caption, CAPTION_HEIGHT)),
    picture,
  );
}

function drawVehicle(pen: Pen, { x, y, turn, nose, side, isOccupied }: VehicleMark, palette: Palette): void {
  const bevel = side * 0.6;
  pen.save();
  pen.translate(x, y);
  pen.rotate(turn);
  pen.beginPath();
  pen.moveTo(-nose, -side);
  pen.lineTo(nose - bevel, -side);
  pen.lineTo(nose, bevel - side);
  pen.lineTo(nose, side - bevel);
  pen.lineTo(nose - bevel, side);
  pen.lineTo(-nose, side);
  pen.closePath();
  pen.fillStyle = isOccupied ? palette.surface : palette.hover;
  pen.strokeStyle = isOccupied ? palette.muted : palette["line-strong"];
  pen.fill();
  pen.stroke();
  pen.restore();
}

function drawPerson(pen: Pen, mark: PersonMark, palette: Palette, isFocused: boolean): void {
  const { x, y, seat, isGhost, finding } = mark;
  function circle(radius: number, color: PaletteColor, lineWidth?: number): void {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (lineWidth === undefined) {
      pen.fillStyle = palette[color];
      pen.fill();
    } else {
      pen.strokeStyle = palette[color];
      pen.lineWidth = lineWidth;
      pen.stroke();
    }
  }

  if (finding) {
    pen.globalAlpha = 0.15;
    circle(RING, colorOf(finding));
    pen.globalAlpha = 1;
  }
  circle(3, isGhost ? "surface" : seat === "Driver" ? "driver" : seat ? "passenger" : "player-controlled");
  if (isGhost) circle(3, "warning", 1.5);
  if (isFocused) circle(RING, "accent", 2);
}

function drawCaptions(pen: Pen, captions: Caption[], { palette, width, height }: Picture): void {
  const style = getComputedStyle(pen.canvas);
  const [sans, mono] = [style.getPropertyValue("--font-sans"), style.getPropertyValue("--font-mono")];
  const looks = {
    "empty vehicle": { font: `11px ${mono}`, color: "muted" },
    "occupied vehicle": { font: `11px ${mono}`, color: "muted" },
    name: { font: `11px ${sans}`, color: "ink" },
    "name with a finding": { font: `600 11px ${sans}`, color: "ink" },
  } as const;

  const labels = captions.map(({ x, y, kind, text }) => {
    pen.font = looks[kind].font;
    const { width } = pen.measureText(text);
    const priority = CAPTION_KINDS.indexOf(kind);
    return { left: x - width / 2, top: y - CAPTION_HEIGHT / 2, width, height: CAPTION_HEIGHT, priority };
  });

  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineWidth = 3;
  pen.strokeStyle = palette.sunken;
  for (const [index, shift] of layOutLabels(labels, { left: 0, top: 0, width, height }, CAPTION_REACH).entries()) {
    if (!shift) continue;
    const { x, y, kind, text, finding } = captions[index]!;
    const at = [Math.round(x + shift[0]), Math.round(y + shift[1])] as const;
    pen.font = looks[kind].font;
    pen.fillStyle = palette[finding ? colorOf(finding) : looks[kind].color];
    pen.strokeText(text, ...at);
    pen.fillText(text, ...at);
  }
}
