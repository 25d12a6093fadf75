"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { toast } from "sonner";
import { Button, type ButtonLook } from "./button";
import { IconButton } from "./icon-button";

interface CopyButtonProps extends Omit<ButtonLook, "icon"> {
  text: string | (() => string);
  /** Names a button that has no children, and so shows only its icon. */
  label?: string;
  children?: ReactNode;
}

export function CopyButton({ text, label = "Copy", children, ...look }: CopyButtonProps): ReactElement {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser did not let this page copy. Select the text and copy it yourself.");
    }
  }

  const props = { icon: copied ? Check : Copy, onClick: copy, ...look };
  return children ? <Button {...props}>{children}</Button> : <IconButton size="sm" label={label} {...props} />;
}

/** Text to be taken elsewhere, such as a token, a link or a command. */
export function CopyBox({ text, label }: { text: string; label: string }): ReactElement {
  return (
    <div className="flex shrink-0 items-start gap-2 rounded-md border bg-sunken py-1 pr-1 pl-2.5">
      <code className="min-w-0 grow py-1.5 text-xs whitespace-pre-wrap wrap-anywhere select-all">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
