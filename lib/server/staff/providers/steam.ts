// OpenID Authentication 2.0 with one fixed provider. The numbers are the specification's sections.
import type { Tx } from "@/lib/server/core/database/database";
import { isFirstUse } from "./first-use";
import { cancelled, PROVIDER_TIMEOUT_MS, refused, unreachable, type Provider } from "./provider";

const ENDPOINT = "https://steamcommunity.com/openid/login";
const NAMESPACE = "http://specs.openid.net/auth/2.0";
const ANY_IDENTIFIER = `${NAMESPACE}/identifier_select`;
const CLAIMED_ID = /^https:\/\/steamcommunity\.com\/openid\/id\/(\d{17})$/;
const MUST_BE_SIGNED = ["op_endpoint", "return_to", "response_nonce", "assoc_handle", "claimed_id", "identity"];
const NONCE = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)[!-~]{0,235}$/;
const NONCE_MINUTES = 5;

type Fields = Record<string, string>;

export function steamProvider(db: Tx, returnUrl: string): Provider {
  const returnTo = (state: string): string => `${returnUrl}?state=${state}`;
  return {
    async signInUrl(state) {
      const request = encode({
        ns: NAMESPACE,
        mode: "checkid_setup",
        claimed_id: ANY_IDENTIFIER,
        identity: ANY_IDENTIFIER,
        return_to: returnTo(state),
        realm: new URL("/", returnUrl).href,
      });
      return new URL(`${ENDPOINT}?${request}`);
    },

    async verify(answer, state) {
      const fields = decode(answer);
      const { steamId, nonce, staleAt } = readAssertion(fields, returnTo(state));
      await checkSignature(fields);
      // 11.3. It comes last, so that only what Steam has signed is ever stored.
      if (!(await isFirstUse(db, `steam ${nonce}`, staleAt))) throw refused("steam", "it has been used");
      return { providerId: "steam", accountId: steamId, label: steamId };
    },
  };
}

function encode(fields: Fields): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).map(([name, value]) => [`openid.${name}`, value]));
}

/** 4.1. A repeated field, or a line break in one, could be read one way here and another way by Steam. */
function decode(answer: URLSearchParams): Fields {
  const pairs = [...answer].filter(([name]) => name.startsWith("openid."));
  const fields = Object.fromEntries(pairs.map(([name, value]) => [name.slice("openid.".length), value]));
  const isPlain = pairs.every(([name, value]) => /^openid\.\w+$/.test(name) && !/\p{Cc}/u.test(value));
  if (!isPlain || Object.keys(fields).length < pairs.length) throw refused("steam", "its fields are malformed");
  return fields;
}

function readAssertion(fields: Fields, returnTo: string): { steamId: string; nonce: string; staleAt: Date } {
  const { ns, mode, return_to, op_endpoint, claimed_id = "", identity, response_nonce = "", signed = "" } = fields;
  if (mode === "cancel") throw cancelled("steam");
  if (ns !== NAMESPACE || mode !== "id_res") throw refused("steam", "it is not an OpenID 2.0 assertion");
  // 10.1
  if (!MUST_BE_SIGNED.every((name) => signed.split(",").includes(name)))
    throw refused("steam", "not all of it is signed");
  // 11.1
  if (return_to !== returnTo) throw refused("steam", "it is for another return address");
  // 11.2. The endpoint is the authority for identifiers of this form, so no address in an answer is ever fetched.
  const steamId = CLAIMED_ID.exec(claimed_id)?.[1];
  if (op_endpoint !== ENDPOINT) throw refused("steam", "it names another provider");
  if (!steamId || identity !== claimed_id) throw refused("steam", "it names no Steam account");
  // 11.3
  const madeAt = Date.parse(NONCE.exec(response_nonce)?.[1] ?? "");
  if (!(Math.abs(Date.now() - madeAt) < NONCE_MINUTES * 60_000))
    throw refused("steam", `its time is not within ${NONCE_MINUTES} minutes of the server’s clock`);
  return { steamId, nonce: response_nonce, staleAt: new Date(madeAt + NONCE_MINUTES * 60_000) };
}

/** 11.4.2 */
async function checkSignature(fields: Fields): Promise<void> {
  const verdict = await fetch(ENDPOINT, {
    method: "POST",
    body: encode({ ...fields, mode: "check_authentication" }),
    redirect: "error",
    signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS),
  })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (verdict === null) throw unreachable("steam");
  if (!verdict.split("\n").includes("is_valid:true")) throw refused("steam", "Steam does not vouch for it");
}
