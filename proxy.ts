import { NextResponse, type NextRequest } from "next/server";

function contentSecurityPolicy(nonce: string): string {
  // React's development build evaluates strings to rebuild stack traces.
  const evaluation = process.env.NODE_ENV === "development" ? "'unsafe-eval'" : "'wasm-unsafe-eval'";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' ${evaluation}`,
    // Menus and toasts place themselves with inline styles.
    "style-src 'self' 'unsafe-inline'",
    // A model's textures are unpacked in the page and read back through these two.
    "img-src 'self' blob: data:",
    "connect-src 'self' blob: data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Gives each page a policy with a fresh nonce, which Next reads from the request and puts on its own scripts. */
export function proxy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const policy = contentSecurityPolicy(nonce);
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  headers.set("x-nonce", nonce);
  // A layout is not told its address, and needs it to bring people back there after they sign in.
  headers.set("x-address", request.nextUrl.pathname + request.nextUrl.search);
  return NextResponse.next({ request: { headers }, headers: { "content-security-policy": policy } });
}

export const config = { matcher: "/((?!_next/static/|icon\\.svg$).*)" };
