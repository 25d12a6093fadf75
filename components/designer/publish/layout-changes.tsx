import equal from "fast-deep-equal";
import type { ReactElement } from "react";
import { vectorText } from "@/components/designer/points";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { None } from "@/components/ui/cells";
import { cn } from "@/components/ui/cn";
import { SeatBadge } from "@/components/ui/seat-badge";
import type { Layout } from "@/lib/api/contract/models";
import { inches } from "@/lib/layout/inches";
import { OFFSET_NAMES, type Offsets } from "@/lib/vehicle/offsets";
import type { Appearance } from "@/lib/layout/schemas";
import { distance } from "@/lib/space/vector";

interface ChangesProps<Side> {
  headings: [from: string, to: string];
  from: Side;
  to: Side;
}

export function OffsetChanges({ headings, from, to }: ChangesProps<Partial<Offsets>>): ReactElement {
  return (
    <table className="w-full shrink-0 text-left text-xs [&_:is(td,th)]:py-1 [&_:is(td,th)]:pr-2 [&_:is(td,th)]:align-baseline">
      <thead className="text-muted">
        <tr>
          {["Point", ...headings].map((heading, index) => (
            <th key={index} scope="col" className="font-medium first-letter:uppercase">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {OFFSET_NAMES.map((name) => {
          const [was, is] = [from[name], to[name]!];
          const moved = was && distance(was, is);
          return (
            <tr key={name} className="border-t">
              <th scope="row">
                <SeatBadge seat={POINT_NAMES[name]} />
              </th>
              <td className="text-muted">{was ? vectorText(was) : <None>Not set</None>}</td>
              <td className={cn(moved === 0 && "text-muted")}>
                {moved === 0 ? "The same" : vectorText(is)}
                {Boolean(moved) && <span className="block text-muted">{inches(moved!)} away</span>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function shapeChange(from: Appearance, to: Appearance): string | null {
  if (from.shapeId !== to.shapeId) return "The shape is a different one.";
  if (!equal(from.calibration, to.calibration)) return "The shape is calibrated differently.";
  if (!equal(from.scale, to.scale)) return "The root scale is a different one.";
  return equal(from.body, to.body) ? null : "The body is a different one.";
}

export function LayoutChanges({ headings, from, to }: ChangesProps<Layout>): ReactElement {
  const note = shapeChange(from.appearance, to.appearance);
  return (
    <div className="flex shrink-0 flex-col gap-1">
      <OffsetChanges headings={headings} from={from.offsets} to={to.offsets} />
      {note && <p className="text-xs">{note}</p>}
    </div>
  );
}
