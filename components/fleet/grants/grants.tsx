"use client";

import type { ReactElement } from "react";
import { SheetLink } from "@/components/fleet/sheets/sheet-link";
import { PageHeader } from "@/components/ui/page";
import { GiveButton } from "./give-button";
import { GrantList } from "./grant-list";

export function Grants(): ReactElement {
  return (
    <>
      <PageHeader title="Grants">
        <SheetLink kind="grants" />
        <GiveButton />
      </PageHeader>
      <GrantList />
    </>
  );
}
