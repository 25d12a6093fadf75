"use client";

import { useState, type ReactElement } from "react";
import { Checkbox } from "./checkbox";
import { errorText } from "./error-text";
import { Notice } from "./notice";

/**
 * Says what someone else has changed, and holds up the save until the person has ticked it off. A second press of the
 * same button would not do, since a double click makes one.
 */
export function useConflictNotice(conflict: Error | undefined): { notice?: ReactElement; isUnseen: boolean } {
  const [seen, setSeen] = useState<Error>();
  if (!conflict) return { isUnseen: false };
  const notice = (
    <Notice tone="danger">
      {errorText(conflict)}
      <Checkbox
        label="Save my change anyway"
        autoFocus
        checked={seen === conflict}
        onChange={(isSeen) => setSeen(isSeen ? conflict : undefined)}
        className="mt-2"
      />
    </Notice>
  );
  return { notice, isUnseen: seen !== conflict };
}
