import type { ReactElement } from "react";
import { ProviderReturn } from "@/components/shell/account/provider-return";

export const metadata = { title: "Sign in with Discord" };

export default function DiscordReturnPage(): ReactElement {
  return <ProviderReturn provider="discord" />;
}
