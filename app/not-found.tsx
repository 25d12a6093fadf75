import type { ReactElement } from "react";
import { PublicPage } from "@/components/shell/public-page";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactElement {
  return (
    <PublicPage title="There is no page here" description="The address may be mistyped, or cut short.">
      <ButtonLink href="/">Go to Motorpool</ButtonLink>
    </PublicPage>
  );
}
