/**
 * Stops errors from taking stack traces until the returned function is called. The SDK takes one, and maps it to its
 * source, for each promise that it makes: a third of the work of registering a resource, and read only to debug the SDK.
 */
export function pauseStackTraces(): () => void {
  const saved = { stackTraceLimit: Error.stackTraceLimit, prepareStackTrace: Reflect.get(Error, "prepareStackTrace") };
  Object.assign(Error, { stackTraceLimit: 0, prepareStackTrace: undefined });
  return () => Object.assign(Error, saved);
}
