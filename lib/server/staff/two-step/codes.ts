import { generateRandomString } from "better-auth/crypto";
import { Secret, TOTP } from "otpauth";
import { hashSecret } from "@/lib/server/core/secrets";

const RECOVERY_CODES = 10;

/** Codes are copied with their spaces and dashes, and typed in either case. */
const tidied = (code: string): string =>
  code
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "")
    .toLowerCase();

export function newAppKey(email: string): { key: string; uri: string } {
  const secret = new Secret({ size: 20 });
  return { key: secret.base32, uri: new TOTP({ issuer: "Motorpool", label: email, secret }).toString() };
}

/** The 30-second step that an app's code is for, if that is the present one or its neighbour. */
export function stepOf(key: string, code: string): number | null {
  const [totp, token, timestamp] = [new TOTP({ secret: key }), tidied(code), Date.now()];
  const offset = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return offset === null ? null : totp.counter({ timestamp }) + offset;
}

export function hashRecoveryCode(code: string): string {
  return hashSecret(tidied(code));
}

/** Sixteen letters have 75 bits, enough to store by a fast hash, and none can be mistaken for a digit. */
export function newRecoveryCodes(): { recoveryCodes: string[]; recoveryHashes: string[] } {
  const newCode = (): string => Array.from({ length: 4 }, () => generateRandomString(4, "a-z")).join("-");
  const recoveryCodes = Array.from({ length: RECOVERY_CODES }, newCode);
  return { recoveryCodes, recoveryHashes: recoveryCodes.map(hashRecoveryCode) };
}
