"use client";

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { useEffect, useRef, type ReactElement } from "react";
import { Button } from "@/components/ui/button";

/** The end of a list that has more. It loads the next page when it is scrolled into view, or pressed. */
export function MoreRows({ query }: { query: UseInfiniteQueryResult }): ReactElement {
  const { fetchNextPage, isFetching, isFetchingNextPage, isError } = query;
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (isFetching || isError) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && void fetchNextPage());
    observer.observe(button.current!);
    return () => observer.disconnect();
  }, [fetchNextPage, isFetching, isError]);

  return (
    <Button ref={button} size="sm" busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
      Show more
    </Button>
  );
}
