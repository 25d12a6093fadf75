import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { request } from "node:https";
import path from "node:path";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, inject, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import { newDatabase } from "@/lib/server/testing/app";
import { addStaff, PASSWORD, startServer } from "@/lib/server/testing/process";
import { findProgram, freePort } from "@/lib/testing/machine";

const nginx = findProgram(["nginx"], ["/usr/sbin"]);

/** Runs the very configuration that the manual gives. Returns the certificate to trust. */
async function startNginx(port, upstream) {
  const folder = path.join(inject("scratch"), "nginx");
  await mkdir(folder);
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=motorpool";
  await promisify(execFile)("openssl", [...selfSigned.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
    cwd: folder,
  });

  const manual = await readFile(path.join(PACKAGE_ROOT, "docs/operation.md"), "utf8");
  const site = /```nginx\n([^`]+)```/
    .exec(manual)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("http://127.0.0.1:8080", upstream)
    .replaceAll("/etc/ssl/motorpool", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  await writeFile(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`,
  );
  const child = spawn(nginx, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  onTestFinished(() => void child.kill());
  return readFile(path.join(folder, "fullchain.pem"));
}

test.skipIf(!nginx && !process.env.CI)("sign-in, pages, writes and streams work behind nginx over HTTPS", async () => {
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}`;
  const server = await startServer({ ...(await newDatabase()), MOTORPOOL_URL: origin });
  onTestFinished(() => server.stop());
  await addStaff(server);
  const ca = await startNginx(port, server.url);

  const headers = { origin, "content-type": "application/json" };
  async function send(route, body) {
    const sent = request(origin + route, { ca, headers, method: body ? "POST" : "GET" }).end(JSON.stringify(body));
    return (await once(sent, "response"))[0];
  }
  await expect
    .poll(async () => json(await send("/api/v1/health")), { timeout: 30_000 })
    .toMatchObject({ status: "ok" });

  const turnedAway = await send("/vehicles");
  expect(new URL(turnedAway.headers.location, origin).href).toMatch(`${origin}/sign-in`);

  const signedIn = await send("/api/v1/session", { email: "admin@example.org", password: PASSWORD });
  const [cookie] = signedIn.headers["set-cookie"];
  for (const flag of ["Secure", "HttpOnly", "SameSite"]) expect(cookie).toContain(flag);
  headers.cookie = cookie.split(";")[0];

  const stream = await send("/api/v1/events");
  const lines = createInterface({ input: stream })[Symbol.asyncIterator]();
  expect((await lines.next()).value).toContain('"open"');
  expect((await send("/api/v1/characters", { id: "ada", name: "Ada Behind" })).statusCode).toBe(200);
  for await (const line of lines) if (line.includes("character.")) break;
  expect(stream.complete).toBe(false);
  stream.on("error", () => {}).destroy();

  const page = await send("/characters");
  expect(await text(page)).toContain("Ada Behind");
  expect(page.headers).toMatchObject({
    "strict-transport-security": expect.stringContaining("max-age"),
    "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
  });
});
