"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { GranteeLink, VehicleLink } from "@/components/ui/links";
import { EXPIRY_CHECK_MS } from "@/components/lists/use-paged";
import { GrantEnd } from "@/components/fleet/grants/grant-end";
import { GrantMenu } from "@/components/fleet/grants/grant-menu";
import { Box, Section } from "@/components/ui/page";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Loaded } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { queries } from "@/lib/api/client";
import { ENDING_SOON } from "./overview-inputs";

export function EndingSoon(): ReactElement {
  const grants = useQuery(queries.grants.list.queryOptions({ input: ENDING_SOON, refetchInterval: EXPIRY_CHECK_MS }));
  return (
    <Section title="Next to end">
      <Box>
        <Loaded query={grants}>
          {({ items }) => (
            <Table label="Grants that end next">
              <thead>
                <tr>
                  <Th>Vehicle</Th>
                  <Th>Holder</Th>
                  <Th className="max-sm:hidden">Level</Th>
                  <Th>Ends</Th>
                  <ActionsTh />
                </tr>
              </thead>
              <tbody>
                {items.map((grant) => (
                  <Tr key={grant.id}>
                    <Td>
                      <VehicleLink vehicle={grant.vehicle} />
                    </Td>
                    <Td>
                      <GranteeLink grantee={grant.grantee} />
                    </Td>
                    <Td className="max-sm:hidden">
                      <LevelBadge level={grant.level} />
                    </Td>
                    <Td>
                      <GrantEnd grant={grant} />
                    </Td>
                    <Td className="pl-0 last:pr-2.5">
                      <GrantMenu grant={grant} />
                    </Td>
                  </Tr>
                ))}
              </tbody>
            </Table>
          )}
        </Loaded>
      </Box>
    </Section>
  );
}
