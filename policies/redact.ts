import { UNKNOWN } from "./model/fields";

/** Every piece of text in a value, keys included. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return value === "" || value === UNKNOWN ? [] : [value];
  if (typeof value !== "object" || value === null) return [];
  return (Array.isArray(value) ? value : Object.entries(value).flat()).flatMap(textsIn);
}

const isWordCharacter = (character = "") => /\w/.test(character);

/** Hides each secret wherever it stands as whole words, so that a short one does not shred the message. */
export function redact(message: string, secrets: Iterable<string>): string {
  let redacted = message;
  for (const secret of secrets) {
    redacted = redacted.replaceAll(secret, (match, at: number, text: string) =>
      isWordCharacter(text[at - 1]) || isWordCharacter(text[at + match.length]) ? match : "[secret]",
    );
  }
  return redacted;
}
