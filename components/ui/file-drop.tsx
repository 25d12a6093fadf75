"use client";

import { Upload } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { cn } from "./cn";

interface FileDropProps {
  label: string;
  hint?: ReactNode;
  accept?: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles: (files: [File, ...File[]]) => void;
  className?: string;
}

/** A file input that covers its whole box, so that the browser itself handles a click, a key or a drop. */
export function FileDrop({ label, hint, onFiles, className, ...input }: FileDropProps): ReactElement {
  const [isOver, setIsOver] = useState(false);
  return (
    <div
      className={cn(
        "relative flex shrink-0 flex-col items-center justify-center gap-1 rounded-lg border border-dashed border-line-strong bg-sunken px-4 py-7 text-center",
        "outline-accent-ink hover:border-faint has-focus-visible:outline-2",
        isOver && "border-accent bg-accent/8",
        className,
      )}
    >
      <Upload className="mb-1 size-5 text-faint" />
      <span className="font-medium wrap-anywhere">{label}</span>
      <span className="text-xs text-muted">{hint ?? "Drop it here, or click to choose."}</span>
      <input
        type="file"
        aria-label={label}
        onDragEnter={() => setIsOver(true)}
        onDragLeave={() => setIsOver(false)}
        onDrop={() => setIsOver(false)}
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          if (first) onFiles([first, ...others]);
          // Choosing the same file again, after mending it, must count as a change.
          target.value = "";
        }}
        className="absolute inset-0 size-full opacity-0 enabled:cursor-pointer"
        {...input}
      />
    </div>
  );
}
