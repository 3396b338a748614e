/** Remembers a pure function's results. A large audit asks the same few questions of thousands of resources. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<Key, Value>();
  return (key) => {
    let value = results.get(key);
    if (value === undefined && !results.has(key)) results.set(key, (value = compute(key)));
    return value as Value;
  };
}
