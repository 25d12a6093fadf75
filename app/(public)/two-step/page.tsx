import { redirect } from "next/navigation";
import type { ReactElement } from "react";
import { RequiredTwoStep } from "@/components/shell/account/required-two-step";
import { statusOf } from "@/lib/api/errors";
import { serverApi } from "@/lib/api/prefetch";

export const metadata = { title: "Set up two-step sign-in" };

export default async function TwoStepPage(): Promise<ReactElement> {
  const api = await serverApi();
  const me = await api.session.get().catch((error: unknown) => {
    if (statusOf(error) !== 401) throw error;
    redirect("/sign-in");
  });
  if (!me.mustSetUpTwoStep) redirect("/account");
  return <RequiredTwoStep email={me.email} appKey={await api.account.newTwoStepKey()} />;
}
