/** In CSS pixels. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Undefined if they have no area in common. */
export function intersect(one: Rect, other: Rect): Rect | undefined {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Whether enough is left of a box to see what it holds. */
export function showsEnough(part: Rect, whole: Rect): boolean {
  const LEAST = 16;
  return part.width + 1 >= Math.min(whole.width, LEAST) && part.height + 1 >= Math.min(whole.height, LEAST);
}
