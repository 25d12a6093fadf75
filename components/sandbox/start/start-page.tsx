import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { FileDrop } from "@/components/ui/file-drop";
import { Notice } from "@/components/ui/notice";
import { PageBody, PageHeader, Section } from "@/components/ui/page";
import { mayLeave } from "@/components/ui/use-leave-warning";
import { FleetChooser } from "./fleet-chooser";
import { Gallery } from "./gallery";
import { SavedScenarios } from "./saved-scenarios";

interface StartPageProps {
  /** The scenario that was open a moment ago. */
  last?: { href: string; title: string };
  /** Called before leaving for a scenario that is to start afresh. */
  onChoose: () => void;
  onFile: (file: File) => Promise<void>;
}

export function StartPage({ last, onChoose, onFile }: StartPageProps): ReactElement {
  const router = useRouter();
  const file = useMutation({ mutationFn: onFile });
  return (
    <>
      <PageHeader title="Sandbox" />
      <PageBody>
        {last && (
          <Notice
            title={last.title}
            action={
              <Button size="sm" onClick={() => router.push(last.href)}>
                Carry on
              </Button>
            }
          >
            It is as you left it, until you open another scenario or leave the sandbox.
          </Notice>
        )}
        <div className="grid gap-8 md:grid-cols-2">
          <Section title="From the fleet" description="A copy, with real shapes, offsets, owners and grants.">
            <FleetChooser
              onOpen={(href) => {
                if (!mayLeave()) return;
                onChoose();
                router.push(href);
              }}
            />
          </Section>
          <Section title="From a file" description="One that was downloaded here, or written by hand or by the fuzzer.">
            <FileDrop
              label="Scenario file"
              accept=".json,application/json"
              disabled={file.isPending}
              onFiles={([chosen]) => mayLeave() && file.mutate(chosen)}
              className="grow py-4"
            />
          </Section>
        </div>
        {file.error && (
          <Notice tone="danger" title={`${file.variables.name} cannot be played`}>
            <p className="whitespace-pre-line">{file.error.message}</p>
          </Notice>
        )}
        <Gallery onChoose={onChoose} />
        <SavedScenarios onChoose={onChoose} />
      </PageBody>
    </>
  );
}
