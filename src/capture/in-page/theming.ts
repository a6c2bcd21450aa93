import type { ThemeSwitch } from '../../model/themes.js';

export interface ThemeChange {
  on: ThemeSwitch;
  off: ThemeSwitch[];
  /** The classes and attributes that the stylesheets look for on `body`, and not on `html`. */
  onBody: string[];
}

/** Sets a theme's class or attribute as the page's own switch would, and takes it back. */
export class Theming {
  #undo: (() => void)[] = [];

  show({ on, off, onBody }: ThemeChange): void {
    this.putBack();
    const { documentElement: html, body } = document;
    const ownerOf = (name: string): Element => (onBody.includes(name) && body ? body : html);
    for (const { classes = [], attributes = {} } of off) {
      for (const name of classes) this.#toggle(ownerOf(name), name, false);
      for (const [name, value] of Object.entries(attributes))
        if (ownerOf(name).getAttribute(name) === value) this.#set(ownerOf(name), name, null);
    }
    for (const name of on.classes ?? []) this.#toggle(ownerOf(name), name, true);
    for (const [name, value] of Object.entries(on.attributes ?? {})) this.#set(ownerOf(name), name, value);

    // Theme switches also write this, and the colours of form controls follow it.
    const { colorScheme } = html.style;
    if (!on.tone || !/^(light|dark)$/.test(colorScheme)) return;
    html.style.colorScheme = on.tone;
    this.#undo.push(() => html.style.setProperty('color-scheme', colorScheme));
  }

  putBack(): void {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }

  #toggle(owner: Element, name: string, isOn: boolean): void {
    if (owner.classList.contains(name) === isOn) return;
    const hadAttribute = owner.hasAttribute('class');
    owner.classList.toggle(name, isOn);
    this.#undo.push(() => {
      owner.classList.toggle(name, !isOn);
      if (!hadAttribute && owner.classList.length === 0) owner.removeAttribute('class');
    });
  }

  #set(owner: Element, name: string, value: string | null): void {
    const write = (text: string | null): void =>
      text === null ? owner.removeAttribute(name) : owner.setAttribute(name, text);
    const before = owner.getAttribute(name);
    write(value);
    this.#undo.push(() => write(before));
  }
}
