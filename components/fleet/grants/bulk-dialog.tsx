"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { None } from "@/components/ui/cells";
import { plateOf } from "@/components/ui/links";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Loading } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { BulkResult } from "@/lib/api/contract/grants";

const VERBS = { Give: "given", Extend: "extended", Revoke: "revoked" };

interface BulkDialogProps<Input> extends Closable {
  title: string;
  verb: keyof typeof VERBS;
  /** Undefined until the fields say enough for a preview. */
  input: Input | undefined;
  run: (input: Input & { dryRun?: boolean; expectedCount?: number; reason?: string }) => Promise<BulkResult>;
  onDone?: () => void;
  children?: ReactNode;
}

/** Shows what a bulk action would do, and does it only if that still holds. */
export function BulkDialog<Input extends object>(props: BulkDialogProps<Input>): ReactElement {
  const { title, verb, input, run, onDone, onClose, children } = props;
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: ["bulk preview", verb, input],
    queryFn: () => run({ ...input!, dryRun: true }),
    enabled: input !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
    // A count that changed under the pointer would be agreed to unread. The server refuses a stale one instead.
    staleTime: "static",
  });
  const preview = input && !error ? data : undefined;

  return (
    <ReasonDialog
      title={title}
      size="md"
      action={preview?.count ? `${verb} ${count(preview.count, "grant")}` : verb}
      danger={verb === "Revoke"}
      disabled={!preview?.count || isPlaceholderData}
      onClose={onClose}
      onSubmit={async (reason) => {
        const { receipt } = await run({ ...input!, reason, expectedCount: preview!.count }).catch(
          (refusal: unknown) => {
            void refetch();
            throw refusal;
          },
        );
        onDone?.();
        return receipt!;
      }}
    >
      {children}
      {input && error && <Notice tone="danger">{errorText(error)}</Notice>}
      {input && !error && !preview && <Loading label="Counting" />}
      {preview && <Preview preview={preview} done={VERBS[verb]} />}
    </ReasonDialog>
  );
}

function Preview({ preview, done }: { preview: BulkResult; done: string }): ReactElement {
  const { sample, skipped } = preview;
  return (
    <div className="flex flex-col gap-2">
      <p role="status">
        <strong className="font-medium">
          {preview.count > 0 ? `${count(preview.count, "grant")} will be ${done}.` : "Nothing would change."}
        </strong>{" "}
        <span className="text-muted">
          {skipped > 0 && `${count(skipped, "is", "are")} skipped: already as asked, or ended. `}
          {preview.count > sample.length && `Here are the first ${sample.length}.`}
        </span>
      </p>
      {sample.length > 0 && (
        <Box>
          <Table label="Preview" className="max-h-52 whitespace-nowrap [&_td]:h-8">
            <thead>
              <tr>
                <Th>Vehicle</Th>
                <Th>Holder</Th>
                <Th>Level</Th>
                <Th>{done === "revoked" ? "Was to end" : "Will end"}</Th>
              </tr>
            </thead>
            <tbody>
              {sample.map(({ vehicle, grantee, level, expiresAt }, index) => (
                <Tr key={index}>
                  <Td className="max-w-32 truncate font-mono text-xs">{plateOf(vehicle)}</Td>
                  <Td className="max-w-40 truncate">{grantee.name}</Td>
                  <Td>
                    <LevelBadge level={level} />
                  </Td>
                  <Td className="text-muted">{expiresAt ? <Time value={expiresAt} /> : <None>Never</None>}</Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </Box>
      )}
    </div>
  );
}
