import { textParam } from "@/components/lists/list-params";
import type { HostRef } from "@/lib/api/contract/hosts";

export const RULE_PARAMS = { host: textParam };

/** Without a choice, a real game server comes before a simulated one. */
export function chosenHost(hosts: HostRef[], id: string): HostRef | undefined {
  return hosts.find((host) => host.id === id) ?? hosts.find(({ simulated }) => !simulated) ?? hosts[0];
}
