import {
  Bot,
  BellRing,
  Box,
  Car,
  CircleUser,
  FileSpreadsheet,
  Gamepad2,
  Headset,
  History,
  KeyRound,
  LayoutDashboard,
  MessageCircleQuestion,
  Scale,
  Server,
  Settings,
  ShieldCheck,
  User,
  Users,
  type LucideIcon,
} from "lucide-react";
import type { Permission } from "@/lib/access/roles";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
  needs: Permission;
}

/** The pages of each workspace, for the sidebar and the command palette. */
export const WORKSPACES: { name: string; pages: Destination[] }[] = [
  {
    name: "Fleet",
    pages: [
      { href: "/", label: "Overview", icon: LayoutDashboard, needs: "use" },
      { href: "/vehicles", label: "Vehicles", icon: Car, needs: "use" },
      { href: "/characters", label: "Characters", icon: User, needs: "use" },
      { href: "/groups", label: "Groups", icon: Users, needs: "use" },
      { href: "/grants", label: "Grants", icon: KeyRound, needs: "use" },
      { href: "/explain", label: "Explain access", icon: MessageCircleQuestion, needs: "use" },
    ],
  },
  {
    name: "Design",
    pages: [
      { href: "/models", label: "Models", icon: Box, needs: "use" },
      { href: "/sandbox", label: "Sandbox", icon: Gamepad2, needs: "use" },
    ],
  },
  {
    name: "Support",
    pages: [
      { href: "/desk", label: "Desk", icon: Headset, needs: "inspect" },
      { href: "/rules", label: "Rescue rules", icon: Bot, needs: "inspect" },
      { href: "/hosts", label: "Game servers", icon: Server, needs: "inspect" },
    ],
  },
  {
    name: "Manage",
    pages: [
      { href: "/disagreements", label: "Disagreements", icon: Scale, needs: "inspect" },
      { href: "/audit", label: "Audit log", icon: History, needs: "inspect" },
      { href: "/sheets", label: "Sheets", icon: FileSpreadsheet, needs: "inspect" },
      { href: "/staff", label: "Staff", icon: ShieldCheck, needs: "inspect" },
      { href: "/alerts", label: "Alerts", icon: BellRing, needs: "administer" },
      { href: "/settings", label: "Settings", icon: Settings, needs: "administer" },
    ],
  },
];

export const ACCOUNT: Destination = { href: "/account", label: "Account", icon: CircleUser, needs: "use" };

export function isWithin(pathname: string, { href }: Destination): boolean {
  return pathname === href || pathname.startsWith(`${href}/`);
}
