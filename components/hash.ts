import { hash } from "node:crypto";

/** Up to 9 lower-case letters and digits that stand for a text, for use in names. */
export function shortHash(text: string, length: number): string {
  return parseInt(hash("sha256", text).slice(0, 13), 16).toString(36).padStart(length, "0").slice(-length);
}
