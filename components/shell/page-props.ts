import { createLoader, parseAsString, type SearchParams } from "nuqs/server";

/** What Next hands a page. */
export interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<SearchParams>;
}

/** The `[id]` of a page's address, which Next leaves percent-encoded for a page, but not for its `generateMetadata`. */
export async function idOf({ params }: PageProps): Promise<string> {
  return decodeURIComponent((await params).id);
}

export const loadLinkToken = createLoader({ token: parseAsString.withDefault("") });
