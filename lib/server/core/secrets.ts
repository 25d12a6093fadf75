import { createHash, randomBytes } from "node:crypto";

/** The prefix tells people, and secret scanners, what kind of secret this is. */
export function newSecret(prefix = ""): string {
  return prefix + randomBytes(24).toString("hex");
}

/** Secrets are long and random, so a fast hash is enough to store them by. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
