"use client";

import { ChevronsUpDown, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { mayLeave } from "@/components/ui/use-leave-warning";
import { ACCOUNT } from "./destinations";
import { signOut } from "./sign-out";
import { useStaff } from "./staff";

export const THEMES = [
  { value: "light", label: "Light theme", icon: Sun },
  { value: "dark", label: "Dark theme", icon: Moon },
  { value: "system", label: "System theme", icon: Monitor },
];

export function AccountMenu({ onNavigate }: { onNavigate?: () => void }): ReactElement {
  const { name, email, roles } = useStaff();
  const { theme, setTheme } = useTheme();
  const router = useRouter();

  function openAccount(): void {
    if (!mayLeave()) return;
    router.push(ACCOUNT.href);
    onNavigate?.();
  }

  const trigger = (
    <button
      type="button"
      className="mx-2.5 mb-2 flex shrink-0 items-center gap-2 rounded-md px-2 py-1.5 text-left hover:bg-ink/4"
    >
      <Avatar name={name} className="size-7 text-2xs" />
      <span className="min-w-0 grow">
        <span className="sr-only">Account: </span>
        <span className="block truncate leading-4 font-medium">{name}</span>
        <span className="block truncate text-xs text-muted capitalize">{roles.join(", ")}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-faint" />
    </button>
  );

  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>{email}</MenuLabel>
      <MenuItem icon={ACCOUNT.icon} onSelect={openAccount}>
        Sign-in and API tokens
      </MenuItem>
      <MenuSeparator />
      {THEMES.map(({ value, label, icon }) => (
        <MenuItem key={value} icon={icon} checked={theme === value} onSelect={() => setTheme(value)}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
