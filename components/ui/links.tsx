import { Users } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactElement } from "react";
import { Avatar } from "./avatar";
import { cn } from "./cn";
import { pathTo } from "./paths";
import type { Grantee, Named, VehicleRef } from "@/lib/api/contract/refs";

/** A vehicle that a game server reported may have no plate yet. */
export function plateOf({ id, plate }: VehicleRef): string {
  return plate ?? id;
}

export function namedVehicle(vehicle: VehicleRef): Named {
  return { id: vehicle.id, name: plateOf(vehicle) };
}

function QuietLink({ className, ...rest }: ComponentProps<typeof Link>): ReactElement {
  return (
    <Link
      prefetch={false}
      className={cn(
        "inline-flex max-w-36 items-center gap-1.5 rounded align-middle underline-offset-2 hover:underline sm:max-w-52",
        className,
      )}
      {...rest}
    />
  );
}

export function VehicleLink({ vehicle }: { vehicle: VehicleRef }): ReactElement {
  return (
    <QuietLink
      href={pathTo("vehicle", vehicle.id)}
      className="h-6 border border-line-strong bg-sunken px-1.5 font-mono text-xs font-medium"
    >
      <span className="truncate">{plateOf(vehicle)}</span>
    </QuietLink>
  );
}

export function CharacterLink({ character }: { character: Named }): ReactElement {
  return (
    <QuietLink href={pathTo("character", character.id)} title={character.id}>
      <Avatar name={character.name} />
      <span className="truncate">{character.name}</span>
    </QuietLink>
  );
}

export function GroupLink({ group }: { group: Named }): ReactElement {
  return (
    <QuietLink href={pathTo("group", group.id)}>
      <span className="flex size-5 shrink-0 items-center justify-center rounded bg-accent/12 text-accent-ink">
        <Users className="size-3" />
      </span>
      <span className="truncate">{group.name}</span>
    </QuietLink>
  );
}

export function GranteeLink({ grantee }: { grantee: Grantee }): ReactElement {
  return grantee.type === "group" ? <GroupLink group={grantee} /> : <CharacterLink character={grantee} />;
}

export function ModelLink({ model }: { model: Named }): ReactElement {
  return (
    <QuietLink href={pathTo("model", model.id)}>
      <span className="truncate">{model.name}</span>
    </QuietLink>
  );
}
