// A shared worker. A browser allows six connections to a server, so with a stream for each tab no action would get out.
import { openStream } from './stream.js';

const tabs: MessagePort[] = [];
let events: EventSource | undefined;

addEventListener('connect', (event) => {
  tabs.push(...(event as MessageEvent).ports);
  // A new stream starts with the whole state, which the new tab needs.
  events?.close();
  events = openStream(new URL('../events', location.href), (news) => {
    for (const tab of tabs) tab.postMessage(news);
  });
});
