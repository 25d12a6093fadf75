import type { ReactElement } from "react";
import { Account } from "@/components/shell/account/account";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Account" };

export default function AccountPage(): ReactElement {
  return (
    <Prefetch
      queries={(queries) => [
        queries.account.get.queryOptions(),
        queries.account.sessions.queryOptions(),
        queries.tokens.list.queryOptions(),
      ]}
    >
      <Account />
    </Prefetch>
  );
}
