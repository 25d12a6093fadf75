import { FolderOpen } from "lucide-react";
import { useRef, type ComponentProps, type ReactElement } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { fromHandle, fromInput } from "./browser-folders";
import { openFolder, reopen, useProject } from "./project-store";

type Variant = ComponentProps<typeof Button>["variant"];

function report(error: Error): void {
  if (error.name !== "AbortError") toast.error(errorText(error));
}

export function ChooseFolder({ label, variant }: { label: string; variant?: Variant }): ReactElement {
  const input = useRef<HTMLInputElement>(null);

  function choose(): void {
    if (!window.showDirectoryPicker) return input.current!.click();
    window
      .showDirectoryPicker({ id: "project" })
      .then((handle) => openFolder(fromHandle(handle)))
      .catch(report);
  }

  return (
    <>
      <Button variant={variant} icon={FolderOpen} onClick={choose}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="The project's folder"
        {...{ webkitdirectory: "" }}
        onChange={({ target }) => {
          if (target.files?.length) openFolder(fromInput(Array.from(target.files))).catch(report);
          target.value = "";
        }}
      />
    </>
  );
}

/** Opens the folder of the last visit if there was one, or any other. */
export function OpenProjectButtons(): ReactElement {
  const { remembered } = useProject();
  return (
    <>
      {remembered && (
        <Button variant="primary" onClick={() => reopen(remembered).catch(report)}>
          Open {remembered.name} again
        </Button>
      )}
      <ChooseFolder label="Choose the project's folder" variant={remembered ? undefined : "primary"} />
    </>
  );
}
