"use client";

import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Toaster as Sonner } from "sonner";
import { buttonClass } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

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
          toast: cn(
            "floating pointer-events-auto flex w-full items-center gap-2.5 px-3.5 py-3 font-sans text-sm",
            // Of those stacked behind the newest, only the edge shows.
            "data-[expanded=false]:data-[front=false]:*:opacity-0",
          ),
          content: "min-w-0 grow wrap-anywhere",
          description: "text-xs text-muted",
          actionButton: buttonClass({ size: "sm" }),
        },
      }}
    />
  );
}
