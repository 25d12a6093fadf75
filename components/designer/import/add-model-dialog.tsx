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
import { nameFromStem } from "@/lib/formats/model/files";
import { sizeWarning } from "@/lib/layout/calibrate";
import { keepPrefab } from "@/components/designer/prefab/opened-prefab";
import type { ImportedShape } from "./read-files";
import { ShapeFields } from "./shape-fields";
import { useShapeSource } from "./use-shape-source";

export function AddModelDialog({ files, onClose }: Closable & { files?: File[] }): ReactElement {
  const router = useRouter();
  const source = useShapeSource(files);
  const form = useForm({ defaultValues: { name: "" } });
  const offeredName = nameFromStem(source.imported?.name ?? "");
  useEffect(() => {
    if (!form.getFieldState("name").isDirty) form.resetField("name", { defaultValue: offeredName });
  }, [form, offeredName]);

  async function add({ layout, size, sizedBy, prefab }: ImportedShape, name: string): Promise<void> {
    const { id } = await api.models.create({ name, startingLayout: layout });
    keepPrefab(id, prefab);
    router.push(
      withQuery(pathTo("model", id), { tab: sizedBy !== "project" && sizeWarning(size) ? "shape" : undefined }),
    );
  }

  return (
    <FormDialog
      title="Add a model"
      action="Add model"
      size="md"
      disabled={!source.imported}
      onClose={onClose}
      form={form}
      onSubmit={({ name }) => add(source.imported!, name)}
    >
      <ShapeFields source={source} />
      <Field name="name" label="Name">
        <Input {...form.register("name")} placeholder="Police cruiser" />
      </Field>
    </FormDialog>
  );
}
