"use client";

import { Menu, Search } from "lucide-react";
import { lazy, startTransition, Suspense, useEffect, useState, type ReactElement, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { DialogHost } from "@/components/ui/dialog-host";
import { LiveUpdates } from "./live-updates";
import { Logo } from "./logo";
import { PageGuard } from "./page-guard";
import { Sidebar } from "./sidebar";

const Drawer = lazy(async () => ({ default: (await import("./drawer")).Drawer }));
const CommandPalette = lazy(async () => ({ default: (await import("./command-palette")).CommandPalette }));

/** The frame around every staff page: the sidebar, a drawer in its place on a phone, and the command palette. */
export function Shell({ children }: { children: ReactNode }): ReactElement {
  const [layer, setLayer] = useState<"drawer" | "palette">();
  const close = (): void => setLayer(undefined);
  const search = (): void => startTransition(() => setLayer("palette"));

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      startTransition(() => setLayer((open) => (open === "palette" ? undefined : "palette")));
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <div className="flex h-dvh max-md:flex-col">
      <a href="#page" className={buttonClass({ className: "fixed -top-12 left-3 z-50 focus:top-3" })}>
        Skip to the page
      </a>
      <header className="flex h-12 shrink-0 items-center gap-1 border-b px-1 md:hidden">
        <Button
          variant="ghost"
          icon={Menu}
          aria-label="Open the menu"
          onClick={() => startTransition(() => setLayer("drawer"))}
          className="h-10"
        />
        <Logo />
        <Button variant="ghost" icon={Search} aria-label="Search" onClick={search} className="ml-auto h-10" />
      </header>
      <div className="w-54 shrink-0 max-md:hidden">
        <Sidebar onSearch={search} />
      </div>
      <main
        id="page"
        tabIndex={-1}
        className="relative flex min-h-0 min-w-0 grow flex-col overflow-hidden bg-surface outline-none md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-control"
      >
        <DialogHost>
          <PageGuard>{children}</PageGuard>
        </DialogHost>
      </main>
      <LiveUpdates />
      <Suspense>
        {layer === "drawer" && <Drawer onSearch={search} onClose={close} />}
        {layer === "palette" && <CommandPalette onClose={close} />}
      </Suspense>
    </div>
  );
}
