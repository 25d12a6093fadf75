"use client";

import { Box, Car, Gamepad2, History, Server, ShieldCheck, User, Users } from "lucide-react";
import { useTheme } from "next-themes";
import { useRouter } from "next/navigation";
import { Title } from "radix-ui/dialog";
import { useState, type ReactElement } from "react";
import { CommandList, type Choice } from "@/components/ui/command-list";
import { Modal } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { pathTo, withQuery } from "@/components/ui/paths";
import { mayLeave } from "@/components/ui/use-leave-warning";
import { useSearch } from "@/components/ui/use-search";
import { savedInSandbox } from "@/components/viewport/open-in-sandbox";
import { may } from "@/lib/access/roles";
import { queries } from "@/lib/api/client";
import type { SearchHit } from "@/lib/api/contract/system";
import { THEMES } from "./account-menu";
import { ACCOUNT, WORKSPACES } from "./destinations";
import { useStaff } from "./staff";

const ICONS = {
  vehicle: Car,
  character: User,
  group: Users,
  model: Box,
  scenario: Gamepad2,
  staff: ShieldCheck,
  host: Server,
};

function addressOf({ type, id, title }: SearchHit): string {
  if (type === "staff") return withQuery("/staff", { search: title });
  if (type === "host") return "/hosts";
  return type === "scenario" ? savedInSandbox(id) : pathTo(type, id);
}

export function CommandPalette({ onClose }: { onClose: () => void }): ReactElement {
  const router = useRouter();
  const { roles } = useStaff();
  const { setTheme } = useTheme();
  const [typed, setTyped] = useState("");
  const words = typed.trim();
  const found = useSearch(words, (search) =>
    queries.system.search.queryOptions({ input: { search }, enabled: search !== "" }),
  );

  const closing = (act: () => void) => (): void => {
    onClose();
    act();
  };
  const goingTo = (href: string): (() => void) => closing(() => mayLeave() && router.push(href));

  const pages = [...WORKSPACES.flatMap((workspace) => workspace.pages), ACCOUNT].filter(({ needs }) =>
    may(roles, needs),
  );
  const commands: Choice[] = [
    ...pages.map(({ href, label, icon }) => ({
      key: href,
      title: label,
      detail: "Page",
      icon,
      onSelect: goingTo(href),
    })),
    ...THEMES.map(({ value, label, icon }) => ({
      key: value,
      title: label,
      icon,
      onSelect: closing(() => setTheme(value)),
    })),
  ].filter(({ title }) => ` ${title}`.toLowerCase().includes(` ${words.toLowerCase()}`));

  const change = may(roles, "inspect") && /^(?:#|change )(\d+)$/i.exec(words)?.[1];
  if (change) {
    const onSelect = goingTo(withQuery("/audit", { search: `#${change}` }));
    commands.push({ key: "change", title: `Change ${change}`, detail: "Audit log", icon: History, onSelect });
  }

  const hits = ((words && found.data?.items) || []).map((hit) => ({
    key: `${hit.type} ${hit.id}`,
    title: hit.title,
    detail: hit.detail,
    icon: ICONS[hit.type],
    onSelect: goingTo(addressOf(hit)),
  }));
  const isAwaited = words !== "" && found.isStale;

  return (
    <Modal
      onClose={onClose}
      aria-describedby={undefined}
      className="floating inset-x-3 top-3 mx-auto flex max-h-[80dvh] max-w-xl animate-appear flex-col rounded-xl sm:top-[14dvh]"
    >
      <Title className="sr-only">Search</Title>
      <CommandList
        size="lg"
        label="Search everything"
        placeholder="Find a plate, name, id, Steam ID or page"
        search={typed}
        onSearch={setTyped}
        choices={[...commands, ...hits]}
        // Commands come first and need no answer from the server.
        isStale={isAwaited && commands.length === 0}
        error={found.error}
      />
      <p className="flex shrink-0 items-center gap-1.5 border-t px-3 py-2 text-xs text-muted max-sm:hidden">
        <Kbd>↑</Kbd>
        <Kbd>↓</Kbd> to move <Kbd className="ml-2">Enter</Kbd> to open <Kbd className="ml-2">Esc</Kbd> to close
      </p>
    </Modal>
  );
}
