/** An update as JSON, which after each connection is the whole state. Undefined when the connection is lost. */
export type News = { json: string; isWhole: boolean } | undefined;

export function openStream(url: URL, onNews: (news: News) => void): EventSource {
  const events = new EventSource(url);
  let isWhole = true;
  events.addEventListener('message', ({ data }) => {
    onNews({ json: data, isWhole });
    isWhole = false;
  });
  events.addEventListener('error', () => {
    isWhole = true;
    onNews(undefined);
  });
  return events;
}
