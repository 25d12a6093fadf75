"use client";

import { useQuery } from "@tanstack/react-query";
import { Server } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import type { ReactElement } from "react";
import { SEVERITY_LOOKS } from "@/components/occupancy/finding-badge";
import { HostName } from "@/components/occupancy/host-status";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Notice } from "@/components/ui/notice";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { Empty, Loaded } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { queries } from "@/lib/api/client";
import type { Outputs } from "@/lib/api/contract";
import type { HostRef } from "@/lib/api/contract/hosts";
import { SEVERITY } from "@/lib/diagnosis/findings";
import { choiceText, remedyOf, RULE_LIMITS, whyNoRule } from "@/lib/diagnosis/rules";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { hostOptions } from "../host-options";
import { chosenHost, RULE_PARAMS } from "./rule-params";

const RuleDialog = dynamic(async () => (await import("./rule-dialog")).RuleDialog);

type HostRules = Outputs["rules"]["list"];

export function Rules(): ReactElement {
  const query = useQuery(queries.hosts.list.queryOptions({ input: {} }));
  const [params, set] = useQueryStates(RULE_PARAMS);
  const hosts = query.data?.items ?? [];
  const host = chosenHost(hosts, params.host);
  return (
    <>
      <PageHeader title="Rescue rules">
        {host && hosts.length === 1 && <HostName host={host} className="text-muted" />}
        {host && hosts.length > 1 && (
          <Select
            aria-label="Game server"
            options={hostOptions(hosts)}
            value={host.id}
            onChange={(host) => set({ host })}
            className="max-w-56"
          />
        )}
      </PageHeader>
      <Loaded query={query}>
        {() =>
          host ? (
            <RulesOfHost hostId={host.id} />
          ) : (
            <Empty
              icon={Server}
              title="No game server is registered"
              action={<ButtonLink href="/hosts">Go to Game servers</ButtonLink>}
            >
              Each game server has its own rules for rescuing players when no staff are there.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function RulesOfHost({ hostId }: { hostId: string }): ReactElement {
  const query = useQuery(queries.rules.list.queryOptions({ input: { hostId } }));
  return (
    <Loaded query={query}>
      {(rules) => (
        <PageBody>
          <Section
            title="Without waiting for staff"
            description={`A rule tries once for each finding, and at most ${RULE_LIMITS.attemptsPerHour} times an hour for one player. What it cannot mend stays in the queue.`}
          >
            <MissingCommands {...rules} />
            <Box>
              <RuleTable {...rules} />
            </Box>
          </Section>
          <Section title="Always left to staff">
            <dl className="grid gap-x-6 gap-y-1 sm:grid-cols-[auto_1fr] sm:gap-y-2">
              {rules.items
                .filter(({ code }) => whyNoRule(code))
                .map(({ code }) => (
                  <div key={code} className="contents">
                    <dt className="font-medium">{FINDING_TITLES[code]}</dt>
                    <dd className="text-muted max-sm:mb-2">{whyNoRule(code)}</dd>
                  </div>
                ))}
            </dl>
          </Section>
        </PageBody>
      )}
    </Loaded>
  );
}

function MissingCommands({ host, supports, items }: HostRules): ReactElement | null {
  const needed = new Set(items.flatMap(({ code }) => remedyOf(code)?.command ?? []));
  const missing = [...needed].filter((command) => supports && !supports.includes(command));
  if (missing.length === 0) return null;
  return (
    <Notice tone="warning">
      {host.name} does not take the command {missing.join(" or ")}, so a rule that needs it does nothing.
    </Notice>
  );
}

function RuleTable({ host, items }: HostRules): ReactElement {
  const isAdmin = useMay("administer");
  return (
    <Table label="Rules">
      <thead>
        <tr>
          <Th>Finding</Th>
          <Th className="max-sm:hidden">Rule</Th>
          <Th className="max-md:hidden">Last week</Th>
          {isAdmin && <ActionsTh />}
        </tr>
      </thead>
      <tbody>
        {items
          .filter(({ code }) => remedyOf(code))
          .map((rule) => (
            <RuleRow key={rule.code} host={host} rule={rule} isAdmin={isAdmin} />
          ))}
      </tbody>
    </Table>
  );
}

function RuleRow(props: { host: HostRef; rule: HostRules["items"][number]; isAdmin: boolean }): ReactElement {
  const { host, rule, isAdmin } = props;
  const { code, mode, sent, failed } = rule;
  const open = useOpenDialog();
  const { icon: Icon, className } = SEVERITY_LOOKS[SEVERITY[code]];
  const text = <span className="inline-block first-letter:uppercase">{choiceText(rule)}</span>;
  const choice = mode === "staff" ? <span className="text-muted">{text}</span> : <Badge tone="accent">{text}</Badge>;
  return (
    <Tr>
      <Td className="max-sm:py-2">
        <span className="flex items-center gap-2 font-medium">
          <Icon className={className} />
          {FINDING_TITLES[code]}
        </span>
        <div className="mt-1 pl-6 sm:hidden">{choice}</div>
      </Td>
      <Td className="max-sm:hidden">{choice}</Td>
      <Td className="text-muted tabular-nums max-md:hidden">
        {(sent > 0 || mode !== "staff") && `${sent} sent`}
        {failed > 0 && <span className="text-danger">, {failed} failed</span>}
      </Td>
      {isAdmin && (
        <Td className="text-right last:pr-2.5">
          <Button
            size="sm"
            variant="ghost"
            aria-label={`Change the rule for ${FINDING_TITLES[code]}`}
            onClick={() => open(RuleDialog, { host, rule })}
          >
            Change
          </Button>
        </Td>
      )}
    </Tr>
  );
}
