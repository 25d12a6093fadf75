"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { PublicPage } from "@/components/shell/public-page";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/api/errors";
import { PROVIDER_NAMES, type ProviderId } from "@/lib/api/providers";
import { CodeField } from "./code-field";
import { readTrip } from "./provider-trip";

/** Where Discord and Steam send the browser back to. It hands their answer to the API. */
export function ProviderReturn({ provider }: { provider: ProviderId }): ReactElement {
  const name = PROVIDER_NAMES[provider];
  const query = useSearchParams().toString();
  const form = useForm<{ code: string }>();

  async function finish(code?: string): Promise<string> {
    const { outcome } = await api.providers.finish({ provider, query, code });
    if (outcome !== "code-required") location.replace(readTrip().next);
    return outcome;
  }

  // An answer works once, so nothing may ask again.
  const { data: outcome, error } = useQuery({
    queryKey: ["provider-return", query],
    queryFn: () => finish(),
    enabled: query !== "",
    staleTime: "static",
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const back = <Button onClick={() => location.replace(readTrip().back)}>Go back</Button>;

  if (outcome === "code-required") {
    return (
      <PublicPage title="Enter your code" description={`${name} has confirmed your account.`}>
        <Form action="Sign in" form={form} onSubmit={({ code }) => finish(code)}>
          <CodeField autoFocus />
        </Form>
        {back}
      </PublicPage>
    );
  }
  if (error || !query) {
    return (
      <PublicPage
        title="That did not work"
        description={error ? messageOf(error) : `There is no answer from ${name} here.`}
      >
        {back}
      </PublicPage>
    );
  }
  return <PublicPage title={`Checking with ${name}…`} />;
}
