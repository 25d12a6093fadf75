import { redirect } from "next/navigation";
import type { ReactElement } from "react";
import { SignInForm } from "@/components/shell/account/sign-in-form";
import { PublicPage } from "@/components/shell/public-page";
import { serverApi } from "@/lib/api/prefetch";

export const metadata = { title: "Sign in" };

export default async function SignInPage(): Promise<ReactElement> {
  const api = await serverApi();
  if ((await api.setup.status()).needed) redirect("/setup");
  return (
    <PublicPage title="Sign in">
      <SignInForm providers={(await api.providers.list()).items} />
      <p className="text-xs text-muted">
        No account, or forgot your password? Ask an admin for a link. An admin who is locked out can use Motorpool’s{" "}
        <code className="whitespace-nowrap text-ink">user add</code> command on the server.
      </p>
    </PublicPage>
  );
}
