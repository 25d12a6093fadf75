import { safe } from "@orpc/client";
import type { ReactElement } from "react";
import { InvitationForm } from "@/components/shell/account/invitation-form";
import { ProviderButtons } from "@/components/shell/account/provider-buttons";
import { loadLinkToken, type PageProps } from "@/components/shell/page-props";
import { PublicPage } from "@/components/shell/public-page";
import { ButtonLink } from "@/components/ui/button";
import { messageOf } from "@/lib/api/errors";
import { serverApi } from "@/lib/api/prefetch";

export const metadata = { title: "Choose a password" };

export default async function InvitePage({ searchParams }: PageProps): Promise<ReactElement> {
  const { token } = await loadLinkToken(searchParams);
  const api = await serverApi();
  const [error, invited] = await safe(api.invitations.read({ token }));
  if (!invited) {
    return (
      <PublicPage title="This link does not work" description={messageOf(error)}>
        <ButtonLink href="/sign-in">Go to sign in</ButtonLink>
      </PublicPage>
    );
  }
  const { items: providers } = await api.providers.list();
  return (
    <PublicPage
      title={`Welcome, ${invited.name}`}
      description={
        providers.length > 0 ? "Choose how you will sign in." : "Choose the password that you will sign in with."
      }
    >
      <InvitationForm token={token} email={invited.email} needsCode={invited.twoStep} />
      <ProviderButtons providers={providers} invitation={token} />
    </PublicPage>
  );
}
