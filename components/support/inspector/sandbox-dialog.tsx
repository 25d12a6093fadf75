"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, type ReactElement } from "react";
import { useForm, useWatch } from "react-hook-form";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { Loaded } from "@/components/ui/states";
import { openInSandbox, savedInSandbox } from "@/components/viewport/open-in-sandbox";
import { api } from "@/lib/api/client";
import type { Subject } from "../desk-params";

const MAX_NOTE_LENGTH = 2000;

export function SandboxDialog({ subject, onClose }: Closable & { subject: Subject }): ReactElement {
  // Not a query, which would be fetched again: the moment is the one at which the dialog opened.
  const { data, error, mutate: capture } = useMutation({ mutationFn: () => api.desk.scenario(subject) });
  useEffect(() => capture(), [capture]);
  const form = useForm({ defaultValues: { text: "" } });
  const note = useWatch({ control: form.control, name: "text" });
  const isKept = note.trim() !== "";
  // If the note then fails, another try must not save the scenario again.
  const savedId = useRef<string>(undefined);

  async function open(): Promise<void> {
    const { scenario, notes } = data!;
    if (!isKept) return openInSandbox(scenario, notes);
    const saved = { title: scenario.title!, note: [note, ...notes].join("\n\n"), scenario };
    const id = (savedId.current ??= (await api.scenarios.save(saved)).id);
    await api.desk.addNote({ characterId: subject.characterId, text: note, scenarioId: id });
    location.assign(savedInSandbox(id));
  }

  const { isSubmitting } = form.formState;
  function close(): void {
    if (!isKept || isSubmitting || window.confirm("Your staff note is not saved. Close anyway?")) onClose();
  }

  return (
    <FormDialog
      title="Open this moment in the sandbox"
      description="It becomes a scenario to replay. Nothing done there reaches the game."
      size="md"
      action={isKept ? "Keep and open" : "Open"}
      disabled={!data}
      staysOpen
      form={form}
      onSubmit={open}
      onClose={close}
    >
      <Loaded query={{ data, error, refetch: () => capture() }}>
        {({ notes }) => (
          <section aria-label="What the report could not tell" className="rounded-lg border bg-sunken px-3 py-2.5">
            <h3 className="font-medium">What the report could not tell</h3>
            <ul className="mt-1.5 flex list-disc flex-col gap-1 pl-4 wrap-anywhere text-muted">
              {notes.map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          </section>
        )}
      </Loaded>
      <Field name="text" label="Note" optional hint="With a note, the moment is kept in the character’s history.">
        <Textarea {...form.register("text")} maxLength={MAX_NOTE_LENGTH} />
      </Field>
    </FormDialog>
  );
}
