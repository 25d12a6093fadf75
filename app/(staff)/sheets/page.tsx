import type { ReactElement } from "react";
import { Sheets } from "@/components/fleet/sheets/sheets";

export const metadata = { title: "Sheets" };

export default function SheetsPage(): ReactElement {
  return <Sheets />;
}
