import {
  BrickWall,
  CarFront,
  FlipVertical2,
  Footprints,
  Ghost,
  Trash2,
  Unplug,
  Users,
  type LucideIcon,
} from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { Section } from "@/components/ui/page";
import { EXAMPLES, type ExampleName } from "@/lib/sandbox/examples";

const CLASSICS: { example: ExampleName; name: string; icon: LucideIcon }[] = [
  { example: "as-shipped-ghost", name: "Ghost in the seat", icon: Ghost },
  { example: "exit-blocked", name: "Blocked exit", icon: BrickWall },
  { example: "seat-race", name: "Race for a seat", icon: Users },
  { example: "flipped-roof-exit", name: "Flipped car", icon: FlipVertical2 },
  { example: "destroyed-while-occupied", name: "Vehicle deleted", icon: Trash2 },
  { example: "disconnect-frees-seat", name: "Lost context", icon: Unplug },
  { example: "recover-player", name: "Recovery on foot", icon: Footprints },
  { example: "recover-vehicle", name: "Recovery in the seat", icon: CarFront },
];

const OTHERS = (Object.keys(EXAMPLES) as ExampleName[]).filter((name) =>
  CLASSICS.every(({ example }) => example !== name),
);

export function Gallery({ onChoose }: { onChoose: () => void }): ReactElement {
  const linkTo = (example: ExampleName): Parameters<typeof Link>[0] => ({
    href: `/sandbox?example=${example}`,
    prefetch: false,
    onNavigate: onChoose,
  });
  return (
    <Section title="Classic faults" description="Watch one, step through it, or take over halfway.">
      <ul className="grid gap-px overflow-hidden rounded-lg border bg-line sm:grid-cols-2 lg:grid-cols-4">
        {CLASSICS.map(({ example, name, icon: Icon }) => (
          <li key={example} className="flex bg-surface">
            <Link {...linkTo(example)} className="flex grow flex-col gap-1 p-3 -outline-offset-2 hover:bg-hover/60">
              <span className="flex items-center gap-2 font-medium">
                <Icon className="text-accent-ink" />
                {name}
              </span>
              <span className="text-xs text-muted">{EXAMPLES[example].title}</span>
            </Link>
          </li>
        ))}
      </ul>
      <details>
        <summary className="w-fit rounded text-muted hover:text-ink">{OTHERS.length} more scenarios</summary>
        <ul className="mt-2 gap-8 sm:columns-2">
          {OTHERS.map((example) => (
            <li key={example} className="py-1">
              <Link {...linkTo(example)} className="link">
                {EXAMPLES[example].title}
              </Link>
            </li>
          ))}
        </ul>
      </details>
    </Section>
  );
}
