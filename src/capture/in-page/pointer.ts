// The empty layer forces a layout, which is when browsers work out again what is under the pointer.
const SHIELD = '* { pointer-events: none !important } html::after { content: ""; position: fixed; width: 0 }';

/** Takes the real pointer off the page without moving it, so that every element is seen at rest. */
export class Pointer {
  #sheet = new CSSStyleSheet();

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

  putBack(): void {
    if (!document.adoptedStyleSheets.includes(this.#sheet)) return;
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}
