import type { HostRef } from "@/lib/api/contract/hosts";

export function hostOptions(hosts: HostRef[]): { value: string; label: string }[] {
  return hosts.map(({ id, name, simulated }) => ({ value: id, label: simulated ? `${name} (Simulated)` : name }));
}
