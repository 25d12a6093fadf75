import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { signInPath } from "@/components/shell/sign-in-path";
import { StaffProvider } from "@/components/shell/staff";
import { statusOf } from "@/lib/api/errors";
import { serverApi } from "@/lib/api/prefetch";

export default async function StaffLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const api = await serverApi();
  const me = await api.session.get().catch(async (error: unknown) => {
    if (statusOf(error) !== 401) throw error;
    redirect(signInPath((await headers()).get("x-address")));
  });
  if (me.mustSetUpTwoStep) redirect("/two-step");
  return (
    <StaffProvider me={me}>
      <Shell>{children}</Shell>
    </StaffProvider>
  );
}
