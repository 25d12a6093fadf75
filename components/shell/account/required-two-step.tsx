"use client";

import { useState, type ReactElement } from "react";
import { useForm } from "react-hook-form";
import { PublicPage } from "@/components/shell/public-page";
import { signOut } from "@/components/shell/sign-out";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/api/client";
import { AppKeyFields, type AppKey } from "./app-key-fields";
import { RECOVERY_CODES_TEXT, RecoveryCodes } from "./recovery-codes";

/** All that someone sees who must have a second step and has none. */
export function RequiredTwoStep({ email, appKey }: { email: string; appKey: AppKey }): ReactElement {
  const form = useForm<{ code: string }>();
  const [codes, setCodes] = useState<string[]>();
  if (codes) {
    return (
      <PublicPage {...RECOVERY_CODES_TEXT}>
        <RecoveryCodes codes={codes} />
        <Button variant="primary" onClick={() => location.replace("/")}>
          Continue
        </Button>
      </PublicPage>
    );
  }
  return (
    <PublicPage
      title="Set up two-step sign-in"
      description={`An admin requires it of all staff. Scan this with an authenticator app, to go on as ${email}.`}
    >
      <Form
        action="Turn on"
        form={form}
        onSubmit={async ({ code }) =>
          setCodes((await api.account.turnOnTwoStep({ key: appKey.key, code })).recoveryCodes)
        }
      >
        <AppKeyFields appKey={appKey} />
      </Form>
      <Button variant="ghost" className="-my-2" onClick={signOut}>
        Sign out
      </Button>
    </PublicPage>
  );
}
