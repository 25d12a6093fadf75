"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { useController, useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { FormDialog } from "@/components/ui/form-dialog";
import { plateOf } from "@/components/ui/links";
import { ReasonField } from "@/components/changes/reason-dialog";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { CharacterPicker } from "@/components/ui/pickers";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Loaded } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { api, queries } from "@/lib/api/client";
import type { Named } from "@/lib/api/contract/refs";
import type { TransferPreview, Vehicle } from "@/lib/api/contract/vehicles";

interface TransferDialogProps extends Closable {
  vehicle: Vehicle;
  /** To nobody. */
  release?: boolean;
}

export function TransferDialog({ vehicle, release, onClose }: TransferDialogProps): ReactElement {
  const { id } = vehicle;
  const form = useForm({ defaultValues: { owner: null as Named | null, reason: "" } });
  const {
    field: { value: owner, onChange: setOwner },
  } = useController({ control: form.control, name: "owner", rules: { required: !release && "Choose the new owner." } });
  // Held still while the preview follows the server, so that a sale made meanwhile is refused and not overwritten.
  const [expected, setExpected] = useState(vehicle.owner);
  const isChosen = release || owner !== null;
  const preview = useQuery(
    queries.vehicles.previewTransfer.queryOptions({ input: { id, ownerId: owner?.id }, enabled: isChosen, gcTime: 0 }),
  );

  async function transfer(reason: string): Promise<void> {
    const ownerId = owner?.id ?? null;
    try {
      announce(await api.vehicles.transfer({ id, ownerId, expectedOwnerId: expected?.id ?? null, reason }));
    } catch (refusal) {
      const { data } = await preview.refetch();
      if (data) setExpected(data.currentOwner);
      throw refusal;
    }
  }

  const verb = release ? "Release" : expected ? "Transfer" : "Assign";
  return (
    <FormDialog
      title={`${verb} ${plateOf(vehicle)}`}
      description={`${expected ? `${expected.name} owns it now.` : "Nobody owns it now."} A change of owner ends all of its grants.`}
      action={verb}
      danger={release}
      onClose={onClose}
      form={form}
      onSubmit={({ reason }) => transfer(reason)}
    >
      {!release && (
        <Field name="owner" label="New owner">
          <CharacterPicker value={owner} onChange={setOwner} />
        </Field>
      )}
      {isChosen && <Loaded query={preview}>{(data) => <Losses preview={data} />}</Loaded>}
      {isChosen && <SeatedWarning vehicleId={id} newOwnerId={owner?.id} />}
      <ReasonField />
    </FormDialog>
  );
}

function Losses({ preview: { losses, lossCount, grantsEnded } }: { preview: TransferPreview }): ReactElement {
  const ended = grantsEnded > 0 ? ` ${count(grantsEnded, "grant ends", "grants end")}.` : "";
  if (lossCount === 0) return <Notice>Nobody loses access.{ended}</Notice>;
  return (
    <div className="flex flex-col gap-2">
      <p role="status" className="font-medium">
        {count(lossCount, "character loses", "characters lose")} access.{ended}
        {lossCount > losses.length && ` Here are the first ${losses.length}.`}
      </p>
      <Box>
        <Table label="Who loses access" className="max-h-52 [&_td]:h-8">
          <thead>
            <tr>
              <Th>Character</Th>
              <Th>Loses</Th>
              <Th>Held as</Th>
            </tr>
          </thead>
          <tbody>
            {losses.map(({ character, level, wasOwner, group }) => (
              <Tr key={character.id}>
                <Td className="max-w-36 truncate">{character.name}</Td>
                <Td>
                  <LevelBadge level={level} />
                </Td>
                <Td className="max-w-32 truncate text-muted">{wasOwner ? "Owner" : (group?.name ?? "Grant")}</Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      </Box>
    </div>
  );
}
