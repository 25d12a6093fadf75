import { expect, test } from "vitest";
import { refreshPages, rowsOf } from "./refresh-pages";

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => from + n);

/** A server that pages sorted numbers ten at a time, and a browser that has loaded all of them. */
async function loadedList(length: number) {
  const server = { rows: range(0, length), requests: 0 };
  async function load(cursor?: string) {
    server.requests++;
    const after = server.rows.filter((row) => cursor === undefined || row > Number(cursor));
    return { items: after.slice(0, 10), nextCursor: after.length > 10 ? String(after[9]) : null };
  }
  const pageParams = range(0, length / 10).map((page) => (page ? String(page * 10 - 1) : undefined));
  const data = { pages: await Promise.all(pageParams.map(load)), pageParams };
  server.requests = 0;
  return { server, load, data };
}

test("only the pages in view are loaded again, and the others keep their rows", async () => {
  const { server, load, data } = await loadedList(1000);
  const { pages } = await refreshPages(data, [40, 42], load);
  expect(server.requests).toBe(3);
  expect(pages.flatMap((page, index) => ("isStale" in page ? [] : index))).toEqual([40, 41, 42]);
  expect(rowsOf(pages, String)).toEqual(server.rows);
});

test("a row that a removal pulls up from a stale page is listed once", async () => {
  const { server, load, data } = await loadedList(100);
  server.rows.splice(45, 1);
  expect(rowsOf((await refreshPages(data, [3, 5], load)).pages, String)).toEqual(server.rows);
});

test("a row that an addition pushes out of the fresh pages is back when the view moves on", async () => {
  const { server, load, data } = await loadedList(100);
  server.rows.splice(45, 0, 44.5);
  const { pages } = await refreshPages(await refreshPages(data, [3, 5], load), [5, 7], load);
  expect(rowsOf(pages, String).slice(0, 80)).toEqual(server.rows.slice(0, 80));
});

test("a list that has become shorter ends where the server's does", async () => {
  const { server, load, data } = await loadedList(100);
  server.rows.length = 35;
  const after = await refreshPages(data, [2, 4], load);
  expect(rowsOf(after.pages, String)).toEqual(server.rows);
  expect(after.pageParams).toHaveLength(4);
});

test("a view past the end, left from a longer list, refreshes the last page", async () => {
  const { server, load, data } = await loadedList(10);
  server.rows.shift();
  expect(rowsOf((await refreshPages(data, [7, 9], load)).pages, String)).toEqual(server.rows);
});
