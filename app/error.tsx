"use client";

import type { ReactElement } from "react";
import { PublicPage } from "@/components/shell/public-page";
import { Button } from "@/components/ui/button";

export default function ErrorPage(): ReactElement {
  return (
    <PublicPage
      title="Motorpool cannot answer just now"
      description="Its database may be restarting or out of reach. If this goes on, the server's log has the cause."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </PublicPage>
  );
}
