import type { Product } from "../../catalog/requirements";
import type { Options } from "./options";
import type { Reader } from "./reader";
import type { CheckId, CheckResult, CheckStatus } from "./types";

/** One round of checks on one cluster. */
export interface Round {
  options: Options;
  reader: Reader;
  server: URL;
  /** The namespace of the kubeconfig's context, where dry runs are sent. */
  namespace: string;
}

export type Finding = Omit<CheckResult, "id">;
export type Check = (round: Round) => Promise<Finding>;
export type Checks = Partial<Record<CheckId, Check>>;

export const pass = (message: string): Finding => ({ status: "pass", message, remedy: "" });
export const skip = (message: string, remedy = ""): Finding => ({ status: "skip", message, remedy });
export const warn = (message: string, remedy: string): Finding => ({ status: "warn", message, remedy });
export const fail = (message: string, remedy: string): Finding => ({ status: "fail", message, remedy });

export function asksFor({ options }: Round, ...products: Product[]): boolean {
  return products.some((product) => options.for.includes(product));
}

/** Whether a product has to be there already. */
export function mustRun(round: Round, ...products: Product[]): boolean {
  return !round.options.pre && asksFor(round, ...products);
}

/** Makes a read that several checks need happen once a round. */
export function shared<Value>(read: (round: Round) => Promise<Value>): (round: Round) => Promise<Value> {
  const values = new WeakMap<Round, Promise<Value>>();
  return (round) => {
    const value = values.get(round) ?? read(round);
    values.set(round, value);
    return value;
  };
}

const WORST_FIRST: CheckStatus[] = ["fail", "warn", "pass", "skip"];

/** Joins those of the findings that have the worst status. */
export function worstOf(findings: Finding[]): Finding {
  const status = WORST_FIRST.find((candidate) => findings.some((f) => f.status === candidate)) ?? "skip";
  const worst = findings.filter((finding) => finding.status === status);
  const distinct = (field: "message" | "remedy") => [...new Set(worst.map((finding) => finding[field]))];
  return { status, message: some(distinct("message"), "; "), remedy: distinct("remedy").slice(0, 3).join(" ") };
}

/** The first few of a list that may be thousands long. */
export function some(items: readonly string[], separator = ", ", limit = 5): string {
  const more = items.length > limit ? ` and ${items.length - limit} more` : "";
  return items.slice(0, limit).join(separator) + more;
}
