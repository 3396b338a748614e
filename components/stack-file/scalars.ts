// How the Pulumi engine, which reads YAML with Go's library, takes an unquoted value.
import { isCalendarDate } from "../../catalog/dates";

const INTEGER = /^([+-]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/;
const DECIMAL = /^[+-]?(\.\d+|\d+(\.\d*)?)([eE][+-]?\d+)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| )(\d\d?):(\d\d?):(\d\d?)(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function asNumber(source: string): number | undefined {
  if (!/^[\d.+-]/.test(source)) return undefined;
  const digits = source.replaceAll("_", "");
  const [, sign, integer] = INTEGER.exec(digits) ?? [];
  // A leading zero means octal.
  if (integer) return (sign === "-" ? -1 : 1) * Number(integer.replace(/^0(?=\d)/, "0o"));
  return DECIMAL.test(digits) ? Number(digits) : undefined;
}

/** The program gets a timestamp as Go prints one. */
function asTimestamp(source: string): string | undefined {
  const match = TIMESTAMP.exec(source);
  if (!match) return undefined;
  const [, year = "", month, day, separator, hours, minutes, seconds, fraction = "", zone] = match;
  const pad = (part = "0") => part.padStart(2, "0");
  const date = `${year}-${pad(month)}-${pad(day)}`;
  const zoneFits = separator === undefined || (separator === " ") === (zone === undefined);
  if (!isCalendarDate(date) || !zoneFits) return undefined;
  const offset = zone === undefined || zone === "Z" ? "+0000" : zone.replace(":", "");
  const time = `${pad(hours)}:${pad(minutes)}:${pad(seconds)}${fraction.replace(/\.?0*$/, "")}`;
  return `${date} ${time} ${offset} ${offset === "+0000" ? "UTC" : offset}`;
}

export function engineScalar(source: string): string | number | boolean | null {
  if (/^(|~|null|Null|NULL)$/.test(source)) return null;
  if (/^(true|True|TRUE)$/.test(source)) return true;
  if (/^(false|False|FALSE)$/.test(source)) return false;
  return asTimestamp(source) ?? asNumber(source) ?? source;
}
