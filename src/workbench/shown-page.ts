import { isOnServer, withScheme } from '../model/address.js';
import { InputError } from '../model/errors.js';

/** Which page is shown: one of the folder's, or one of a dev server's. */
export class ShownPage {
  /** The dev server's origin. */
  server?: string;
  /** The dev server that was shown before the folder's files were. */
  formerServer?: string;
  path = '/';

  /** @param ownPorts The workbench's and the preview's. */
  constructor(private readonly ownPorts: [workbench: number, preview: number]) {}

  get address(): string {
    return (this.server ?? '') + this.path;
  }

  /** Where the check finds it. */
  get url(): string {
    return (this.server ?? `http://127.0.0.1:${this.ownPorts[1]}`) + this.path;
  }

  /** Takes a server's URL, a path on the present site such as `about.html`, or a file of the folder as `./about.html`. */
  go(address: string): void {
    const isServer = isOnServer(address);
    const local = `http://folder/${address.replace(/^\//, '')}`;
    const text = isServer ? withScheme(address) : local;
    if (!URL.canParse(text) || (!isServer && /^[a-z][\w+.-]*:/i.test(address)))
      throw new InputError(
        `"${address}" is not an address. Give a URL such as http://localhost:5173, a path or a file.`,
      );
    const { origin, hostname, port, pathname, search, hash } = new URL(text);
    if (/^(localhost|127\.0\.0\.1)$/.test(hostname) && this.ownPorts.includes(Number(port)))
      throw new InputError('That is the workbench itself.');
    if (isServer) [this.server, this.formerServer] = [origin, undefined];
    else if (this.server && address.startsWith('./')) [this.server, this.formerServer] = [undefined, this.server];
    // A fragment is a route only where it looks like one.
    this.path = pathname + search + (/^#!?\//.test(hash) ? hash : '');
  }
}
