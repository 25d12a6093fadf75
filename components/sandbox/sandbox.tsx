"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { lazy, Suspense, useEffect, useState, useSyncExternalStore, type ReactElement } from "react";
import { PageHeader } from "@/components/ui/page";
import { Failed, Loading } from "@/components/ui/states";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import type { Player } from "./player/player";
import { StartPage } from "./start/start-page";

const loadWorkspace = (): Promise<typeof import("./workspace")> => import("./workspace");
const Workspace = lazy(async () => ({ default: (await loadWorkspace()).Workspace }));

const SOURCE_KEYS = ["saved", "example", "vehicle", "character", "from"];
const FILE_QUERY = "from=file";

/** The start page, or the scenario that the address names. The last one played is kept until another opens. */
export function Sandbox(): ReactElement {
  const router = useRouter();
  const params = useSearchParams();
  const query = SOURCE_KEYS.some((key) => params.has(key)) ? params.toString() : null;
  const [opened, setOpened] = useState<{ query: string; player: Player }>();
  const [failure, setFailure] = useState<{ query: string; error: Error }>();
  const needsOpening = query !== null && opened?.query !== query && failure?.query !== query;

  useEffect(() => {
    if (!needsOpening) return;
    let isWanted = true;
    Promise.all([import("./start/from-address"), loadWorkspace()])
      .then(([{ openAddress }]) => openAddress(new URLSearchParams(query)))
      .then(
        (player) => (isWanted ? setOpened({ query, player }) : player.close()),
        (error: Error) => isWanted && setFailure({ query, error }),
      );
    return () => {
      isWanted = false;
    };
  }, [needsOpening, query]);

  useEffect(() => () => opened?.player.close(), [opened]);
  useLeaveWarning(
    useIsUnsaved(opened?.player),
    "Your recording is neither downloaded nor shared. Leave anyway?",
    "/sandbox",
  );

  async function openFile(file: File): Promise<void> {
    const { openPlayer } = await import("./player/open-player");
    const player = await openPlayer({ source: { file } });
    setOpened({ query: FILE_QUERY, player });
    router.push(`/sandbox?${FILE_QUERY}`);
  }

  if (query === null) {
    const last = opened && { href: `/sandbox?${opened.query}`, title: opened.player.state.info.title };
    return <StartPage last={last} onChoose={() => setOpened(undefined)} onFile={openFile} />;
  }
  const waiting = (
    <>
      <PageHeader title="Scenario" parent={{ href: "/sandbox", label: "Sandbox" }} />
      {failure?.query === query ? (
        <Failed title="This scenario could not be opened" error={failure.error} onRetry={() => setFailure(undefined)} />
      ) : (
        <Loading label="Opening the scenario" />
      )}
    </>
  );
  if (opened?.query !== query) return waiting;
  return (
    <Suspense fallback={waiting}>
      <Workspace key={query} player={opened.player} />
    </Suspense>
  );
}

function useIsUnsaved(player?: Player): boolean {
  return useSyncExternalStore(
    player?.store.subscribe ?? (() => () => {}),
    () => player?.state.isUnsaved ?? false,
    () => false,
  );
}
