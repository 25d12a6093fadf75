"use client";

import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Toaster as Sonner } from "sonner";
import { buttonClass } from "@/components/ui/button";

export function Toaster(): ReactElement {
  return (
    <Sonner
      duration={6000}
      icons={{
        success: <CircleCheck className="text-success" />,
        warning: <TriangleAlert className="text-warning" />,
        error: <CircleAlert className="text-danger" />,
      }}
      toastOptions={{
        unstyled: true,
        classNames: {
          // An open dialog turns the pointer off for the rest of the page.
          toast: "floating pointer-events-auto flex w-full items-center gap-2.5 px-3.5 py-3 font-sans text-sm",
          content: "min-w-0 grow wrap-anywhere",
          description: "text-xs text-muted",
          actionButton: buttonClass({ size: "sm" }),
        },
      }}
    />
  );
}
