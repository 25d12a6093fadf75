import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Textarea } from "@/components/ui/input";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { api } from "@/lib/api/client";

export function NoteForm({ characterId }: { characterId: string }): ReactElement {
  const form = useForm({ defaultValues: { text: "" } });
  const { isDirty } = form.formState;
  useLeaveWarning(isDirty, "Your staff note is not saved. Leave anyway?");

  async function add({ text }: { text: string }): Promise<void> {
    await api.desk.addNote({ characterId, text });
    // What was typed on while it was being sent is not saved, and so stays.
    if (form.getValues("text") === text) form.reset();
  }

  return (
    <Form
      action="Add note"
      form={form}
      onSubmit={add}
      className="gap-2"
      buttonClassName={cn("self-end", !isDirty && "hidden")}
    >
      <Field name="text" label="Staff note">
        <Textarea rows={2} {...form.register("text")} placeholder="For whoever helps them next" />
      </Field>
    </Form>
  );
}
