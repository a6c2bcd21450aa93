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

export interface Measured {
  /** Of the whole page, or of the element that was checked. */
  size: { width: number; height: number };
  /** By gap id. */
  boxes: Record<string, Rect[]>;
}

/** Finds where the selectors of each gap are, from the corner of `root`. It runs in the page, so it stands alone. */
export function measureBoxes(root: Element, json: string): string {
  const MOST_BOXES = 12;
  const wanted: [id: string, selectors: string[]][] = JSON.parse(json);
  const isPage = root === document.documentElement;
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? root;
  const frame = isPage ? new DOMRect(-scrollX, -scrollY, scrollWidth, scrollHeight) : root.getBoundingClientRect();

  // A space in a selector may stand for the edge of a shadow root, as it does in a Locator.
  const find = (scope: ParentNode, selector: string): Element[] => {
    try {
      const direct = [...scope.querySelectorAll(selector)];
      if (direct.length > 0) return direct;
      return [...selector.matchAll(/(?<!>) (?!>)/g)].flatMap(({ index }) =>
        [...scope.querySelectorAll(selector.slice(0, index))].flatMap(({ shadowRoot }) =>
          shadowRoot ? find(shadowRoot, selector.slice(index + 1)) : [],
        ),
      );
    } catch {
      return [];
    }
  };

  const boxesOf = (selectors: string[]): Rect[] => {
    const boxes: Rect[] = [];
    for (const element of new Set(selectors.flatMap((selector) => find(document, selector)))) {
      if (!isPage && element.getRootNode() === root.getRootNode() && !root.contains(element)) continue;
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [Math.round(left - frame.left), Math.round(top - frame.top)];
      const isOutside = x + width <= 0 || y + height <= 0 || x >= frame.width || y >= frame.height;
      if (width === 0 || height === 0 || isOutside || getComputedStyle(element).visibility !== 'visible') continue;
      if (boxes.push({ x, y, width: Math.ceil(width), height: Math.ceil(height) }) === MOST_BOXES) break;
    }
    return boxes;
  };

  const found = wanted.map(([id, selectors]) => [id, boxesOf(selectors)] as const);
  return JSON.stringify({
    size: { width: Math.ceil(frame.width), height: Math.ceil(frame.height) },
    boxes: Object.fromEntries(found.filter(([, boxes]) => boxes.length > 0)),
  } satisfies Measured);
}
