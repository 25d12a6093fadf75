"use client";

import type { ReactElement } from "react";
import { DownloadLink } from "@/components/fleet/common/download-link";
import { DataTable } from "@/components/lists/data-table";
import { usePaged } from "@/components/lists/use-paged";
import { count } from "@/components/ui/count";
import { plateOf } from "@/components/ui/links";
import { Box } from "@/components/ui/page";
import { withQuery } from "@/components/ui/paths";
import { withLocalTimes } from "@/components/ui/time-text";
import { paged, queries } from "@/lib/api/client";
import type { AffectedRow } from "@/lib/api/contract/audit";
import { differences } from "./differences";

const OUTCOMES: Record<AffectedRow["outcome"], string> = {
  started: "Started",
  ended: "Ended",
  added: "Added",
  removed: "Removed",
  changed: "Changed",
  saved: "Saved",
};

function titleOf({ type, vehicle, character, group, level }: AffectedRow): string {
  const [plate, name] = [vehicle && plateOf(vehicle), (character ?? group)?.name];
  if (type === "grant") return `${level} for ${name} on ${plate}`;
  if (type === "ownership") return `${name} as the owner of ${plate}`;
  if (type === "impound") return `The impound of ${plate}`;
  return type === "membership" ? `${name} in ${group!.name}` : (plate ?? name ?? "");
}

/** The values of a row that came or went, and only the differences of one that changed. */
function detailsOf(row: AffectedRow): string {
  const isEdit = row.before !== null && row.after !== null;
  const lines = differences(row.before, row.after)
    .filter(({ before, after }) => before !== after)
    .map(
      ({ field, before, after }) =>
        `${field}: ${isEdit ? `${before ?? "none"} → ${after ?? "none"}` : (before ?? after)}`,
    );
  return withLocalTimes(lines.join(" · "));
}

/** Every row of a change that is too large for its entry to hold. */
export function AffectedRows({ change }: { change: number }): ReactElement {
  const query = usePaged(queries.audit.rows.infiniteOptions(paged({ change, limit: 200 })));
  const total = query.data?.pages[0]?.total;
  return (
    <section className="flex shrink-0 flex-col gap-2">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium">{total === undefined ? "Affected rows" : count(total, "affected row")}</h3>
        <DownloadLink route={withQuery("/audit.csv", { search: `#${change}` })}>Export all</DownloadLink>
      </div>
      <Box className="flex max-h-72 flex-col">
        <DataTable
          label="Affected rows"
          query={query}
          idOf={(row) =>
            [row.type, row.outcome, row.vehicle?.id, row.character?.id, row.group?.id, row.level].join("\n")
          }
          columns={[
            { header: "Change", className: "w-0", cell: ({ outcome }) => OUTCOMES[outcome] },
            { header: "Row", className: "wrap-anywhere", cell: titleOf, under: detailsOf },
            { header: "Details", from: "small", className: "text-muted wrap-anywhere", cell: detailsOf },
          ]}
          empty={<p className="p-4 text-muted">No rows were recorded.</p>}
        />
      </Box>
    </section>
  );
}
