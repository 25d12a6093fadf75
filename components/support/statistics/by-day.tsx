"use client";

import { useState, type ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { count } from "@/components/ui/count";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { Statistics, Stuck } from "@/lib/api/contract/statistics";
import { averageText, bandCounts, BANDS, Segments } from "./bands";

const DATES_SHOWN = 5;

/** The date is the viewer's already, so it is written as it stands. */
const dayFormat = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const dayText = (date: string): string => dayFormat.format(new Date(date));

/** The first round number that holds the tallest bar, and whose half is whole. */
function topOfScale(most: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return 2 * unit * Math.max(1, Math.ceil(most / 2 / unit));
}

/** A bar for each day, split by how long people waited. The table under it has the same figures. */
export function ByDay({ days, total }: Pick<Statistics, "days" | "total">): ReactElement {
  const [pointedAt, pointAt] = useState<string | null>(null);
  const pointed = days.find(({ date }) => date === pointedAt);
  const top = topOfScale(Math.max(...days.map((day) => day.count)));
  const worst = days.reduce((a, b) => (b.count >= a.count ? b : a));
  const datesEvery = Math.ceil(days.length / DATES_SHOWN);
  return (
    <section aria-label="By day" className="flex flex-col gap-3">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h3 className="font-semibold">By day</h3>
        <p className="text-xs text-muted tabular-nums">
          {pointed
            ? `${dayText(pointed.date)}: ${count(pointed.count, "time")}, average ${averageText(pointed)}`
            : `Most on ${dayText(worst.date)}: ${count(worst.count, "time")}`}
        </p>
      </div>
      <div
        role="img"
        aria-label="Times stuck on each day. The table below has the figures."
        className="mt-2 grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 pb-5 text-2xs text-faint tabular-nums"
      >
        <div className="flex flex-col justify-between text-right leading-0">
          {[top, top / 2, 0].map((mark) => (
            <span key={mark}>{mark.toLocaleString("en-GB")}</span>
          ))}
        </div>
        <div
          onPointerLeave={({ pointerType }) => pointerType === "mouse" && pointAt(null)}
          className="relative flex h-44 border-y border-b-line-strong"
        >
          <div className="absolute inset-x-0 top-1/2 border-t" />
          {days.map((day, index) => (
            <div
              key={day.date}
              onPointerEnter={() => pointAt(day.date)}
              className={cn("relative flex min-w-0 flex-1 items-end justify-center", day === pointed && "bg-hover/60")}
            >
              <div
                className={cn(
                  "flex w-7/10 flex-col-reverse overflow-hidden rounded-t-xs bg-surface",
                  day.count > 0 && "min-h-0.5",
                )}
                style={{ height: `${(100 * day.count) / top}%` }}
              >
                <Segments stuck={day} />
              </div>
              {(days.length - 1 - index) % datesEvery === 0 && (
                <span className="absolute top-full mt-1 whitespace-nowrap">
                  {index === days.length - 1 ? "Today" : dayText(day.date)}
                </span>
              )}
            </div>
          ))}
        </div>
      </div>
      <Legend stuck={pointed ?? total} />
      <details className="text-xs">
        <summary className="w-fit cursor-pointer py-1 text-muted hover:text-ink">Show as a table</summary>
        <DayTable days={days} />
      </details>
    </section>
  );
}

function Legend({ stuck }: { stuck: Stuck }): ReactElement {
  const counts = bandCounts(stuck);
  return (
    <ul aria-label="How long it lasted" className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
      {BANDS.map(({ label, className }, band) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={cn("size-2.5 rounded-xs", className)} />
          {label}{" "}
          <span className="min-w-5 font-medium text-ink tabular-nums">{counts[band]!.toLocaleString("en-GB")}</span>
        </li>
      ))}
    </ul>
  );
}

function DayTable({ days }: Pick<Statistics, "days">): ReactElement {
  return (
    <Table label="Stuck by day" className="mt-2 max-h-96 rounded-lg border whitespace-nowrap tabular-nums">
      <thead>
        <tr>
          <Th>Day</Th>
          {["Times", "Average", ...BANDS.map(({ label }) => label)].map((heading) => (
            <Th key={heading} className="text-right">
              {heading}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {days.toReversed().map((day) => (
          <Tr key={day.date}>
            <Td className="h-8">{dayText(day.date)}</Td>
            {[day.count, averageText(day), ...bandCounts(day)].map((figure, column) => (
              <Td key={column} className="h-8 text-right">
                {figure.toLocaleString("en-GB")}
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
