"use client";

import { Upload } from "lucide-react";
import { useState, type DragEvent, type ReactElement, type ReactNode } from "react";
import { toast } from "sonner";
import { droppedFolder, type ChosenFolder } from "@/components/designer/project/browser-folders";
import { cn } from "@/components/ui/cn";
import { errorText } from "@/components/ui/error-text";
import { droppedFiles, filesIn } from "./dropped-files";

interface DropTargetProps {
  label: string;
  disabled?: boolean;
  /** Folders are opened, and each file is named by its path in them. */
  onFiles: (files: File[]) => void;
  /** Gets a lone folder first, unread. It returns whether it has taken it. */
  onFolder?: (folder: ChosenFolder) => Promise<boolean>;
  className?: string;
  children: ReactNode;
}

export function DropTarget({ label, disabled, onFiles, onFolder, className, children }: DropTargetProps): ReactElement {
  const [isOver, setIsOver] = useState(false);

  // React also sends the events of a dialog that a child has opened, which is elsewhere on the page.
  const isOurs = (event: DragEvent): boolean =>
    !disabled && event.dataTransfer.types.includes("Files") && event.currentTarget.contains(event.target as Node);

  function welcome(event: DragEvent): void {
    if (!isOurs(event)) return;
    event.preventDefault();
    setIsOver(true);
  }

  async function onDrop(event: DragEvent): Promise<void> {
    setIsOver(false);
    if (!isOurs(event)) return;
    event.preventDefault();
    try {
      const [folder, loose] = await Promise.all([droppedFolder(event.dataTransfer), droppedFiles(event.dataTransfer)]);
      if (folder && (await onFolder?.(folder))) return;
      const files = folder ? await filesIn(folder) : loose;
      if (files.length === 0) toast.error("No file could be read from what was dropped.");
      else onFiles(files);
    } catch (error) {
      toast.error(errorText(error as Error));
    }
  }

  return (
    <div className={cn("relative", className)} onDragEnter={welcome} onDragOver={welcome} onDrop={onDrop}>
      {children}
      {isOver && (
        <div
          onDragLeave={() => setIsOver(false)}
          className="absolute inset-0 z-30 flex items-center justify-center rounded-lg border-2 border-dashed border-accent bg-surface/85"
        >
          <p className="pointer-events-none flex items-center gap-2 font-medium text-accent-ink">
            <Upload />
            {label}
          </p>
        </div>
      )}
    </div>
  );
}
