// Alertmanager's configuration. The chart adds its own inhibition rules and templates.
import * as pulumi from "@pulumi/pulumi";
import type { PlatformSettings } from "../../settings/platform";
import type { Values } from "../values";

type Settings = PlatformSettings["coreServicesConfig"]["alertmanager"];

/** The receiver that sends nothing. */
export const NO_RECEIVER = "null";

/** Any field can hold a credential, a URL or a header among them, so only the receiver's name stays readable. */
function concealed({ name, ...integrations }: Values): Values {
  const entries = Object.entries(integrations).map(([key, value]) => [key, pulumi.secret(value)] as const);
  return { name, ...Object.fromEntries(entries) };
}

function routesOf({ routes, receivers }: Settings): Values[] {
  const toEveryReceiver = receivers.map(({ name }) => ({
    receiver: name,
    matchers: ['severity=~"warning|critical"'],
    continue: true,
  }));
  // Watchdog always fires, so only a route that names it, for a dead man's switch, may get it.
  const namesWatchdog = (route: Values): boolean =>
    [route.matchers, route.match, route.match_re]
      .flatMap((matchers) => Object.values(matchers ?? {}))
      .some((matcher) => typeof matcher === "string" && /^[^!]*Watchdog/.test(matcher));
  const wantsWatchdog = (route: Values): boolean =>
    namesWatchdog(route) || (Array.isArray(route.routes) && route.routes.some(wantsWatchdog));
  const unsent = routes.some(wantsWatchdog) ? "InfoInhibitor" : "InfoInhibitor|Watchdog";
  return [
    { receiver: NO_RECEIVER, matchers: [`alertname=~"${unsent}"`] },
    ...(routes.length > 0 ? routes : toEveryReceiver),
  ];
}

export function alertmanagerConfig(settings: Settings): Values {
  const { smtpHost, smtpFrom, smtpUsername, smtpPassword, receivers, timeIntervals } = settings;
  const hasOwnNull = receivers.some(({ name }) => name === NO_RECEIVER);
  return {
    global: {
      smtp_smarthost: smtpHost,
      smtp_from: smtpFrom,
      smtp_auth_username: smtpUsername,
      smtp_auth_password: smtpPassword,
    },
    route: {
      receiver: NO_RECEIVER,
      group_by: ["namespace", "severity"],
      group_wait: "30s",
      group_interval: "5m",
      repeat_interval: "12h",
      routes: routesOf(settings),
    },
    receivers: [...(hasOwnNull ? [] : [{ name: NO_RECEIVER }]), ...receivers.map(concealed)],
    time_intervals: timeIntervals,
  };
}
