"use client";

import { useQueryClient, type QueryClient } from "@tanstack/react-query";
import { WifiOff } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { useDebounced } from "@/components/ui/use-debounced";
import { queries } from "@/lib/api/client";
import { listen } from "@/lib/api/live";

const REFRESH_GAP_MS = 250;
const OUTAGE_NOTICE_MS = 3000;

/** However fast changes come, one refresh runs at a time, and one more follows the last of them. */
function refresher(client: QueryClient): () => Promise<void> {
  let isWanted = false;
  let isRunning = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      // A hidden tab catches up when it is next looked at.
      await client.invalidateQueries({ refetchType: document.hidden ? "none" : "active" });
      await new Promise((resolve) => setTimeout(resolve, REFRESH_GAP_MS));
    }
    isRunning = false;
  };
}

/** Keeps every query in step with the server, and says so when it cannot. */
export function LiveUpdates(): ReactElement {
  const client = useQueryClient();
  const [isDown, setIsDown] = useState(false);
  const hasBeenDown = useDebounced(isDown, OUTAGE_NOTICE_MS);

  useEffect(() => {
    const refresh = refresher(client);
    return listen(({ topic }) => {
      setIsDown(topic === "closed");
      if (topic === "change" || topic === "open") void refresh();
      // The server also closes the stream of a session that has ended.
      if (topic === "closed")
        void client.invalidateQueries({ queryKey: queries.session.key() }, { cancelRefetch: false });
    });
  }, [client]);

  return (
    <div role="status" className="pointer-events-none fixed inset-x-3 bottom-4 z-30 flex justify-center">
      {isDown && hasBeenDown && (
        <p className="floating flex items-center gap-2 px-3 py-2">
          <WifiOff className="text-warning" />
          Reconnecting to Motorpool. This page may be out of date.
        </p>
      )}
    </div>
  );
}
