import type { ReactNode } from "react";
import { useTab } from "@/components/designer/tabs";
import { useEditor, usePrefab, useLayout } from "@/components/designer/editor/editor-context";
import { Banner } from "@/components/designer/workbench";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/api/client";
import { storeShape } from "@/lib/api/project-models";
import { sizeInGame } from "@/lib/layout/calibrate";
import { differingOffsets, isSameShape } from "@/lib/layout/differences";
import { sizeText } from "@/lib/layout/inches";
import type { VehicleShape } from "@/lib/layout/measure-vehicle";

/** Says where the game's project differs from the model: in its shape, or else in its offsets. */
export function ProjectBanner(): ReactNode {
  const { model } = useEditor();
  const opened = usePrefab();
  const appearance = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const [tab, setTab] = useTab();
  const prefab = opened?.isLinked ? opened : undefined;
  if (prefab?.shape && !isSameShape(appearance, prefab.shape.layout.appearance))
    return <OtherShape shape={prefab.shape} />;

  const differs = prefab
    ? model.layout && differingOffsets(model.layout.offsets, prefab.inRoot).length > 0
    : model.prefabDiffers;
  if (!differs) return null;
  const show = tab !== "prefab" && (
    <Button size="sm" onClick={() => setTab("prefab")}>
      Show
    </Button>
  );
  return (
    <Banner action={show}>
      {model.prefabPath} {prefab ? "has" : "had, when it was last seen,"} other offsets than revision{" "}
      {model.published!.number}.
    </Banner>
  );
}

function OtherShape({ shape }: { shape: VehicleShape }): ReactNode {
  const { layoutStore, isEditable } = useEditor();
  const appearance = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const outline = useLayout(({ measurement }) =>
    measurement?.shapeId === appearance.shapeId ? measurement.outline : undefined,
  );
  const swap = useAction(async () => {
    await storeShape(api, shape);
    layoutStore.getState().reshape(shape.layout.appearance);
  });
  if (appearance.shapeId && !outline) return null;

  const [own, theirs] = [sizeText(sizeInGame(appearance, outline)), sizeText(shape.size)];
  const action = isEditable && (
    <Button size="sm" busy={swap.isPending} onClick={() => swap.mutate()}>
      Use the project's shape
    </Button>
  );
  return (
    <Banner tone={own === theirs ? "info" : "warning"} action={action}>
      {own === theirs
        ? `The project's shape has changed, though both are ${own}.`
        : `This shape is ${own}, but the project builds one of ${theirs}.`}{" "}
      {swap.error && errorText(swap.error)}
    </Banner>
  );
}
