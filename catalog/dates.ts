// Dates are `YYYY-MM-DD` strings, which sort as dates do.

const DAY_MS = 24 * 60 * 60 * 1000;

export function isCalendarDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  const time = Date.parse(text);
  // Date.parse rolls 30 February over into March, so compare the round trip.
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}

export function currentDate(): string {
  return new Date().toISOString().slice(0, 10);
}

/** Negative when `to` is before `from`. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}
