"use client";

import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Controller, useForm } from "react-hook-form";
import { RoleBadges, RolesField } from "@/components/shell/roles-field";
import { useStaff } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/checkbox-field";
import { Confirm } from "@/components/ui/confirm";
import { CopyBox } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Box, Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { Empty, Loaded } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { api, queries } from "@/lib/api/client";
import type { ApiToken } from "@/lib/api/contract/staff";

const LIFETIMES = [
  { value: "7", label: "In 7 days" },
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

const endAfter = (days: string): string | undefined =>
  days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : undefined;
const hasExpired = ({ expiresAt }: ApiToken): boolean => expiresAt !== null && Date.parse(expiresAt) <= Date.now();

export function ApiTokens(): ReactElement {
  const tokens = useQuery(queries.tokens.list.queryOptions());
  const open = useOpenDialog();
  return (
    <Section
      title="API tokens"
      description={
        <>
          A script with a token acts in your name, within your roles. The routes are in the{" "}
          <a href="/api-reference" className="link">
            API reference
          </a>
          .
        </>
      }
      actions={
        <Button icon={Plus} onClick={() => open(NewTokenDialog, {})}>
          New token
        </Button>
      }
    >
      <Box>
        <Loaded query={tokens}>
          {({ items }) =>
            items.length > 0 ? (
              <TokenTable tokens={items} />
            ) : (
              <Empty icon={KeyRound} title="You have no tokens">
                Make one for each script, so that you can revoke it alone.
              </Empty>
            )
          }
        </Loaded>
      </Box>
    </Section>
  );
}

function TokenTable({ tokens }: { tokens: ApiToken[] }): ReactElement {
  const open = useOpenDialog();
  const revoke = ({ id, name }: ApiToken): void =>
    open(Confirm, {
      title: `Revoke ${name}?`,
      description: "Scripts that use it stop working at once. This cannot be undone.",
      action: "Revoke token",
      danger: true,
      onConfirm: () => api.tokens.revoke({ id }),
    });
  return (
    <Table label="Your tokens">
      <thead>
        <tr>
          <Th>Name</Th>
          <Th className="max-sm:hidden">Roles</Th>
          <Th>Last used</Th>
          <Th className="max-sm:hidden">Expires</Th>
          <Th>
            <span className="sr-only">Actions</span>
          </Th>
        </tr>
      </thead>
      <tbody>
        {tokens.map((token) => (
          <Tr key={token.id}>
            <Td className="py-2">
              <p className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
                {token.name}
                {token.readOnly && <Badge>Read-only</Badge>}
                {hasExpired(token) && <Badge tone="danger">Expired</Badge>}
              </p>
              <p className="font-mono text-xs text-muted">{token.hint}…</p>
            </Td>
            <Td className="max-sm:hidden">
              <RoleBadges roles={token.roles} />
            </Td>
            <Td className="text-muted">
              {token.lastUsedAt ? <Time value={token.lastUsedAt} format="relative" /> : "No use recorded"}
            </Td>
            <Td className="text-muted max-sm:hidden">
              {token.expiresAt ? <Time value={token.expiresAt} format="date" /> : "Never"}
            </Td>
            <Td className="text-right">
              <Button size="sm" aria-label={`Revoke ${token.name}`} onClick={() => revoke(token)}>
                Revoke
              </Button>
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

function NewTokenDialog({ onClose }: Closable): ReactElement {
  const own = useStaff().roles;
  const form = useForm({ defaultValues: { name: "", roles: own, days: "", readOnly: false } });
  const open = useOpenDialog();
  return (
    <FormDialog
      title="New API token"
      action="Make token"
      onClose={onClose}
      form={form}
      onSubmit={async ({ days, ...values }) =>
        open(TokenDialog, await api.tokens.create({ ...values, expiresAt: endAfter(days) }))
      }
    >
      <Field name="name" label="Name" hint="Say which script will use it.">
        <Input {...form.register("name")} />
      </Field>
      {own.length > 1 && <RolesField choices={own} />}
      <Field name="expiresAt" label="Expires">
        <Controller
          control={form.control}
          name="days"
          render={({ field: { value, onChange } }) => <Select options={LIFETIMES} value={value} onChange={onChange} />}
        />
      </Field>
      <CheckboxField name="readOnly" label="Read-only" hint="It can change nothing, and cannot download a backup." />
    </FormDialog>
  );
}

function TokenDialog({ token, onClose }: Closable & { token: string }): ReactElement {
  return (
    <Dialog
      title="Copy your token"
      description="It is shown only this once."
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <CopyBox text={token} label="Copy the token" />
      <p className="text-muted">
        Send it as the header <code className="text-xs text-ink">Authorization: Bearer TOKEN</code>.
      </p>
    </Dialog>
  );
}
