import type { ReactElement } from "react";
import { ProviderReturn } from "@/components/shell/account/provider-return";

export const metadata = { title: "Sign in with Steam" };

export default function SteamReturnPage(): ReactElement {
  return <ProviderReturn provider="steam" />;
}
