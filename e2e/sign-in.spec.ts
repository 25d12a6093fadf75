import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { TOTP } from "otpauth";
import { connect } from "@/lib/api/connect";
import { addStaff, motorpool, PASSWORD, startServer } from "@/lib/server/testing/process";
import { divertTo, PROVIDER_SETTINGS, startStandIns } from "@/lib/server/testing/provider-stand-ins";
import { expectAccessible } from "./support/accessibility";
import { act, button, confirm, dialog, rows, visit } from "./support/pages";
import { bareTest as test, expect, useSession } from "./support/test";

const [DISCORD_ID, STEAM_ID] = ["80351110224678912", "76561198000000001"];

/** The return address is a setting, so the port must be known before the server starts. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

const heading = (page: Page, name: string) => expect(page.getByRole("heading", { name })).toBeVisible();

async function approve(page: Page, action: string, account: string) {
  await button(page, action).click();
  await page.getByRole("textbox", { name: "Account" }).fill(account);
  await button(page, "Approve").click();
}

async function enterCode(page: Page, code: string, action: string) {
  await page.getByRole("textbox", { name: "Code" }).fill(code);
  await button(page, action).click();
}

/** Returns the recovery codes. */
async function setUpApp(page: Page) {
  await expect(page.getByRole("img", { name: /^QR code/ })).toBeVisible();
  const secret = (
    await page
      .getByRole("code")
      .filter({ hasText: /^(\w{4} ){7}/ })
      .innerText()
  ).replaceAll(" ", "");
  await expectAccessible(page);
  await enterCode(page, new TOTP({ secret }).generate(), "Turn on");
  const codes = page.getByRole("list", { name: "Recovery codes" }).getByRole("listitem");
  await expect(codes).toHaveCount(10);
  return codes.allInnerTexts();
}

test("staff sign in with Discord and Steam, and a second step guards every way in", async ({ browser, folder }) => {
  const [standIns, port] = [await startStandIns(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  const divert = encodeURIComponent(`(${divertTo})(${JSON.stringify(standIns.url)})`);
  const server = await startServer(
    {
      ...PROVIDER_SETTINGS,
      MOTORPOOL_DATA: folder,
      MOTORPOOL_URL: origin,
      NODE_OPTIONS: `--import=data:text/javascript,${divert}`,
    },
    ["--port", String(port)],
  );

  // With the stand-ins as its proxy too, not even a connection made in advance can leave the machine.
  async function newPage() {
    const page = await browser.newPage({ baseURL: origin, proxy: { server: standIns.url, bypass: "127.0.0.1" } });
    await page.route(/^https:/, (route) =>
      route.fulfill({ status: 302, headers: { location: route.request().url().replace("https:/", standIns.url) } }),
    );
    return page;
  }
  const [admin, sam] = [await newPage(), await newPage()];

  try {
    const cookie = await addStaff(server);
    await useSession(admin.context(), origin, cookie);
    const api = connect({ origin, headers: { cookie } });

    await test.step("an invitation is accepted with Steam", async () => {
      const { link } = await api.staff.invite({ name: "Sam Iversen", email: "sam@example.org", roles: ["support"] });
      await visit(sam, link.path);
      await approve(sam, "Continue with Steam", STEAM_ID);
      await heading(sam, "Overview");
    });

    await test.step("Discord signs in only once it is linked, and the session that it starts can be ended", async () => {
      const laptop = await newPage();
      await visit(laptop, "/staff");
      await approve(laptop, "Continue with Discord", DISCORD_ID);
      await expect(laptop.getByText("No member of staff has linked the Discord account")).toBeVisible();
      await visit(admin, "/account");
      await approve(admin, "Link Discord", DISCORD_ID);
      await expect(button(admin, "Unlink Discord")).toBeVisible();

      await button(laptop, "Go back").click();
      await approve(laptop, "Continue with Discord", DISCORD_ID);
      await heading(laptop, "Staff");
      await visit(admin, "/account");
      await admin.getByRole("button", { name: /^End the session in/ }).click();
      await heading(laptop, "Sign in");
      await laptop.close();
    });

    await button(admin, "Set up").click();
    const adminsCodes = await setUpApp(admin);
    await confirm(admin, "Done");

    await test.step("once it is required, an open page leads to its set-up, and Steam then asks for a code", async () => {
      await visit(admin, "/staff");
      await button(admin, "Require two-step").click();
      await expect(dialog(admin)).toContainText("Sam Iversen");
      await confirm(admin, "Require it");
      await heading(sam, "Set up two-step sign-in");
      await expect(button(sam, "Turn on")).toBeEnabled();
      const [code] = await setUpApp(sam);
      await button(sam, "Continue").click();
      await heading(sam, "Overview");

      await sam.context().clearCookies();
      await visit(sam, "/sign-in");
      await approve(sam, "Continue with Steam", STEAM_ID);
      await enterCode(sam, "wrong", "Sign in");
      await expect(sam.getByText("That code is not right.")).toBeVisible();
      await enterCode(sam, code, "Sign in");
      await heading(sam, "Overview");
    });

    await test.step("an admin resets a colleague's", async () => {
      await act(admin, "Sam Iversen", "Reset two-step");
      await confirm(admin, "Reset two-step");
      await heading(sam, "Sign in");
      await expect(rows(admin, "Staff").filter({ hasText: "Sam" })).not.toContainText("Two-step");
    });

    await test.step("a password asks for a code too, and `user add` is the way back in", async () => {
      await admin.context().clearCookies();
      await visit(admin, "/sign-in");
      await admin.getByLabel("Email").fill("admin@example.org");
      await admin.getByLabel("Password").fill(PASSWORD);
      await button(admin, "Sign in").click();
      await expect(admin.getByRole("textbox", { name: "Code" })).toBeFocused();
      await enterCode(admin, adminsCodes[0], "Sign in");
      await heading(admin, "Overview");
      const { stdout } = await motorpool(["user", "add", "admin@example.org"], server.environment);
      expect(stdout).toContain("two-step sign-in is reset");
    });
  } finally {
    await Promise.all([admin.close(), sam.close(), server.stop()]);
    standIns.close();
  }
});
