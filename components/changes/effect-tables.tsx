import type { ReactElement } from "react";
import { None } from "@/components/ui/cells";
import { plateOf } from "@/components/ui/links";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Loss, RowChange } from "@/lib/api/contract/previews";

// Its height ends in the middle of a row, which shows that it scrolls.
const TABLE = "max-h-60 whitespace-nowrap [&_td]:h-8";

function Name({ children }: { children: string }): ReactElement {
  return (
    <span title={children} className="block max-w-40 truncate">
      {children}
    </span>
  );
}

export function LossTable({ losses }: { losses: Loss[] }): ReactElement {
  const someKeep = losses.some(({ keeps }) => keeps);
  return (
    <Table label="Who loses access" className={TABLE}>
      <thead>
        <tr>
          <Th>Character</Th>
          <Th>Loses</Th>
          <Th>Vehicle</Th>
          <Th>Held as</Th>
          {someKeep && <Th>Keeps</Th>}
        </tr>
      </thead>
      <tbody>
        {losses.map(({ character, vehicle, level, wasOwner, group, keeps }, index) => (
          <Tr key={index}>
            <Td>
              <Name>{character.name}</Name>
            </Td>
            <Td>
              <LevelBadge level={level} />
            </Td>
            <Td className="font-mono text-xs">
              <Name>{plateOf(vehicle)}</Name>
            </Td>
            <Td className="text-muted">
              <Name>{wasOwner ? "Owner" : (group?.name ?? "Grant")}</Name>
            </Td>
            {someKeep && (
              <Td className="text-muted">
                {keeps?.level ?? <None>Nothing</None>}
                {keeps?.expiresAt && (
                  <>
                    , ends <Time value={keeps.expiresAt} />
                  </>
                )}
              </Td>
            )}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

const OUTCOMES = { ends: "Ends", starts: "Starts", changes: "Changes" };
const KINDS = { ownership: "Owner", grant: "Grant", membership: "Member", impound: "Impound" };

export function ChangeTable({ changes }: { changes: RowChange[] }): ReactElement {
  return (
    <Table label="What changes" className={TABLE}>
      <thead>
        <tr>
          <Th>Change</Th>
          <Th>Holder</Th>
          <Th>As</Th>
          <Th>Of</Th>
          <Th>Until</Th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ type, outcome, vehicle, character, group, level, expiresAt }, index) => (
          <Tr key={index}>
            <Td className={outcome === "ends" ? "text-danger" : undefined}>{OUTCOMES[outcome]}</Td>
            <Td>{type === "impound" ? <None /> : <Name>{(character ?? group)!.name}</Name>}</Td>
            <Td>{level ? <LevelBadge level={level} /> : KINDS[type]}</Td>
            <Td className={vehicle ? "font-mono text-xs" : undefined}>
              <Name>{vehicle ? plateOf(vehicle) : group!.name}</Name>
            </Td>
            <Td className="text-muted">{expiresAt ? <Time value={expiresAt} /> : <None>No end</None>}</Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
