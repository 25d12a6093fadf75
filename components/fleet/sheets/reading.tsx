"use client";

import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { useZone } from "@/components/ui/zone";
import { columnsOf } from "@/lib/formats/csv/columns";
import { ENCODINGS } from "@/lib/formats/csv/encodings";
import type { ColumnChoice } from "@/lib/formats/csv/header";
import type { SheetKind } from "@/lib/formats/csv/limits";

/** What the person has said about a file. */
export interface Reading {
  encoding: string;
  zone: string;
  dateOrder?: "day-first" | "month-first";
  columns: ColumnChoice[];
}

const DATE_ORDERS = [
  { value: "", label: "Flag it as ambiguous" },
  { value: "day-first", label: "3 April" },
  { value: "month-first", label: "March 4" },
] as const;

interface ReadingProps {
  kind: SheetKind;
  /** The file's columns, as they were last read. */
  found: ColumnChoice[];
  value: Reading;
  onChange: (value: Reading) => void;
}

export function ReadingFields({ kind, found, value, onChange }: ReadingProps): ReactElement {
  const zones = [...new Set([useZone(), "UTC", ...Intl.supportedValuesOf("timeZone")])];
  const meanings = [
    ...Object.values(columnsOf(kind)).map(({ title }) => ({ value: title, label: title })),
    { value: "", label: "Leave it out" },
  ];
  const choose = (title: string, readAs: string): void =>
    onChange({ ...value, columns: [...value.columns.filter((choice) => choice.title !== title), { title, readAs }] });

  return (
    <div className="grid grid-cols-2 gap-x-4 gap-y-3 sm:grid-cols-3">
      <Field label="Encoding" className="max-sm:col-span-2">
        <Select
          options={ENCODINGS}
          value={value.encoding}
          onChange={(encoding) => onChange({ ...value, encoding, columns: [] })}
        />
      </Field>
      {kind === "grants" && (
        <>
          <Field label="Time zone" hint="A date with no time ends with that day.">
            <Select
              options={zones.map((zone) => ({ value: zone, label: zone }))}
              value={value.zone}
              onChange={(zone) => onChange({ ...value, zone })}
            />
          </Field>
          <Field label="03/04 means">
            <Select
              options={DATE_ORDERS}
              value={value.dateOrder ?? ""}
              onChange={(order) => onChange({ ...value, dateOrder: order || undefined })}
            />
          </Field>
        </>
      )}
      {found.map(({ title, readAs }, index) => {
        const chosen = value.columns.find((choice) => choice.title === title)?.readAs;
        if (chosen === undefined && title.toLowerCase() === readAs.toLowerCase()) return null;
        const isUnknown = chosen === undefined && !readAs;
        return (
          <Field key={index} label={<span className="wrap-anywhere">Read “{title}” as</span>}>
            <Select
              options={
                isUnknown ? [{ value: "unknown", label: "Not recognised", disabled: true }, ...meanings] : meanings
              }
              value={isUnknown ? "unknown" : (chosen ?? readAs)}
              onChange={(meaning) => choose(title, meaning)}
            />
          </Field>
        );
      })}
    </div>
  );
}
