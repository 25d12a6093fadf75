"use client";

import { X } from "lucide-react";
import Link from "next/link";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { IconButton } from "@/components/ui/icon-button";
import { pathTo } from "@/components/ui/paths";
import type { Player } from "@/lib/api/contract/desk";
import { UnknownBadge } from "../vehicle-name";

/** The inspector's frame, which takes the focus and closes on Esc. */
export function Panel({ onClose, children }: { onClose: () => void; children: ReactNode }): ReactElement {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  return (
    <aside
      ref={panel}
      aria-label="Inspector"
      tabIndex={-1}
      onKeyDown={({ key, target }) => key === "Escape" && !(target instanceof HTMLTextAreaElement) && onClose()}
      className="@container relative flex min-h-0 min-w-0 grow flex-col outline-none"
    >
      {children}
      <IconButton
        icon={X}
        label="Close the inspector"
        shortcut="Esc"
        onClick={onClose}
        className="absolute top-2 right-2"
      />
    </aside>
  );
}

export function PlayerHeading({ character }: { character: Player }): ReactElement {
  return (
    <h2 className="flex min-h-8 items-center gap-2 text-[15px] font-semibold">
      {character.known ? (
        <Link prefetch={false} href={pathTo("character", character.id)} className="truncate hover:underline">
          {character.name}
        </Link>
      ) : (
        <>
          <span className="truncate">{character.name}</span>
          <UnknownBadge />
        </>
      )}
    </h2>
  );
}

export function SteamId({ character: { steamId } }: { character: Player }): ReactNode {
  return (
    steamId && (
      <span className="flex items-center gap-1 text-xs text-muted">
        Steam <code>{steamId}</code>
        <CopyButton text={steamId} label="Copy the Steam ID" />
      </span>
    )
  );
}
