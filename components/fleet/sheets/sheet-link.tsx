"use client";

import { FileSpreadsheet } from "lucide-react";
import type { ReactElement } from "react";
import { useMay } from "@/components/shell/staff";
import { ButtonLink } from "@/components/ui/button";
import type { SheetKind } from "@/lib/formats/csv/limits";

export function SheetLink({ kind }: { kind: SheetKind }): ReactElement | null {
  const isAdmin = useMay("administer");
  if (!useMay("inspect")) return null;
  return (
    <ButtonLink href={`/sheets?kind=${kind}`} icon={FileSpreadsheet} className="max-sm:hidden">
      {isAdmin ? "Import or export" : "Export"}
    </ButtonLink>
  );
}
