"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Circle, CircleCheck, ListChecks } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { toast } from "sonner";
import { useMay } from "@/components/shell/staff";
import { Button, ButtonLink } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { Box, Section } from "@/components/ui/page";
import { TerminalCommand } from "@/components/ui/terminal-command";
import { useAction } from "@/components/ui/use-action";
import { api, queries } from "@/lib/api/client";
import type { FirstSteps as Progress } from "@/lib/api/contract/first-steps";

/** A report or a delivery is no change, so nothing announces it. */
const CHECK_MS = 3000;

interface Step {
  name: Exclude<keyof Progress, "hidden">;
  title: string;
  /** What ticks it. */
  doneWhen: string;
  how: ReactNode;
}

const Code = ({ children }: { children: string }): ReactElement => <code className="text-xs text-ink">{children}</code>;

const STEPS: Step[] = [
  {
    name: "project",
    title: "Open your game’s project",
    doneWhen: "a model has been made from one of its prefabs",
    how: (
      <>
        <p>Motorpool finds the vehicle prefabs in your s&amp;box project, and checks their seats and exits.</p>
        <ButtonLink href="/models/project">Open a project</ButtonLink>
      </>
    ),
  },
  {
    name: "library",
    title: "Install the library",
    doneWhen: "your game first connects",
    how: (
      <>
        <p>
          On Motorpool’s machine, run this in the folder that holds your <Code>.sbproj</Code>. Then follow{" "}
          <Code>Libraries/Motorpool/README.md</Code> to connect it to your game’s code.
        </p>
        <div className="self-stretch text-ink">
          <TerminalCommand words="sbox install ." />
        </div>
      </>
    ),
  },
  {
    name: "report",
    title: "See the first report",
    doneWhen: "a game server that is not simulated reports",
    how: (
      <>
        <p>
          Register your game server to get its key. Start it with that as <Code>+motorpool_key</Code>, and with
          Motorpool’s address as <Code>+motorpool_url</Code>.
        </p>
        <ButtonLink href="/hosts">Go to Game servers</ButtonLink>
      </>
    ),
  },
  {
    name: "alert",
    title: "Set an alert",
    doneWhen: "a message arrives, such as the test",
    how: (
      <>
        <p>Add your staff’s Discord channel, so that someone hears of a stuck player with nobody signed in.</p>
        <ButtonLink href="/alerts">Go to Alerts</ButtonLink>
      </>
    ),
  },
];

const isFinished = (progress: Progress): boolean => STEPS.every(({ name }) => progress[name]);

/** Undefined for those who cannot take the steps, and once all are done. */
function useProgress(): Progress | undefined {
  const isAdmin = useMay("administer");
  const { data } = useQuery(
    queries.firstSteps.get.queryOptions({
      enabled: isAdmin,
      refetchInterval: ({ state }) => (!state.data || state.data.hidden || isFinished(state.data) ? false : CHECK_MS),
    }),
  );
  return data && !isFinished(data) ? data : undefined;
}

function useSetHidden(): (hidden: boolean) => void {
  const { mutate } = useAction((hidden: boolean) => api.firstSteps.setHidden({ hidden }));
  return (hidden) => mutate(hidden, { onError: (error) => toast.error(errorText(error)) });
}

export function FirstSteps(): ReactNode {
  const progress = useProgress();
  const setHidden = useSetHidden();
  if (!progress || progress.hidden) return null;
  const next = STEPS.find(({ name }) => !progress[name]);
  return (
    <Section
      title="Connect your own game"
      description={`${STEPS.filter(({ name }) => progress[name]).length} of ${STEPS.length} steps done.`}
      actions={
        <Button size="sm" variant="ghost" onClick={() => setHidden(true)}>
          Put away
        </Button>
      }
    >
      <Box>
        <ol className="divide-y">
          {STEPS.map((step) => (
            <StepRow key={step.name} step={step} isDone={progress[step.name]} isNext={step === next} />
          ))}
        </ol>
      </Box>
    </Section>
  );
}

/** The way back to steps that were put away. */
export function ShowFirstSteps(): ReactNode {
  const setHidden = useSetHidden();
  return (
    useProgress()?.hidden && (
      <Button variant="ghost" size="sm" icon={ListChecks} className="self-start" onClick={() => setHidden(false)}>
        Show the steps to connect your own game
      </Button>
    )
  );
}

function StepRow({ step, isDone, isNext }: { step: Step; isDone: boolean; isNext: boolean }): ReactElement {
  return (
    <li>
      <details open={isNext} className="group">
        <summary className="flex cursor-pointer list-none items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-hover/40 [&::-webkit-details-marker]:hidden">
          {isDone ? <CircleCheck className="text-success" /> : <Circle className="text-faint" />}
          <span className={isDone ? "grow text-muted" : "grow font-medium"}>
            {step.title}
            <span className="sr-only">{isDone ? ", done" : ", to do"}</span>
          </span>
          <ChevronDown className="text-faint group-open:rotate-180" />
        </summary>
        <div className="flex flex-col items-start gap-2.5 pt-1 pr-4 pb-4 pl-11 text-muted">
          {step.how}
          {!isDone && <p className="text-xs">This ticks itself when {step.doneWhen}.</p>}
        </div>
      </details>
    </li>
  );
}
