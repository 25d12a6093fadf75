"use client";

import { useState, type ReactElement } from "react";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { DateTimeInput } from "@/components/fleet/common/date-time-input";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { api } from "@/lib/api/client";
import type { Inputs } from "@/lib/api/contract";
import { BulkDialog } from "./bulk-dialog";
import { SPANS } from "./grant-fields";

type ExtendInput = Inputs["grants"]["bulkExtend"];

interface Props extends Closable {
  grants: ExtendInput["grants"];
  onDone?: () => void;
}

const EXTENSIONS = [
  ...SPANS.map(({ hours, label }) => ({ value: String(hours), label: `By ${label}` })),
  { value: "date", label: "Until a date…" },
  { value: "never", label: "With no end" },
];

function extensionOf(choice: string, until: string | undefined): ExtendInput["extension"] | undefined {
  if (choice === "never") return { until: null };
  if (choice === "date") return until ? { until } : undefined;
  return { byHours: Number(choice) };
}

export function ExtendDialog({ grants, ...dialog }: Props): ReactElement {
  const [choice, setChoice] = useState(String(7 * 24));
  const [until, setUntil] = useState<string>();
  const extension = extensionOf(choice, until);
  return (
    <BulkDialog
      title="Extend grants"
      verb="Extend"
      input={extension && { grants, extension }}
      run={(input) => api.grants.bulkExtend(input)}
      {...dialog}
    >
      <Field label="Extend" hint="An expired grant counts from now. None is shortened.">
        <div className="flex gap-2 max-sm:flex-col">
          <Select options={EXTENSIONS} value={choice} onChange={setChoice} className="min-w-36 grow" />
          {choice === "date" && <DateTimeInput id={undefined} aria-label="Date" value={until} onChange={setUntil} />}
        </div>
      </Field>
    </BulkDialog>
  );
}

export function BulkRevokeDialog({ grants, ...dialog }: Props): ReactElement {
  return (
    <BulkDialog
      title="Revoke grants"
      verb="Revoke"
      input={{ grants }}
      run={(input) => api.grants.bulkRevoke(input)}
      {...dialog}
    >
      <SeatedWarning grants={grants} />
    </BulkDialog>
  );
}
