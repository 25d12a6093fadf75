import { useState, type ReactElement } from "react";
import { useForm } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { CopyBox } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Textarea } from "@/components/ui/input";
import { NumberInput } from "@/components/ui/number-input";
import { savedInSandbox } from "@/components/viewport/open-in-sandbox";
import { api } from "@/lib/api/client";
import { secondsOf, TICK } from "@/lib/sandbox/scenario/time";
import { useIsSideBySide, usePlayer, useSandbox } from "./player/use-player";

/** Saves what has been played, and then gives its link. */
export function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const player = usePlayer();
  const { tick, end } = useSandbox(({ snapshot }) => snapshot);
  const who = useSandbox((state) => state.who);
  const isCompared = useIsSideBySide();
  const [chosenMoment, setChosenMoment] = useState<number>();
  const [savedId, setSavedId] = useState<string>();
  const form = useForm({ defaultValues: { title: player.state.info.title ?? "", note: "" } });
  const at = chosenMoment ?? secondsOf(tick);

  async function save(values: { title: string; note: string }): Promise<void> {
    // A run that played on would be another scenario, and so a second one, if this has to be tried again.
    player.pause();
    const { id } = await api.scenarios.save({ ...values, scenario: await player.scenario() });
    player.set({ isUnsaved: false });
    setSavedId(id);
  }

  if (savedId === undefined) {
    return (
      <FormDialog
        title="Share this scenario"
        description="It is saved with the shapes, offsets and grants that it has now. Later changes to the fleet do not alter it."
        action="Save and get a link"
        staysOpen
        form={form}
        onSubmit={save}
        onClose={onClose}
      >
        <Field label="Title" name="title">
          <Input {...form.register("title")} />
        </Field>
        <Field label="Note" name="note" optional>
          <Textarea {...form.register("note")} placeholder="What to look for" />
        </Field>
      </FormDialog>
    );
  }
  return (
    <Dialog
      title="The scenario is saved"
      description="Any member of staff can open this link."
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <Field label="Opens at">
        <NumberInput
          value={at}
          onChange={setChosenMoment}
          min={0}
          max={secondsOf(end)}
          step={TICK}
          unit="s"
          className="w-32"
        />
      </Field>
      <CopyBox label="Copy the link" text={location.origin + savedInSandbox(savedId, { at, who, isCompared })} />
    </Dialog>
  );
}
