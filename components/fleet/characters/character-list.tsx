"use client";

import { KeyRound, User, UserMinus, UserPlus } from "lucide-react";
import type { ReactElement } from "react";
import { Id, None, Remark } from "@/components/ui/cells";
import { DataTable, type Column } from "@/components/lists/data-table";
import { IdFilter } from "@/components/lists/id-picker";
import { CharacterLink } from "@/components/ui/links";
import { NoMatch } from "@/components/lists/no-match";
import { RestoreButton } from "@/components/fleet/common/restore-button";
import { SelectionBar } from "@/components/lists/selection-bar";
import { useListParams } from "@/components/lists/use-list-params";
import { usePaged } from "@/components/lists/use-paged";
import { useSelection } from "@/components/lists/use-selection";
import { BulkGiveDialog, JoinDialog, LeaveDialog } from "@/components/fleet/dialogs";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { paged, queries } from "@/lib/api/client";
import type { Character } from "@/lib/api/contract/characters";
import type { Named } from "@/lib/api/contract/refs";
import { CharacterMenu } from "./character-menu";
import { CHARACTER_PARAMS, characterListInput } from "./character-params";

const STATUSES = [
  { value: "", label: "All characters" },
  { value: "removed", label: "Removed" },
] as const;

const NO_FILTERS = { search: "", status: "", group: "" } as const;

const COLUMNS: Column<Character, "name" | "added">[] = [
  {
    header: "Name",
    sort: "name",
    className: "font-medium",
    cell: (character) => <CharacterLink character={character} />,
  },
  { header: "Groups", cell: ({ groups }) => <Remark>{groups.map(({ name }) => name).join(", ")}</Remark> },
  {
    header: "Owns",
    from: "small",
    className: "w-0 pr-10 text-right",
    cell: ({ vehiclesOwned }) => vehiclesOwned || <None />,
  },
  { header: "Id", from: "small", cell: ({ id }) => <Id>{id}</Id> },
  { header: "Steam ID", from: "medium", cell: ({ steamId }) => (steamId ? <Id>{steamId}</Id> : <None />) },
  {
    header: "Added",
    sort: "added",
    from: "medium",
    className: "text-muted",
    cell: ({ createdAt }) => <Time value={createdAt} format="date" />,
  },
];

/** All characters, or the members of one `group`. */
export function CharacterList({ group }: { group?: Named }): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(CHARACTER_PARAMS);
  const input = characterListInput({ ...settled, group: group?.id ?? settled.group });
  const query = usePaged(queries.characters.list.infiniteOptions(paged(input)));
  const selection = useSelection(input);
  const isAdmin = useMay("administer");
  const maySelect = isAdmin && params.status !== "removed";
  const open = useOpenDialog();
  const { ids: characterIds, clear: onDone } = selection;
  const characters = selection.forApi(String);

  function actionsOf(character: Character): ReactElement {
    if (!character.removedAt) return <CharacterMenu character={character} group={group} />;
    return <RestoreButton name={character.name} kind="character" id={character.id} />;
  }

  return (
    <>
      <Toolbar>
        <SearchInput
          label="Search characters"
          placeholder="Name, id or Steam ID"
          value={params.search}
          onChange={(search) => set({ search })}
        />
        {!group && (
          <>
            <Select
              aria-label="Status"
              options={STATUSES}
              value={params.status}
              onChange={(status) => set({ status })}
              className="max-sm:grow"
            />
            <IdFilter kind="group" label="Group" id={params.group} onChange={(id) => set({ group: id })} />
          </>
        )}
      </Toolbar>
      {maySelect && (
        <SelectionBar selection={selection} noun="character">
          {!selection.all && group && (
            <Button icon={UserMinus} onClick={() => open(LeaveDialog, { group, characterIds, onDone })}>
              Remove from group
            </Button>
          )}
          {!selection.all && !group && (
            <Button icon={UserPlus} onClick={() => open(JoinDialog, { characterIds, onDone })}>
              Add to a group
            </Button>
          )}
          <Button icon={KeyRound} onClick={() => open(BulkGiveDialog, { characters, onDone })}>
            Give access
          </Button>
        </SelectionBar>
      )}
      <DataTable
        label={group ? "Members" : "Characters"}
        query={query}
        columns={COLUMNS}
        idOf={({ id }) => id}
        order={{ ...params, onChange: set }}
        selection={maySelect && { ...selection, nameOf: ({ name }) => name }}
        actions={isAdmin && actionsOf}
        empty={
          differsFrom(NO_FILTERS) ? (
            <NoMatch noun="character" onClear={() => set(NO_FILTERS)} />
          ) : (
            <Empty icon={User} title={group ? `${group.name} has no members` : "There are no characters yet"}>
              {group
                ? "Members share the group’s grants. An admin adds them with Add members."
                : "An admin can add them one at a time, or import a sheet."}
            </Empty>
          )
        }
      />
    </>
  );
}
