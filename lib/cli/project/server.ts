import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { statusOf } from "@/lib/api/errors";
import type { DataOptions } from "@/lib/cli/options";
import { withApi } from "@/lib/cli/with-api";

export interface ServerOptions extends DataOptions {
  url?: string;
  token?: string;
  dryRun?: boolean;
}

/** Long enough to send the largest shape over a slow line. */
const ANSWER_WITHIN_MS = 300_000;

/** Runs against the Motorpool at `url`, or else against this machine's database. */
export async function withServer(options: ServerOptions, run: (api: Api) => Promise<void>): Promise<void> {
  const { url, token, data } = options;
  if (!url) return withApi({ data, mustExist: true }, ({ api }) => run(api));
  if (!token) throw new Error("Give an API token from your account page, with --token or in MOTORPOOL_TOKEN.");
  const send = (request: Request): Promise<Response> =>
    fetch(request, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(() => {
      throw new Error(`No answer came from ${url}. Is Motorpool running there? It is safe to run this again.`);
    });
  await run(connect({ origin: url, headers: { authorization: `Bearer ${token}` }, fetch: send })).catch((error) => {
    throw statusOf(error) === 401 ? new Error(`${url} refused the token: it is unknown there, or was revoked.`) : error;
  });
}
