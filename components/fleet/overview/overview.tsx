"use client";

import { useQuery } from "@tanstack/react-query";
import { MessageCircleQuestion } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { EXPIRY_CHECK_MS } from "@/components/lists/use-paged";
import { GiveButton } from "@/components/fleet/grants/give-button";
import { useMay } from "@/components/shell/staff";
import { ButtonLink } from "@/components/ui/button";
import { Box, PageBody, PageHeader } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { Overview as Figures } from "@/lib/api/contract/system";
import { Attention, StartFleet } from "./attention";
import { EndingSoon } from "./ending-soon";
import { FirstSteps, ShowFirstSteps } from "./first-steps";
import { RecentChanges } from "./recent-changes";

export function Overview(): ReactElement {
  const figures = useQuery(queries.system.overview.queryOptions({ refetchInterval: EXPIRY_CHECK_MS }));
  const mayInspect = useMay("inspect");
  return (
    <>
      <PageHeader title="Overview">
        <ButtonLink href="/explain" icon={MessageCircleQuestion} className="max-sm:hidden">
          Explain access
        </ButtonLink>
        <GiveButton />
      </PageHeader>
      <Loaded query={figures}>
        {(data) => (
          <PageBody className="max-w-6xl">
            <Totals figures={data} />
            <div className="grid items-start gap-8 xl:grid-cols-[minmax(0,1fr)_20rem]">
              <div className="flex min-w-0 flex-col gap-8 only:col-span-full">
                <FirstSteps />
                {data.vehicles === 0 ? <StartFleet /> : <Attention figures={data} />}
                {data.grantsEndingSoon > 0 && <EndingSoon />}
                <ShowFirstSteps />
              </div>
              {mayInspect && <RecentChanges />}
            </div>
          </PageBody>
        )}
      </Loaded>
    </>
  );
}

function Totals({ figures }: { figures: Figures }): ReactElement {
  const totals = [
    { href: "/vehicles", label: "Vehicles", total: figures.vehicles },
    { href: "/characters", label: "Characters", total: figures.characters },
    { href: "/groups", label: "Groups", total: figures.groups },
  ];
  return (
    <Box className="grid grid-cols-3 divide-x">
      {totals.map(({ href, label, total }) => (
        <Link key={href} href={href} prefetch={false} className="px-4 py-3 -outline-offset-2 hover:bg-hover/40">
          <span className="block text-xl font-semibold tracking-tight tabular-nums">
            {total.toLocaleString("en-GB")}
          </span>{" "}
          <span className="text-muted">{label}</span>
        </Link>
      ))}
    </Box>
  );
}
