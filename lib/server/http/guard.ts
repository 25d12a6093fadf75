import { ORPCError } from "@orpc/server";
import { may, PERMISSIONS } from "@/lib/access/roles";
import type { RouteMeta } from "@/lib/api/contract/base";
import type { Caller } from "@/lib/server/core/caller";
import { forbidden, unauthorized } from "@/lib/server/core/errors";
import { bearerOf, identifyStaff } from "@/lib/server/staff/identify";
import type { Services } from "./context";

const NOBODY: Caller = { kind: "nobody", id: null, name: "Nobody", roles: [] };

/** Who is calling, if the route lets them in. */
export async function admit(app: Services, request: Request, route: RouteMeta): Promise<Caller> {
  const { audience = "administer", allowsReadOnlyKey, allowsReadOnlyToken = request.method === "GET" } = route;
  if (request.method !== "GET" && isCrossSite(request.headers, app.settings.publicUrl)) {
    throw forbidden("A page on another site cannot make changes in Motorpool.");
  }
  if (audience === "public") return NOBODY;

  if (audience === "host") {
    const key = bearerOf(request.headers);
    // A change needs the database anyway, so it does not rely on this instance having heard of a limit.
    const host = key && (await (allowsReadOnlyKey ? app.hostKeys.authenticate(key) : app.hostKeys.lookUp(key)));
    if (!host)
      throw unauthorized(
        "Send a game server's key as `Authorization: Bearer KEY`. This one is missing, unknown or revoked.",
      );
    if (host.readOnly && !allowsReadOnlyKey)
      throw new ORPCError("READ_ONLY_KEY", {
        status: 403,
        message: `${host.name} may only read and report. An admin can lift that on the Game servers page.`,
      });
    return { kind: "host", id: host.id, name: host.name, roles: [] };
  }

  const caller = await identifyStaff(app, request.headers);
  if (!caller) throw unauthorized("Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  if (caller.mustSetUpTwoStep) {
    if (route.allowsTwoStepSetup && caller.kind === "session") return caller;
    throw new ORPCError("TWO_STEP_REQUIRED", {
      status: 403,
      message:
        "Two-step sign-in is required here. Until you sign in and set it up, your account and its tokens can do nothing else.",
    });
  }
  if (!may(caller.roles, audience))
    throw forbidden(`This needs the ${PERMISSIONS[audience].join(" or ")} role. An admin can give it to you.`);
  if (caller.readOnly && !allowsReadOnlyToken)
    throw new ORPCError("READ_ONLY_TOKEN", {
      status: 403,
      message: "This token is read-only. Make one with full access on your account page.",
    });
  return caller;
}

/** Browsers say where a request comes from. Scripts and game servers say nothing, and carry no cookie by accident. */
function isCrossSite(headers: Headers, publicUrl: string | undefined): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";
  const origin = headers.get("origin");
  return origin !== null && origin !== publicUrl && origin.replace(/^https?:\/\//, "") !== headers.get("host");
}
