"use client";

import { useQuery } from "@tanstack/react-query";
import {
  BellOff,
  Box as Cube,
  Car,
  CarFront,
  ChevronRight,
  CircleCheck,
  CircleDashed,
  DoorOpen,
  Headset,
  Hourglass,
  ShieldBan,
  Scale,
  User,
  type LucideIcon,
} from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { faultOf } from "@/components/fleet/alerts/wording";
import { SOON_DAYS } from "@/components/fleet/grants/grant-end";
import { useMay } from "@/components/shell/staff";
import { count } from "@/components/ui/count";
import { Box, Section } from "@/components/ui/page";
import { pathTo } from "@/components/ui/paths";
import { Empty } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { Overview } from "@/lib/api/contract/system";

const FINDINGS_CHECK_MS = 5000;
const MODELS_NAMED = 3;

interface Task {
  href: string;
  icon: LucideIcon;
  title: string;
  detail: string;
}

export function Attention({ figures }: { figures: Overview }): ReactElement {
  const { grantsEndingSoon, unsortedVehicles, modelsWithoutLayout, unownedVehicles, impoundedVehicles } = figures;
  const mayInspect = useMay("inspect");
  const hosts = useQuery(
    queries.hosts.list.queryOptions({ input: {}, enabled: mayInspect, refetchInterval: FINDINGS_CHECK_MS }),
  );
  const findings = hosts.data?.items.reduce((sum, { openFindings }) => sum + openFindings, 0) ?? 0;
  const webhooks = useQuery(queries.webhooks.list.queryOptions({ enabled: useMay("administer") })).data?.items ?? [];
  const exitTasks = useExitTasks();
  const tasks = [
    ...webhooks
      .filter(({ paused }) => !paused)
      .flatMap((webhook) => {
        const detail = faultOf(webhook);
        return detail
          ? { href: "/alerts", icon: BellOff, title: `Alerts are not reaching ${webhook.name}`, detail }
          : [];
      }),
    findings > 0 && {
      href: "/desk",
      icon: Headset,
      title: `${count(findings, "finding is", "findings are")} open on the desk`,
      detail: "Someone may be stuck in a vehicle, or blocking its seat.",
    },
    ...exitTasks,
    mayInspect &&
      figures.disagreements > 0 && {
        href: "/disagreements",
        icon: Scale,
        title: `${count(figures.disagreements, "disagreement", "disagreements")} with the game`,
        detail: "A game server has another owner or plate, or a vehicle that was removed.",
      },
    grantsEndingSoon > 0 && {
      href: "/grants?status=ending&sort=ends&direction=asc",
      icon: Hourglass,
      title: `${count(grantsEndingSoon, "grant ends", "grants end")} within ${SOON_DAYS} days`,
      detail: "Extend those that should go on.",
    },
    unsortedVehicles > 0 && {
      href: "/vehicles?status=unsorted",
      icon: CircleDashed,
      title: `${count(unsortedVehicles, "vehicle lacks", "vehicles lack")} a plate or a model`,
      detail: "A game server reported them. Edit each to sort it into the fleet.",
    },
    modelsWithoutLayout > 0 && {
      href: "/models",
      icon: Cube,
      title: `${count(modelsWithoutLayout, "model has", "models have")} no published layout`,
      detail: "A designer has still to place the seats and the exit.",
    },
    impoundedVehicles > 0 && {
      href: "/vehicles?status=impounded",
      icon: ShieldBan,
      title: `${count(impoundedVehicles, "vehicle is", "vehicles are")} impounded`,
      detail: "An impounded vehicle admits nobody until it is released.",
    },
    unownedVehicles > 0 && {
      href: "/vehicles?status=unowned",
      icon: CarFront,
      title: `${count(unownedVehicles, "vehicle has", "vehicles have")} no owner`,
      detail: "An unowned vehicle admits only those with a grant.",
    },
  ].filter((task) => task !== false);

  return (
    <Section title="Needs attention">
      <Box>
        {tasks.length > 0 ? (
          <TaskList tasks={tasks} />
        ) : (
          <Empty icon={CircleCheck} title="Nothing needs attention">
            Grants that are about to end, and vehicles that need sorting, will appear here.
          </Empty>
        )}
      </Box>
    </Section>
  );
}

/** How a designer hears of what went wrong in the night. */
function useExitTasks(): Task[] {
  const mayDesign = useMay("design");
  const { data } = useQuery(queries.replays.troubledModels.queryOptions({ enabled: mayDesign }));
  if (!mayDesign || !data) return [];
  return data.items.slice(0, MODELS_NAMED).map(({ model, simulated, players }) => ({
    href: pathTo("model", model.id),
    icon: DoorOpen,
    title: `The exit of ${model.name} went wrong for ${count(players, simulated ? "simulated player" : "player")}`,
    detail: "See where it put them, and watch it happen.",
  }));
}

const STARTING_TASKS: Task[] = [
  {
    href: "/models",
    icon: Cube,
    title: "Upload a model",
    detail: "Place its two seats and its exit, and publish the layout.",
  },
  { href: "/characters", icon: User, title: "Add characters", detail: "One at a time, or from a sheet." },
  { href: "/vehicles", icon: Car, title: "Add a vehicle", detail: "Give it an owner, then give others access." },
];

export function StartFleet(): ReactElement {
  return (
    <Section title="Start your fleet" description="To look around first, an admin can add the demo fleet in Settings.">
      <Box>
        <TaskList tasks={STARTING_TASKS} />
      </Box>
    </Section>
  );
}

function TaskList({ tasks }: { tasks: Task[] }): ReactElement {
  return (
    <ul className="divide-y">
      {tasks.map(({ href, icon: Icon, title, detail }) => (
        <li key={href + title}>
          <Link
            href={href}
            prefetch={false}
            className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-hover/40"
          >
            <Icon className="text-muted" />
            <span className="min-w-0 grow">
              <span className="block font-medium">{title}</span> <span className="text-muted">{detail}</span>
            </span>
            <ChevronRight className="text-faint" />
          </Link>
        </li>
      ))}
    </ul>
  );
}
