import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_THE_END = 40;

/** Keeps a growing list scrolled to its end, unless the user has scrolled away from there. */
export function useFollowing<Scroller extends HTMLElement>(): RefObject<Scroller | null> {
  const ref = useRef<Scroller>(null);
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = ref.current ?? {};
  const wasAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
  useLayoutEffect(() => {
    if (wasAtEnd) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  });
  return ref;
}

const busy = new WeakSet<Element>();

/** A handler for a form or one of its fields. The form takes no second submission until `handle` is done. */
export function submitting(handle: () => unknown): (event: Event) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const form = (event.target as Element).closest('form');
    if (!form || busy.has(form)) return;
    busy.add(form);
    await handle();
    busy.delete(form);
  };
}
