import { Circle, CircleCheck, CircleHelp, CircleX, LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import { COMMAND_NAMES, RescueStatus } from "@/components/occupancy/rescue-status";
import { cn } from "@/components/ui/cn";
import { InspectorSection } from "@/components/ui/inspector";
import { Time } from "@/components/ui/time";
import type { Rescue } from "@/lib/api/contract/desk";
import { isOpen } from "@/lib/protocol/commands";

const MARKS = {
  done: { icon: CircleCheck, className: "text-success" },
  "under way": { icon: LoaderCircle, className: "animate-spin text-accent-ink" },
  "not reached": { icon: CircleX, className: "text-danger" },
  "not known": { icon: CircleHelp, className: "text-warning" },
  "to come": { icon: Circle, className: "text-faint" },
};

/** From sent, to acknowledged by the host, to confirmed by a later report. */
export function RescueProgress({ rescue, hasFindings }: { rescue: Rescue; hasFindings: boolean }): ReactElement {
  const { kind, status, sentBy, sentAt, expiresAt, acknowledgedAt, reason, detail } = rescue;
  const isLate = acknowledgedAt !== null && acknowledgedAt > expiresAt;
  const steps = [
    { text: `Sent by ${sentBy}`, at: sentAt, isDone: true },
    {
      text: `Acknowledged ${isLate ? "late " : ""}by the game server`,
      at: acknowledgedAt,
      isDone: acknowledgedAt !== null,
    },
    { text: "Confirmed by a later report", at: null, isDone: status === "confirmed" },
  ];
  const next = steps.find(({ isDone }) => !isDone);
  const badge = (
    <span role="status" className="mr-1.5">
      <RescueStatus status={status} />
    </span>
  );
  return (
    <InspectorSection title={COMMAND_NAMES[kind]} actions={badge} className="bg-sunken">
      <ol className="flex flex-col gap-1.5">
        {steps.map((step) => {
          const waiting = step === next ? "under way" : "to come";
          const mark = step.isDone
            ? "done"
            : isOpen(status)
              ? waiting
              : status === "failed"
                ? "not reached"
                : "not known";
          const { icon: Icon, className } = MARKS[mark];
          return (
            <li key={step.text} className={cn("flex items-center gap-2", !step.isDone && "text-muted")}>
              <Icon className={className} />
              <span className="min-w-0 grow truncate">{step.text}</span>
              <span className="sr-only">: {mark}</span>
              {step.at && <Time value={step.at} format="time" className="text-xs text-muted tabular-nums" />}
            </li>
          );
        })}
      </ol>
      {detail && <p className="wrap-anywhere">{detail}</p>}
      {status === "confirmed" && hasFindings && (
        <p>What it was sent for had gone then. The findings below are open now.</p>
      )}
      <p className="text-xs wrap-anywhere text-muted">Reason: {reason}</p>
    </InspectorSection>
  );
}
