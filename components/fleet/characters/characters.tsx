"use client";

import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { AddCharacterDialog } from "@/components/fleet/dialogs";
import { SheetLink } from "@/components/fleet/sheets/sheet-link";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader } from "@/components/ui/page";
import { CharacterList } from "./character-list";

export function Characters(): ReactElement {
  const open = useOpenDialog();
  return (
    <>
      <PageHeader title="Characters">
        <SheetLink kind="characters" />
        <AdminButton variant="primary" icon={Plus} onClick={() => open(AddCharacterDialog, {})}>
          Add character
        </AdminButton>
      </PageHeader>
      <CharacterList />
    </>
  );
}
