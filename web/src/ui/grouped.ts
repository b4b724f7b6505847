// Sorting a list into groups. Map.groupBy would leave out browsers from before 2024.

/** Groups come in the order of their first members. */
export function grouped<T, Key>(items: T[], keyOf: (item: T) => Key): [Key, T[]][] {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups];
}
