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

export function submitting(handle: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    handle();
  };
}
