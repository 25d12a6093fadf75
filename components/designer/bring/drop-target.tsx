"use client";

import { fromEvent, type FileWithPath } from "file-selector";
import { Upload } from "lucide-react";
import { useState, type DragEvent, type ReactElement, type ReactNode } from "react";
import { toast } from "sonner";
import { cn } from "@/components/ui/cn";

interface DropTargetProps {
  label: string;
  disabled?: boolean;
  /** Folders are opened, and each file is named by its path in them. */
  onFiles: (files: File[]) => void;
  className?: string;
  children: ReactNode;
}

export function DropTarget({ label, disabled, onFiles, className, children }: DropTargetProps): ReactElement {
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
    const files = (await fromEvent(event).catch(() => [])) as FileWithPath[];
    if (files.length === 0) toast.error("No file could be read from what was dropped.");
    else onFiles(files.map((file) => new File([file], file.path.replace(/^\.?\//, ""))));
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
