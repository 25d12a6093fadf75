import type { ReactElement, ReactNode } from "react";
import type { Page } from "@/lib/api/contract/base";
import { LongList, type RowProps } from "./long-list";
import { rowsOf } from "./refresh-pages";
import type { PagedQuery } from "./use-paged";

interface PagedListProps<Row> {
  as?: "ul" | "ol";
  query: PagedQuery<Page<Row>>;
  idOf: (row: Row) => string;
  className?: string;
  children: (row: Row, props: RowProps) => ReactNode;
}

/** The loaded rows of a list that is not a table. */
export function PagedList<Row>({ as = "ul", query, idOf, ...rest }: PagedListProps<Row>): ReactElement {
  const rows = rowsOf(query.data?.pages ?? [], idOf);
  return <LongList as={as} rows={rows} ids={rows.map(idOf)} onDrawn={query.onDrawn} {...rest} />;
}
