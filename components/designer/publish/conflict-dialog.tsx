import { useState, type ReactElement } from "react";
import { vectorText } from "@/components/designer/points";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { changedParts, differences, type Part } from "@/components/designer/editor/layout-parts";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { Notice } from "@/components/ui/notice";
import { SeatBadge } from "@/components/ui/seat-badge";
import { Segmented } from "@/components/ui/segmented";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import type { Conflict } from "./draft-store";
import { shapeChange } from "./layout-changes";
import type { Drafting } from "./use-draft";

type Side = "theirs" | "mine";

export function conflictText({ source }: Conflict, { published }: ModelDetail): string {
  if (source === "tab") return "You have changed this draft differently in another tab.";
  return `${published?.author} has published revision ${published?.number} since you began this draft.`;
}

function partText(part: Part, layout: Layout, start: Layout | null): string {
  if (part !== "appearance") return vectorText(layout.offsets[part]);
  return start ? (shapeChange(start.appearance, layout.appearance) ?? "As it was") : "Its own";
}

/** Joins the draft with a colleague's revision, or with another tab's draft. What both changed has to be chosen. */
export function ConflictDialog({ drafting, onClose }: Closable & { drafting: Drafting }): ReactElement {
  const { model } = useEditor();
  const mine = useLayout(({ snapshot }) => snapshot.layout);
  const conflict = drafting.conflict!;
  const { source, start, theirs, base } = conflict;
  const [chosen, setChosen] = useState({ over: conflict, sides: {} as Partial<Record<Part, Side>> });
  const sides = chosen.over === conflict ? chosen.sides : {};
  const { onlyMine, both } = differences(start, mine, theirs);
  const isRevision = source === "revision";
  const names = isRevision
    ? { theirs: `Revision ${base.revision}`, mine: "Your draft" }
    : { theirs: "The other tab", mine: "This tab" };
  const note = isRevision && model.published?.note;

  function takeTheirs(): void {
    drafting.resolve([]);
    onClose();
  }

  const footer = (
    <>
      <Button onClick={takeTheirs}>{isRevision ? "Drop my draft" : "Drop this tab's changes"}</Button>
      <Button
        variant="primary"
        disabled={both.some((part) => !sides[part])}
        onClick={() => drafting.resolve([...onlyMine, ...both.filter((part) => sides[part] === "mine")])}
      >
        {both.length > 0 ? "Keep what I chose" : "Keep both changes"}
      </Button>
    </>
  );
  return (
    <Dialog title={`Conflict in ${model.name}`} size="md" footer={footer} onClose={onClose}>
      <Notice tone="warning" title={conflictText(conflict, model)}>
        {note && <p className="text-muted">“{note}”</p>}
        Nothing was overwritten.{" "}
        {both.length > 0 ? "Choose where both have changed the same thing." : "The changes do not overlap."}
      </Notice>
      <table className="w-full shrink-0 text-left text-xs [&_:is(td,th)]:py-1.5 [&_:is(td,th)]:pr-2">
        <thead className="text-muted">
          <tr>
            {["Part", names.theirs, names.mine, "Keep"].map((heading) => (
              <th key={heading} scope="col" className="font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {changedParts(mine, theirs).map((part) => {
            const name = part === "appearance" ? "Shape" : POINT_NAMES[part];
            const side = both.includes(part) ? sides[part] : onlyMine.includes(part) ? "mine" : "theirs";
            return (
              <tr key={part} className="h-10 border-t">
                <th scope="row">{name === "Shape" ? name : <SeatBadge seat={name} />}</th>
                <td className={side === "mine" ? "text-faint line-through" : ""}>{partText(part, theirs, start)}</td>
                <td className={side === "theirs" ? "text-faint line-through" : ""}>{partText(part, mine, start)}</td>
                <td>
                  {both.includes(part) ? (
                    <Segmented
                      label={`${name} to keep`}
                      size="sm"
                      options={(["theirs", "mine"] as const).map((value) => ({ value, label: names[value] }))}
                      value={side ?? null}
                      onChange={(next) => setChosen({ over: conflict, sides: { ...sides, [part]: next } })}
                    />
                  ) : (
                    names[side!]
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Dialog>
  );
}
