import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const COOKIE = 'design-gate';

type Request = Pick<IncomingMessage, 'headers' | 'socket'>;

/**
 * Who may ask for what. A browser sends a host's cookies to all of its ports, the previewed page's among them. So the
 * token's cookie is confined to a path that no other page knows, and the preview has a lesser key of its own.
 */
export class Lock {
  readonly token = secret();
  /** All of the workbench is under this path. */
  readonly base = `/${secret()}/`;
  private readonly previewKey = secret();
  /** Differs from that of any other workbench on this host. */
  private readonly previewName = `${COOKIE}-preview-${randomBytes(4).toString('hex')}`;

  constructor(private readonly isPublic: boolean) {}

  /** What the token is exchanged for. */
  get cookies(): string[] {
    return [`${COOKIE}=${this.token}; Path=${this.base}`, `${this.previewName}=${this.previewKey}; Path=/`].map(
      (cookie) => `${cookie}; HttpOnly; SameSite=Strict`,
    );
  }

  /** Opens the preview to our own browser, without the script that measures for a tab. */
  get checkerCookie(): { name: string; value: string } {
    return { name: `${this.previewName}-check`, value: this.previewKey };
  }

  /** Why a request to either server is refused, whatever key it has. */
  refusal({ headers: { host = '', origin }, socket }: Request): string | undefined {
    const isOurs = ['127.0.0.1', 'localhost'].some((name) => host === `${name}:${socket.localPort}`);
    if (!/^[\w.:[\]-]+$/.test(host) || !URL.canParse(`http://${host}`) || !(isOurs || this.isPublic))
      return 'The Host header names another server.';
    if (origin !== undefined && origin !== `http://${host}`) return 'The request comes from another origin.';
    return undefined;
  }

  isToken(given: string | undefined): boolean {
    return given !== undefined && isSame(given, this.token);
  }

  hasToken(request: Request): boolean {
    return has(request, `${COOKIE}=${this.token}`);
  }

  viewerOf(request: Request): 'tab' | 'checker' | undefined {
    if (has(request, `${this.checkerCookie.name}=${this.previewKey}`)) return 'checker';
    return has(request, `${this.previewName}=${this.previewKey}`) ? 'tab' : undefined;
  }
}

/** The cookies that a dev server may see. */
export function othersCookies(request: Request): string {
  return cookiesOf(request)
    .filter((cookie) => !cookie.startsWith(COOKIE))
    .join('; ');
}

/** Any matching cookie will do, because a page on another port can add a cookie of the same name. */
function has(request: Request, wanted: string): boolean {
  return cookiesOf(request).some((cookie) => isSame(cookie, wanted));
}

function cookiesOf({ headers }: Request): string[] {
  return headers.cookie?.split(/;\s*/) ?? [];
}

function isSame(given: string, wanted: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(wanted));
}

function secret(): string {
  return randomBytes(16).toString('hex');
}
