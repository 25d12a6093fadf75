"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { addressAfterSignIn } from "@/components/shell/sign-in-path";
import { Button } from "@/components/ui/button";
import { FailureNotice } from "@/components/ui/failure-notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/api/errors";
import { PROVIDER_NAMES, type ProviderId } from "@/lib/api/providers";
import { leaveFor } from "./provider-trip";

interface ProviderButtonsProps {
  providers: ProviderId[];
  /** The token of a link to accept. */
  invitation?: string;
}

export function ProviderButtons({ providers, invitation }: ProviderButtonsProps): ReactNode {
  const isReady = useHydrated();
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (provider: ProviderId) => api.providers.begin({ provider, invitation }),
    onSuccess: (departure) =>
      leaveFor(departure, addressAfterSignIn(new URLSearchParams(location.search).get("next"), location.origin)),
  });
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      <p className="mb-3 flex items-center gap-3 text-xs text-muted before:grow before:border-t before:border-line after:grow after:border-t after:border-line">
        or
      </p>
      {providers.map((provider) => (
        <Button
          key={provider}
          disabled={!isReady}
          busy={isPending && variables === provider}
          onClick={() => mutate(provider)}
        >
          Continue with {PROVIDER_NAMES[provider]}
        </Button>
      ))}
      {error && <FailureNotice>{messageOf(error)}</FailureNotice>}
    </div>
  );
}
