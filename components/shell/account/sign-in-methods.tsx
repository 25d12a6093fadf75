"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Box, Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/api/client";
import type { OwnAccount } from "@/lib/api/contract/account";
import { messageOf } from "@/lib/api/errors";
import { PROVIDER_NAMES } from "@/lib/api/providers";
import { AccountRow } from "./account-row";
import { leaveFor } from "./provider-trip";

const PasswordDialog = dynamic(async () => (await import("./password-dialog")).PasswordDialog);
const TurnOnDialog = dynamic(async () => (await import("./two-step-dialogs")).TurnOnDialog);
const TurnOffDialog = dynamic(async () => (await import("./two-step-dialogs")).TurnOffDialog);
const ReplaceCodesDialog = dynamic(async () => (await import("./two-step-dialogs")).ReplaceCodesDialog);

const onError = (error: Error): unknown => toast.error(messageOf(error));

export function SignInMethods(): ReactElement {
  const query = useQuery(queries.account.get.queryOptions());
  return (
    <Section title="Signing in">
      <Box>
        <Loaded query={query}>
          {(account) => (
            <ul className="divide-y">
              <PasswordRow hasPassword={account.hasPassword} />
              {account.providers.map((row) => (
                <ProviderRow key={row.provider} {...row} />
              ))}
              <TwoStepRow {...account} />
            </ul>
          )}
        </Loaded>
      </Box>
    </Section>
  );
}

function PasswordRow({ hasPassword }: { hasPassword: boolean }): ReactElement {
  const open = useOpenDialog();
  return (
    <AccountRow title="Password" detail={hasPassword ? "With your email address." : "You have none."}>
      <Button size="sm" onClick={() => open(PasswordDialog, { hasPassword })}>
        {hasPassword ? "Change password" : "Set a password"}
      </Button>
    </AccountRow>
  );
}

function ProviderRow({ provider, enabled, linked }: OwnAccount["providers"][number]): ReactElement {
  const name = PROVIDER_NAMES[provider];
  const open = useOpenDialog();
  const link = useMutation({
    mutationFn: async () => leaveFor(await api.account.link({ provider }), location.href),
    onError,
  });
  const unlink = (): void =>
    open(Confirm, {
      title: `Unlink ${name}?`,
      description: "That account no longer signs you in, and your other sessions end.",
      action: "Unlink",
      danger: true,
      onConfirm: () => api.account.unlink({ provider }),
    });

  if (!linked) {
    return (
      <AccountRow title={name} detail="Not linked.">
        <Button size="sm" busy={link.isPending} onClick={() => link.mutate()}>
          Link {name}
        </Button>
      </AccountRow>
    );
  }
  const badge = enabled ? (
    <Badge tone="success">Linked</Badge>
  ) : (
    <Badge tone="warning">Turned off on this server</Badge>
  );
  return (
    <AccountRow title={name} badge={badge} detail={linked.label}>
      <Button size="sm" onClick={unlink}>
        Unlink {name}
      </Button>
    </AccountRow>
  );
}

function TwoStepRow({ twoStep, twoStepRequired }: OwnAccount): ReactElement {
  const open = useOpenDialog();
  const setUp = useMutation({
    mutationFn: async () => open(TurnOnDialog, { appKey: await api.account.newTwoStepKey() }),
    onError,
  });

  if (!twoStep) {
    return (
      <AccountRow
        title="Two-step sign-in"
        badge={<Badge>Off</Badge>}
        detail="Asks for a code from your phone, however you sign in."
      >
        <Button size="sm" busy={setUp.isPending} onClick={() => setUp.mutate()}>
          Set up
        </Button>
      </AccountRow>
    );
  }
  const left = twoStep.recoveryCodesLeft;
  return (
    <AccountRow
      title="Two-step sign-in"
      badge={<Badge tone="success">On</Badge>}
      detail={
        <span className={left < 3 ? "text-warning" : undefined}>
          You have {left || "no"} recovery {left === 1 ? "code" : "codes"} left.
        </span>
      }
    >
      <Button size="sm" onClick={() => open(ReplaceCodesDialog, {})}>
        New recovery codes
      </Button>
      <Button size="sm" onClick={() => open(TurnOffDialog, { isRequired: twoStepRequired })}>
        {twoStepRequired ? "Move to another app" : "Turn off"}
      </Button>
    </AccountRow>
  );
}
