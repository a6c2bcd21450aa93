const MOST_REMEMBERED = 5000;

/** A page repeats a few hundred values many times over, so each is parsed once. The outcome is shared: don't change it. */
export function remember<Value>(parse: (css: string) => Value): (css: string) => Value {
  const known = new Map<string, Value>();
  return (css) => {
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (!known.has(css)) known.set(css, parse(css));
    return known.get(css) as Value;
  };
}
