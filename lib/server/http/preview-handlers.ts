// One service gives both the preview of a change and its write.
import type { Receipt } from "@/lib/api/contract/base";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";
import type { Change, Writer } from "@/lib/server/core/changes/write";
import { preview, writeAsPreviewed, type Outcome } from "@/lib/server/fleet/previews/preview";

type Service<Input> = (change: Change, input: Input) => Promise<Outcome>;
type Handler<Input, Output> = (call: { input: Input; context: Writer }) => Promise<Output>;

export function previewHandler<Input>(service: Service<Input>): Handler<Input & PreviewPage, Preview> {
  return ({ input, context }) => preview(context, input, (change) => service(change, input));
}

export function writeHandler<Input>(service: Service<Input>): Handler<Input & { fingerprint?: string }, Receipt> {
  return ({ input, context }) => writeAsPreviewed(context, input.fingerprint, (change) => service(change, input));
}
