import { redirect } from "next/navigation";
import type { ReactElement } from "react";
import { SetupForm } from "@/components/shell/account/setup-form";
import { loadLinkToken, type PageProps } from "@/components/shell/page-props";
import { PublicPage } from "@/components/shell/public-page";
import { serverApi } from "@/lib/api/prefetch";

export const metadata = { title: "Set up" };

export default async function SetupPage({ searchParams }: PageProps): Promise<ReactElement> {
  const api = await serverApi();
  if (!(await api.setup.status()).needed) redirect("/");
  const { token } = await loadLinkToken(searchParams);
  if (!token) {
    return (
      <PublicPage
        title="Motorpool has no admin yet"
        description="Open the set-up link that is printed in the terminal where Motorpool runs. It works once, and shows that this server is yours."
      />
    );
  }
  return (
    <PublicPage title="Create the first admin" description="You can invite the rest of your staff afterwards.">
      <SetupForm token={token} />
    </PublicPage>
  );
}
