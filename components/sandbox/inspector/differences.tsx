import type { ReactElement } from "react";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Loading } from "@/components/ui/states";
import { SWITCHES } from "@/lib/possession/switches";
import { tickText } from "../clock-text";
import { SIDE_NAMES } from "../player/state";
import { usePlayer, useSandbox } from "../player/use-player";

/** Where the same steps first go differently as shipped and hardened, and which switch is to blame. */
export function Differences(): ReactElement {
  const player = usePlayer();
  const comparison = useSandbox((state) => state.comparison);
  if (!comparison) return <Loading label="Comparing" className="grow-0" />;
  const { divergence, causes, alone } = comparison;
  const tickLink = (tick: number): ReactElement => (
    <button onClick={() => player.seek(tick)} className="link tabular-nums">
      {tickText(tick)}
    </button>
  );
  return (
    <>
      <InspectorSection title="Where they part">
        {divergence ? (
          <Properties>
            <Property label="First at">{tickLink(divergence.tick)}</Property>
            <Property label={SIDE_NAMES[0]}>{divergence.shipped}</Property>
            <Property label={SIDE_NAMES[1]}>{divergence.hardened}</Property>
            <Property label="Caused by">
              {causes.length === 0 && "Several switches together. None does it alone."}
              {causes.map((name) => (
                <p key={name}>
                  <code className="text-xs font-semibold">{name}</code>
                  <span className="block text-muted">{SWITCHES[name]}</span>
                </p>
              ))}
            </Property>
          </Properties>
        ) : (
          <p className="text-muted">They never do: these steps go the same way under both sets of rules.</p>
        )}
      </InspectorSection>
      <InspectorSection title="With one switch alone">
        <ul className="flex flex-col gap-1 text-xs">
          {alone.map(({ name, divergence: own }) => (
            <li key={name} title={SWITCHES[name]} className="flex justify-between gap-2">
              <code className="truncate">{name}</code>
              {own ? tickLink(own.tick) : <span className="shrink-0 text-faint">the same</span>}
            </li>
          ))}
        </ul>
      </InspectorSection>
    </>
  );
}
