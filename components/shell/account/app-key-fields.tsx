import { QRCodeSVG } from "qrcode.react";
import type { ReactElement } from "react";
import { CopyBox } from "@/components/ui/copy-button";
import type { Outputs } from "@/lib/api/contract";
import { CodeField } from "./code-field";

export type AppKey = Outputs["account"]["newTwoStepKey"];

export function AppKeyFields({ appKey: { key, uri } }: { appKey: AppKey }): ReactElement {
  return (
    <>
      {/* Dark on white in both themes, since some scanners read nothing else. */}
      <QRCodeSVG
        value={uri}
        size={192}
        marginSize={4}
        title="QR code for your authenticator app"
        className="size-48 shrink-0 self-center rounded-lg border"
      />
      <div className="flex flex-col gap-1.5">
        <p className="text-xs text-muted">
          Or type this key into the app, or{" "}
          <a href={uri} className="link">
            open it in your app
          </a>
          .
        </p>
        <CopyBox text={key.replace(/.{4}(?!$)/g, "$& ")} label="Copy the key" />
      </div>
      <CodeField appOnly autoFocus />
    </>
  );
}
