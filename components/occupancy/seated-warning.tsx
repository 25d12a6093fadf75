"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { count } from "@/components/ui/count";
import { Notice } from "@/components/ui/notice";
import { queries } from "@/lib/api/client";
import type { Inputs } from "@/lib/api/contract";
import { POLLED } from "./age";
import { HostLine } from "./host-status";

const NAMED = 4;

/** For a dialog that is about to end some access. It shows only if someone is in a seat on the strength of it. */
export function SeatedWarning(ending: Inputs["desk"]["affected"]): ReactElement | null {
  const { data } = useQuery(queries.desk.affected.queryOptions({ input: ending, ...POLLED }));
  const seated = data?.items ?? [];
  if (seated.length === 0) return null;
  return (
    <Notice tone="warning" title={`This affects ${count(seated.length, "character")} in a seat`}>
      <ul className="my-1.5 flex flex-col gap-1.5">
        {seated.slice(0, NAMED).map(({ host, character, vehicle, seat }) => (
          <li key={`${host.id} ${character.id}`}>
            {character.name} is in the {seat.toLowerCase()} seat of {vehicle.name}.
            <HostLine host={host} />
          </li>
        ))}
        {seated.length > NAMED && <li>And {seated.length - NAMED} more.</li>}
      </ul>
      <p className="text-muted">Nobody is thrown out. They are flagged on the desk, and cannot get in again.</p>
    </Notice>
  );
}
