import { API_PREFIX } from "@/lib/api/connect";
import { VERSION } from "@/lib/server/core/package";
import { about, type Check } from "./checks";

const PATIENCE_MS = 5000;
/** The only ports of its own machine that s&box lets a game call. */
const GAME_PORTS = ["", "80", "443", "8080", "8443"];

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);

const { pass, warn, fail } = about("Public address");

/** `url` is where the server listens, if that is known. */
export async function checkAddress(
  publicUrl: string | undefined,
  { isRunning, url }: { isRunning: boolean; url?: string },
): Promise<Check> {
  if (!publicUrl) return checkOwnAddress(url ? new URL(url) : undefined);
  const fault = await faultOf(publicUrl, url ?? "Motorpool's port");
  // A proxy has nothing to reach while the server is stopped.
  if (fault) return isRunning ? fault : { ...fault, verdict: "warn" };
  if (publicUrl.startsWith("http:") && !isLoopback(new URL(publicUrl)))
    return warn(`${publicUrl} answers, but passwords reach it unencrypted.`, "Give the proxy a certificate.");
  return pass(`${publicUrl} answers as Motorpool ${VERSION}.`);
}

function checkOwnAddress(url: URL | undefined): Check {
  if (url && !isLoopback(url))
    return warn(
      `None, and passwords reach ${url.origin} unencrypted.`,
      "Put an HTTPS proxy in front, and set MOTORPOOL_URL.",
    );
  if (url && !GAME_PORTS.includes(url.port))
    return warn(`None, and s&box may not call port ${url.port} of its own machine.`, "Serve on 80, 443, 8080 or 8443.");
  return pass("None. MOTORPOOL_URL is needed only behind a reverse proxy.");
}

async function faultOf(publicUrl: string, upstream: string): Promise<Check | undefined> {
  let response: Response;
  try {
    response = await fetch(`${publicUrl}${API_PREFIX}/health`, {
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch (error) {
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = name === "TimeoutError" ? "no answer in five seconds" : (cause?.code ?? cause?.message ?? name);
    return fail(`${publicUrl} cannot be reached from here (${why}).`, adviceFor(why));
  }

  const { status, headers } = response;
  const body = (await response.json().catch(() => null)) as { version?: string; message?: string } | null;
  if (status >= 300 && status < 400)
    return fail(`${publicUrl} redirects to ${headers.get("location")}.`, "Set MOTORPOOL_URL to the final address.");
  const isMotorpool = headers.has("x-request-id") && body !== null;
  if (isMotorpool && status === 503) return fail(`${publicUrl} is not healthy.`, String(body.message));
  if (!isMotorpool || !body.version)
    return fail(
      `${publicUrl} answers ${status}, and not as Motorpool.`,
      `Have the proxy pass requests to ${upstream}.`,
    );
  if (body.version !== VERSION)
    return warn(`${publicUrl} answers as version ${body.version}.`, "Restart it, or check where the proxy points.");
  return undefined;
}

function adviceFor(code: string): string {
  if (/ENOTFOUND|EAI_AGAIN/.test(code)) return "Check the spelling of MOTORPOOL_URL, and the name's DNS record.";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return "Give the proxy a current certificate for that name, with its chain.";
  return "Check that the reverse proxy runs, and that the firewall lets its port through.";
}
