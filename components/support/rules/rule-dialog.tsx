"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useWatch } from "react-hook-form";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { NumberInput } from "@/components/ui/number-input";
import { Segmented } from "@/components/ui/segmented";
import { Loaded } from "@/components/ui/states";
import { useConflictNotice } from "@/components/ui/use-conflict-notice";
import { useEdit } from "@/components/ui/use-edit";
import { api, queries } from "@/lib/api/client";
import type { HostRef } from "@/lib/api/contract/hosts";
import type { VersionedRule } from "@/lib/api/contract/rules";
import { remedyOf, RULE_LIMITS, type Remedy, type RuleMode } from "@/lib/diagnosis/rules";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { RulePreviewBox } from "./rule-preview";

const FIRST_WAIT_SECONDS = 30;

const MODES = [
  { value: "staff", label: "Staff" },
  { value: "asked", label: "When asked" },
  { value: "after", label: "After a wait" },
] as const;

function whatHappens(mode: RuleMode, { command, vehicle }: Remedy): string {
  if (mode === "staff") return "It waits in the queue for staff.";
  const act = command === "free-seat" ? "The seat is freed, and nobody is moved," : "The player is rescued";
  const when =
    mode === "asked" ? "if they call for help while the reports show this" : "once this has lasted for that wait";
  const only = {
    standing: " In a vehicle, only the time counts in which it stands still.",
    "never-moved": " Nobody is rescued who has driven on since their exit was refused.",
  };
  return `${act} ${when}.${vehicle ? only[vehicle] : ""}`;
}

/** A rule can be switched on only with its preview in view. */
export function RuleDialog({ host, rule, onClose }: Closable & { host: HostRef; rule: VersionedRule }): ReactElement {
  const { code } = rule;
  const remedy = remedyOf(code)!;
  const { form, row, conflict, catchConflict } = useEdit(rule, ({ mode, seconds }) => ({
    mode,
    seconds: seconds ?? FIRST_WAIT_SECONDS,
    reason: "",
  }));
  const { notice, isUnseen } = useConflictNotice(conflict);
  const [mode, seconds] = useWatch({ control: form.control, name: ["mode", "seconds"] });
  const isOn = mode !== "staff";
  const choice = { hostId: host.id, code, mode, seconds: mode === "after" ? seconds : undefined };
  const preview = useQuery(queries.rules.preview.queryOptions({ input: choice, enabled: isOn }));

  return (
    <FormDialog
      title={FINDING_TITLES[code]}
      description={`What is done about it on ${host.name}.`}
      size="md"
      action="Save"
      form={form}
      disabled={isUnseen || (isOn && !preview.data)}
      onSubmit={({ reason }) => catchConflict(api.rules.set({ ...choice, reason, version: row.version }))}
      onClose={onClose}
    >
      <div className="flex flex-col gap-2">
        <div className="flex flex-wrap items-start gap-2">
          <Segmented
            label="Who acts"
            options={MODES}
            value={mode}
            onChange={(mode) => form.setValue("mode", mode, { shouldDirty: true })}
          />
          {mode === "after" && (
            <NumberInput
              aria-label="Wait"
              unit="s"
              min={1}
              max={RULE_LIMITS.longestWaitSeconds}
              precision={0}
              value={seconds}
              onChange={(seconds) => form.setValue("seconds", Math.round(seconds), { shouldDirty: true })}
              className="w-24"
            />
          )}
        </div>
        <p className="text-muted">{whatHappens(mode, remedy)}</p>
      </div>
      {isOn && remedy.caution && <Notice tone="warning">{remedy.caution}</Notice>}
      {isOn && (
        <Loaded query={preview}>
          {(data) => <RulePreviewBox preview={data} remedy={remedy} wasOn={row.mode !== "staff"} />}
        </Loaded>
      )}
      <Field name="reason" label="Reason" optional>
        <Input {...form.register("reason")} placeholder="Kept in the audit log" />
      </Field>
      {notice}
    </FormDialog>
  );
}
