import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

const request = (forwarded) => ({
  headers: { "x-forwarded-for": forwarded },
  socket: { remoteAddress: "::ffff:127.0.0.1" },
});

test.each([
  ["203.0.113.7", "203.0.113.7"],
  ["198.51.100.1, 203.0.113.7:50123", "203.0.113.7"],
  ["[::ffff:203.0.113.7]:50123", "203.0.113.7"],
  ["2001:DB8:0:1::7", "2001:db8:0:1::/64"],
  ["[2001:db8:0:1::8]", "2001:db8:0:1::/64"],
  ["[2001:db8:0:1:a:b:c:d]:50123", "2001:db8:0:1::/64"],
  ["2001:db8:0:1:a:b:c:d:50123", "2001:db8:0:1::/64"],
  ["unknown", "127.0.0.1"],
  [undefined, "127.0.0.1"],
])("a proxy's %s counts as %s", (forwarded, counted) => {
  expect(clientAddress(request(forwarded), true)).toBe(counted);
});

test("without a proxy the header counts for nothing", () => {
  expect(clientAddress(request("203.0.113.7"), false)).toBe("127.0.0.1");
});
