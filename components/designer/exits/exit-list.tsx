import { Play } from "lucide-react";
import Link from "next/link";
import { useEffect, type ReactElement, type ReactNode } from "react";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { FindingBadge } from "@/components/occupancy/finding-badge";
import { SimulatedBadge } from "@/components/occupancy/host-status";
import { exitPath, replayPath } from "@/components/occupancy/replay/paths";
import { offsetText } from "@/components/occupancy/replay/wording";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { count } from "@/components/ui/count";
import { errorText } from "@/components/ui/error-text";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Time } from "@/components/ui/time";
import type { ModelExit } from "@/lib/api/contract/replays";
import { postureOf } from "@/lib/diagnosis/recording/failed-exit";
import { inches } from "@/lib/layout/inches";
import { distance, type Vec3 } from "@/lib/space/vector";
import { heightAboveGround } from "./exit-marks";
import { useFailedExits } from "./use-failed-exits";

const TITLE = "Exits that went wrong";
const TIMES_SHOWN = 5;
/** Reports round offsets. */
const SAME_WITHIN = 0.1;

/** Those that went wrong in the same way and with the same offset, real ones first and then the commonest. */
function grouped(exits: ModelExit[]): ModelExit[][] {
  const groups = new Map<string, ModelExit[]>();
  for (const exit of exits) {
    const key = [exit.simulated, exit.code, postureOf(exit.angles), offsetText(exit), exit.overriddenBy?.id].join();
    groups.set(key, [...(groups.get(key) ?? []), exit]);
  }
  return [...groups.values()].sort((a, b) => Number(a[0]!.simulated) - Number(b[0]!.simulated) || b.length - a.length);
}

/** Stands under the ExitOffset field. Choosing one draws it on the model. */
export function FailedExitList(): ReactNode {
  const { view } = useEditor();
  const { exits, selected, select, error } = useFailedExits();
  const selectedId = selected?.id;
  useEffect(() => {
    if (selectedId) view.setState({ selected: "exitOffset" });
  }, [selectedId, view]);

  if (exits.length === 0)
    return error && <InspectorSection title={TITLE}>They could not be loaded. {errorText(error)}</InspectorSection>;
  return (
    <InspectorSection title={TITLE} className="gap-1">
      <ul className="-mx-2 flex flex-col gap-0.5">
        {grouped(exits).map((group) => {
          const { id, code, angles, simulated } = group[0]!;
          const isOpen = selected !== undefined && group.includes(selected);
          return (
            <li key={group.at(-1)!.id} className={cn("rounded-lg border", isOpen ? "bg-sunken" : "border-transparent")}>
              <button
                type="button"
                aria-expanded={isOpen}
                onClick={() => select(isOpen ? null : id)}
                className="flex w-full items-start gap-2 rounded-lg px-2 py-1.5 text-left text-xs hover:bg-hover"
              >
                <span className="flex grow flex-wrap items-center gap-x-1.5 gap-y-1">
                  <FindingBadge code={code} />
                  {postureOf(angles)}
                  {simulated && <SimulatedBadge />}
                </span>
                <span className="shrink-0 leading-5 text-muted tabular-nums">{count(group.length, "time")}</span>
              </button>
              {isOpen && <Details group={group} selected={selected} onSelect={select} />}
            </li>
          );
        })}
      </ul>
    </InspectorSection>
  );
}

interface DetailsProps {
  group: ModelExit[];
  selected: ModelExit;
  onSelect(id: string): void;
}

function Details({ group, selected, onSelect }: DetailsProps): ReactElement {
  const { model, inherited } = useEditor();
  const { appearance, offsets } = useLayout(({ snapshot }) => snapshot.layout);
  const { offset, overriddenBy } = selected;
  const moved = offset && distance(offset, offsets.exitOffset);
  const heightOf = (point: Vec3): string => {
    const height = heightAboveGround(appearance, selected.angles, point);
    return Math.abs(height) < 1
      ? "On the ground"
      : `${inches(Math.abs(height))} ${height < 0 ? "under" : "above"} the ground`;
  };
  return (
    <div className="flex flex-col gap-2 px-2 pt-1 pb-2 text-xs">
      <Properties className="gap-y-1">
        <Property label="ExitOffset then">
          {offsetText(selected)}
          {offset && <p className="text-muted">{heightOf(offset)}</p>}
        </Property>
        <Property label="Now">
          {moved !== null && <p>{moved < SAME_WITHIN ? "The same" : `Moved by ${inches(moved)}`}</p>}
          {(moved === null || moved >= SAME_WITHIN) && <p className="text-muted">{heightOf(offsets.exitOffset)}</p>}
        </Property>
      </Properties>
      {overriddenBy && !inherited && (
        <p>
          <Link prefetch={false} className="link" href={exitPath(model.id, selected.id, overriddenBy.id)}>
            {overriddenBy.name}
          </Link>{" "}
          has an ExitOffset of its own, which the model’s does not change.
        </p>
      )}
      <ul aria-label="Latest times" className="flex flex-col gap-1">
        {group
          .filter((exit, index) => index < TIMES_SHOWN || exit === selected)
          .map(({ id, startedAt }) => (
            <li key={id} className="flex items-center justify-between gap-2">
              <button
                type="button"
                aria-pressed={id === selected.id}
                onClick={() => onSelect(id)}
                className="h-7 grow rounded text-left text-muted hover:text-ink aria-pressed:font-medium aria-pressed:text-ink"
              >
                <Time value={startedAt} />
              </button>
              <ButtonLink size="sm" icon={Play} href={replayPath(id)}>
                Replay
              </ButtonLink>
            </li>
          ))}
      </ul>
    </div>
  );
}
