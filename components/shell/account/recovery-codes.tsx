import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { download } from "@/components/ui/download";

export const RECOVERY_CODES_TEXT = {
  title: "Save your recovery codes",
  description: "Each lets you in once without your phone. Keep them apart from it: they are not shown again.",
};

export function RecoveryCodes({ codes }: { codes: string[] }): ReactElement {
  const text = `${codes.join("\n")}\n`;
  return (
    <div className="flex flex-col gap-3">
      <ul
        aria-label="Recovery codes"
        className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-x-2 gap-y-1.5 rounded-md border bg-sunken p-3 text-center font-mono text-xs"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className="flex gap-2">
        <CopyButton text={text}>Copy</CopyButton>
        <Button icon={Download} onClick={() => download("motorpool-recovery-codes.txt", text)}>
          Download
        </Button>
      </div>
    </div>
  );
}
