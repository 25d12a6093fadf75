"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { queries } from "@/lib/api/client";
import { commandLine, opensDatabase } from "@/lib/api/commands";
import { CopyBox } from "./copy-button";
import { Loaded } from "./states";

/** A command as it runs on the server's machine, for admins: `<TerminalCommand words="sbox install ." />`. */
export function TerminalCommand({ words }: { words: string }): ReactElement {
  const query = useQuery(queries.operation.invocation.queryOptions());
  return (
    <Loaded query={query}>
      {(invocation) => (
        <div className="flex flex-col gap-1">
          <CopyBox text={commandLine(invocation, words)} label="Copy the command" />
          {invocation.needsDatabaseUrl && opensDatabase(words) && (
            <p className="text-xs text-muted">Set DATABASE_URL first, as the server has it.</p>
          )}
        </div>
      )}
    </Loaded>
  );
}
