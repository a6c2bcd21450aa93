const LARGE_PAGE = 10_000;
const LARGE_HEAP = 150 * 2 ** 20;

/** With memory to spare, V8 keeps the garbage of several checks, which for large pages comes to a gigabyte. */
export async function makeRoomFor(elements: number): Promise<void> {
  if (elements < LARGE_PAGE || process.memoryUsage().heapUsed < LARGE_HEAP) return;
  const inspector = new (await import('node:inspector/promises')).Session();
  inspector.connect();
  await inspector.post('HeapProfiler.collectGarbage');
  // Disconnecting from within the answer's own callback deadlocks.
  setImmediate(() => inspector.disconnect());
}
