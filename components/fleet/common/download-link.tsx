import { Download } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { API_PREFIX } from "@/lib/api/connect";

/** A route of the API as a file. The browser saves it as it arrives, however large it is. */
export function DownloadLink({ route, children }: { route: string; children: ReactNode }): ReactElement {
  return (
    <a href={API_PREFIX + route} download className={buttonClass()}>
      <Download />
      {children}
    </a>
  );
}
