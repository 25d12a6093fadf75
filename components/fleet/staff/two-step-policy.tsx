"use client";

import { useQuery } from "@tanstack/react-query";
import { ShieldCheck, ShieldOff } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { announce } from "@/components/changes/announce";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { useStaff } from "@/components/shell/staff";
import { ButtonLink } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { Notice } from "@/components/ui/notice";
import { api, queries } from "@/lib/api/client";

export function TwoStepPolicyButton({ isRequired }: { isRequired: boolean }): ReactElement {
  const open = useOpenDialog();
  const stop = (): void =>
    open(Confirm, {
      title: "Stop requiring two-step sign-in?",
      description: "Those who have it keep it, and may turn it off.",
      action: "Stop requiring",
      danger: true,
      onConfirm: async () => announce(await api.staff.requireTwoStep({ required: false })),
    });
  return (
    <AdminButton
      icon={isRequired ? ShieldOff : ShieldCheck}
      onClick={isRequired ? stop : () => open(RequireDialog, {})}
    >
      {isRequired ? "Stop requiring two-step" : "Require two-step"}
    </AdminButton>
  );
}

function RequireDialog({ onClose }: Closable): ReactElement {
  const me = useStaff();
  const { data } = useQuery(queries.staff.list.queryOptions({ input: {} }));
  const lacking = data?.items.filter(({ status, twoStep }) => status === "active" && !twoStep) ?? [];
  const lacksOwn = lacking.some(({ id }) => id === me.id);

  function effect(): ReactNode {
    if (lacksOwn) {
      return (
        <Notice
          tone="warning"
          action={
            <ButtonLink href="/account" size="sm">
              Open your account
            </ButtonLink>
          }
        >
          Set up your own first.
        </Notice>
      );
    }
    const names = new Intl.ListFormat("en-GB").format(lacking.map(({ name }) => name));
    return lacking.length > 0 && <Notice title="Still to set it up">{names}</Notice>;
  }

  return (
    <Confirm
      title="Require two-step sign-in?"
      description="Staff without it are taken to its set-up at once, also on their open pages. Their API tokens are refused until they finish."
      action="Require it"
      disabled={lacksOwn}
      onClose={onClose}
      onConfirm={async () => announce(await api.staff.requireTwoStep({ required: true }))}
    >
      {effect()}
    </Confirm>
  );
}
