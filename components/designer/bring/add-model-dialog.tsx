"use client";

import { useRouter } from "next/navigation";
import { useEffect, type ReactElement } from "react";
import { useForm } from "react-hook-form";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { pathTo, withQuery } from "@/components/ui/paths";
import { api } from "@/lib/api/client";
import { sizeWarning } from "@/lib/layout/calibrate";
import { useOpenedPrefabs } from "./opened-prefab";
import type { Brought } from "./read-files";
import { ShapeFields } from "./shape-fields";
import { useShapeSource } from "./use-shape-source";

/** "car_police" is offered as "Car police". */
function nameFromFile(stem: string): string {
  const words = stem.replace(/[-_\s]+/g, " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function AddModelDialog({ files, onClose }: Closable & { files?: File[] }): ReactElement {
  const router = useRouter();
  const source = useShapeSource(files);
  const form = useForm({ defaultValues: { name: "" } });
  const offeredName = nameFromFile(source.brought?.name ?? "");
  useEffect(() => {
    if (!form.getFieldState("name").isDirty) form.resetField("name", { defaultValue: offeredName });
  }, [form, offeredName]);

  async function add({ layout, size, prefab }: Brought, name: string): Promise<void> {
    const { id } = await api.models.create({ name, startingLayout: layout });
    useOpenedPrefabs.setState({ [id]: prefab });
    router.push(withQuery(pathTo("model", id), { tab: sizeWarning(size) ? "shape" : undefined }));
  }

  return (
    <FormDialog
      title="Add a model"
      action="Add model"
      size="md"
      disabled={!source.brought}
      onClose={onClose}
      form={form}
      onSubmit={({ name }) => add(source.brought!, name)}
    >
      <ShapeFields source={source} />
      <Field name="name" label="Name">
        <Input {...form.register("name")} placeholder="Police cruiser" />
      </Field>
    </FormDialog>
  );
}
