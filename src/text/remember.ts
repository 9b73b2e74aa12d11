const MOST_REMEMBERED = 4096;

/** `compute`, keeping its results in bounded memory. */
export function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<Key, Value>();
  return (key) => {
    if (!results.has(key)) {
      if (results.size >= MOST_REMEMBERED) results.clear();
      results.set(key, compute(key));
    }
    return results.get(key) as Value;
  };
}
