"use client";

import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { memo, useRef, type ReactElement, type ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { Failed, Loading } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import type { Page } from "@/lib/api/contract/base";
import type { Direction } from "./list-params";
import { LongList, type RowProps } from "./long-list";
import { MoreRows } from "./more-rows";
import { rowsOf } from "./refresh-pages";
import type { PagedQuery } from "./use-paged";
import type { RowSelection } from "./use-selection";

export interface Column<Row, Sort = never> {
  header: string;
  cell: (row: Row) => ReactNode;
  sort?: Sort;
  /** The narrowest table in which the column shows. */
  from?: keyof typeof SHOWN_FROM;
  /** Shown under the cell in a narrow table, in place of the columns that it has no room for. */
  under?: ((row: Row) => ReactNode) | false;
  className?: string;
}

const SHOWN_FROM = { small: "@max-lg:hidden", medium: "@max-3xl:hidden", large: "@max-5xl:hidden" };

interface Order<Sort> {
  sort: Sort;
  direction: Direction;
}

interface DataTableProps<Row, Sort> {
  label: string;
  query: PagedQuery<Page<Row>>;
  columns: (Column<Row, Sort> | false)[];
  idOf: (row: Row) => string;
  /** The controls at the end of a row. */
  actions?: ((row: Row) => ReactNode) | false;
  order?: Order<Sort> & { onChange: (order: Order<Sort>) => void };
  selection?: (RowSelection & { nameOf: (row: Row) => string }) | false;
  empty: ReactNode;
}

/** A list that the server searches, sorts and pages, in each of its states. */
export function DataTable<Row, Sort = never>(props: DataTableProps<Row, Sort>): ReactNode {
  const { label, query, idOf, actions, order, selection, empty } = props;
  const lastPicked = useRef<string>(null);
  if (!query.data) return query.error ? <Failed error={query.error} onRetry={query.refetch} /> : <Loading />;
  const rows = rowsOf(query.data.pages, idOf);
  if (rows.length === 0) return query.isPlaceholderData ? <Loading /> : empty;

  const columns = props.columns.filter((column) => column !== false);
  const ids = rows.map(idOf);
  const picked = selection ? ids.filter(selection.has).length : 0;
  const isUnknown = selection && selection.isUnknown;
  const isEveryRowPicked = picked === ids.length;
  const hasMore = query.hasNextPage && !query.isPlaceholderData;

  /** With Shift, everything from the row picked before. */
  function pick(id: string, isOn: boolean, isRange: boolean): void {
    const [to, from] = [ids.indexOf(id), ids.indexOf(lastPicked.current ?? id)];
    const range = isRange && from >= 0 ? ids.slice(Math.min(from, to), Math.max(from, to) + 1) : [id];
    lastPicked.current = id;
    if (selection) selection.set(range, isOn);
  }

  return (
    <>
      {query.error && (
        <Notice tone="warning" title="This list may be out of date" className="m-3">
          {errorText(query.error)}
        </Notice>
      )}
      <Table
        label={label}
        aria-busy={query.isPlaceholderData}
        aria-rowcount={hasMore ? -1 : rows.length + 1}
        className="@container grow scroll-pt-8"
      >
        <thead>
          <tr aria-rowindex={1}>
            {selection && (
              <Th className="w-0 pr-0">
                <Checkbox
                  aria-label="Select the rows shown"
                  checked={isEveryRowPicked}
                  indeterminate={!isEveryRowPicked && picked > 0}
                  disabled={isUnknown}
                  onChange={() =>
                    selection.all && !selection.isOfEarlierFilter && isEveryRowPicked
                      ? selection.clear()
                      : selection.set(ids, !isEveryRowPicked && !(selection.isFull && picked > 0))
                  }
                />
              </Th>
            )}
            {columns.map((column) => (
              <Heading key={column.header} column={column} order={order} />
            ))}
            {actions && <ActionsTh />}
          </tr>
        </thead>
        <LongList
          as="tbody"
          rows={rows}
          ids={ids}
          onDrawn={query.onDrawn}
          end={
            hasMore && (
              <tr aria-rowindex={rows.length + 2} className="[overflow-anchor:none]">
                <td colSpan={columns.length} className="px-4 py-3">
                  <MoreRows query={query} />
                </td>
              </tr>
            )
          }
        >
          {(row, place) => <DataRow key={idOf(row)} row={row} table={props} onPick={pick} {...place} />}
        </LongList>
      </Table>
    </>
  );
}

interface DataRowProps<Row, Sort> extends RowProps {
  row: Row;
  table: DataTableProps<Row, Sort>;
  onPick: (id: string, isOn: boolean, isRange: boolean) => void;
}

/** Memoised, so that a scroll renders only the rows that it brings in. */
const DataRow = memo(function DataRow<Row, Sort>({
  row,
  table,
  onPick,
  ...place
}: DataRowProps<Row, Sort>): ReactElement {
  const { columns, idOf, selection, actions } = table;
  const isPicked = Boolean(selection && selection.has(idOf(row)));
  return (
    <Tr selected={isPicked} aria-rowindex={place["data-index"] + 2} {...place}>
      {selection && (
        <Td className="pr-0">
          <Checkbox
            aria-label={`Select ${selection.nameOf(row)}`}
            checked={isPicked}
            indeterminate={selection.isUnknown}
            disabled={selection.isUnknown}
            onChange={(isOn, { shiftKey }) => onPick(idOf(row), isOn, shiftKey)}
          />
        </Td>
      )}
      {columns
        .filter((column) => column !== false)
        .map(({ header, cell, under, from, className }) => (
          <Td key={header} className={cn(from && SHOWN_FROM[from], className)}>
            {cell(row)}
            {under && <div className="py-1 text-xs @lg:hidden">{under(row)}</div>}
          </Td>
        ))}
      {actions && <Td className="pl-0 text-right whitespace-nowrap last:pr-2.5">{actions(row)}</Td>}
    </Tr>
  );
}) as <Row, Sort>(props: DataRowProps<Row, Sort>) => ReactElement;

function Heading<Row, Sort>({
  column,
  order,
}: {
  column: Column<Row, Sort>;
  order: DataTableProps<Row, Sort>["order"];
}): ReactElement {
  const { header, sort, from, className } = column;
  const look = cn(from && SHOWN_FROM[from], className);
  if (!order || !sort) return <Th className={look}>{header}</Th>;
  const direction = order.sort === sort ? order.direction : undefined;
  const Arrow = direction ? { asc: ArrowUp, desc: ArrowDown }[direction] : ChevronsUpDown;
  return (
    <Th className={look} aria-sort={direction && `${direction}ending`}>
      <button
        type="button"
        onClick={() => order.onChange({ sort, direction: direction === "asc" ? "desc" : "asc" })}
        className={cn("inline-flex items-center gap-1 rounded hover:text-ink", direction && "text-ink")}
      >
        {header}
        <Arrow className="size-3" />
      </button>
    </Th>
  );
}
