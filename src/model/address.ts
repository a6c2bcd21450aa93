const WEB = /^https?:\/\//i;
const LOCAL = /^(localhost|127\.0\.0\.1)([:/]|$)/i;

/** Whether what a user typed is a server's address, and not a file's. A local server needs no scheme. */
export function isOnServer(address: string): boolean {
  return WEB.test(address) || LOCAL.test(address);
}

/** A single letter is a drive of Windows. */
export const hasScheme = (file: string): boolean => /^[a-z][a-z\d+.-]+:/i.test(file);

export function withScheme(address: string): string {
  return LOCAL.test(address) ? `http://${address}` : address;
}

export function isLoopback({ hostname }: URL): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}

export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** An address as a report may show it: without a user name and password, or the content of a `data:` URL. */
export function publicAddress(url: string): string {
  return url.replace(/^(https?:\/\/)[^/?#]*@/i, '$1').replace(/^(data:[^,]*,).*/s, '$1…');
}
