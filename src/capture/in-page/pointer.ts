// The empty layer forces a layout, which is when browsers work out again what is under the pointer.
const SHIELD = '* { pointer-events: none !important } html::after { content: ""; position: fixed; width: 0 }';

/** Takes the real pointer off the page without moving it, so that every element is seen at rest. */
export class Pointer {
  #sheet = new CSSStyleSheet();
  #ignored = new WeakSet<Element>();

  /** Returns false if the pointer wasn't on the page. */
  lift(): boolean {
    if (!document.documentElement.matches(':hover')) return false;
    this.#sheet.replaceSync(SHIELD);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.#sheet];
    return true;
  }

  isLifted(): boolean {
    return !document.body?.matches(':hover');
  }

  /** Whether the page has switched this control off for the pointer, as a `.disabled` class does. */
  ignores(control: Element, { pointerEvents }: CSSStyleDeclaration): boolean {
    if (this.#sheet.cssRules.length > 0) return this.#ignored.has(control);
    // A modal switches off all that is behind it, by way of an ancestor.
    const isOwn =
      pointerEvents === 'none' && getComputedStyle(control.parentElement ?? control).pointerEvents !== 'none';
    if (isOwn) this.#ignored.add(control);
    return isOwn;
  }

  /** Runs `read` on the page's own styles. No frame is drawn meanwhile, so the pointer stays off the page. */
  unshielded<Result>(read: () => Result): Result {
    this.#sheet.disabled = true;
    try {
      return read();
    } finally {
      this.#sheet.disabled = false;
    }
  }

  putBack(): void {
    if (!document.adoptedStyleSheets.includes(this.#sheet)) return;
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}
