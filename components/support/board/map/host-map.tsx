"use client";

import { useQuery } from "@tanstack/react-query";
import { memo, useCallback, useEffect, useState, type ReactElement } from "react";
import { POLLED } from "@/components/occupancy/age";
import type { Inspect } from "@/components/support/desk-params";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { HostView } from "@/lib/api/contract/desk";
import { Plan } from "./plan";

/** Only what a map draws of its host, since most reports change none of that. */
interface HostMapProps extends Pick<HostView, "name" | "queue"> {
  hostId: string;
  onInspect: Inspect;
}

/** A host from above. Only a map that is in view is drawn, and keeps asking for positions. */
export const HostMap = memo(function HostMap({ hostId, name, queue, onInspect }: HostMapProps): ReactElement {
  const [figure, setFigure] = useState<HTMLElement | null>(null);
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    if (!figure) return;
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)!.isIntersecting));
    observer.observe(figure);
    return () => observer.disconnect();
  }, [figure]);

  // Nearly every position is new each time, so there is nothing to share with the last answer.
  const options = { input: { hostId }, enabled: isInView, structuralSharing: false, ...POLLED };
  const query = useQuery(queries.desk.map.queryOptions(options));
  const inspect = useCallback((characterId: string) => onInspect({ hostId, characterId }), [hostId, onInspect]);
  return (
    <figure ref={setFigure} className="relative flex min-h-104 grow border-t bg-sunken">
      {/* Twenty spinners out of view would cost more than the maps in it. */}
      {(isInView || query.data) && (
        <Loaded query={query}>
          {(places) => <Plan name={name} places={places} queue={queue} isInView={isInView} onInspect={inspect} />}
        </Loaded>
      )}
    </figure>
  );
});
