import { daysBetween } from "../../catalog/dates";
import type { Setting } from "../rule";

export const NOTICE_SETTINGS = {
  days: { type: "integer", minimum: 0, default: 90, description: "How many days ahead to warn." },
} satisfies Record<string, Setting>;

/** `on 2027-03-31, in 88 days` for a day within the notice period. */
export function comingUp(day: string, today: string, noticeDays: number): string | undefined {
  const days = daysBetween(today, day);
  return days >= 0 && days <= noticeDays ? `on ${day}, in ${days} ${days === 1 ? "day" : "days"}` : undefined;
}
