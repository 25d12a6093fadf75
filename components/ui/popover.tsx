"use client";

import { lazy, type ReactElement } from "react";
import { OnFirstUse } from "./on-first-use";
import type * as Opened from "./opened-popover";

const load = (): Promise<typeof Opened> => import("./opened-popover");

const OpenedPopover = lazy(async () => ({ default: (await load()).OpenedPopover }));

export function Popover(props: Opened.PopoverProps): ReactElement {
  return (
    <OnFirstUse trigger={props.trigger} popup="dialog" load={load}>
      {() => <OpenedPopover {...props} />}
    </OnFirstUse>
  );
}
