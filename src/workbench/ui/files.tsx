import { computed, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../model/collections.js';
import { gapSubject } from '../../report/gaps.js';
import type { FileText } from '../state.js';
import { kindOf } from './gaps.js';
import { highlight } from './highlight.js';
import { check, failure, openFile, read, selectedGap, showSource } from './store.js';
import { gaps } from './verdict.js';

const isChecking = computed(() => check.value.isChecking);

/** At once, and whenever a check begins or ends, as one does after each save. */
function useAfterSaves(load: () => void): void {
  useSignalEffect(() => {
    void isChecking.value;
    load();
  });
}

export function FilesView(): JSX.Element {
  const [names, setNames] = useState<string[]>([]);
  useAfterSaves(() => {
    read<string[]>('files').then(setNames, ({ message }: Error) => (failure.value = message));
  });
  const open = openFile.value;
  return (
    <section class="view files" aria-label="Files">
      <div class="tree">
        <Tree names={names} folder="" />
      </div>
      {open ? (
        <Source key={open.name} {...open} />
      ) : (
        <p class="empty muted">Choose a file, or follow a gap to its line.</p>
      )}
    </section>
  );
}

function Tree({ names, folder }: { names: string[]; folder: string }): JSX.Element {
  const children = [...groupBy(names, (name) => name.slice(folder.length).match(/^[^/]*\/?/)?.[0] ?? '')];
  const foldersFirst = children.sort(([a], [b]) => Number(b.endsWith('/')) - Number(a.endsWith('/')));
  return (
    <ul>
      {foldersFirst.map(([label, within]) => (
        <li key={label}>
          {label.endsWith('/') ? (
            <Folder label={label.slice(0, -1)} names={within} folder={folder + label} />
          ) : (
            <button
              type="button"
              class="clipped"
              aria-current={openFile.value?.name === within[0]}
              onClick={() => showSource(within[0])}
            >
              {label}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Folder({ label, names, folder }: { label: string; names: string[]; folder: string }): JSX.Element {
  const [isToggledOpen, setOpen] = useState<boolean>();
  const isOpen = isToggledOpen ?? openFile.value?.name.startsWith(folder) ?? false;
  return (
    <>
      <button type="button" class="clipped" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {label}
      </button>
      {isOpen && <Tree names={names} folder={folder} />}
    </>
  );
}

function Source({ name, line }: { name: string; line?: number }): JSX.Element {
  const [file, setFile] = useState<FileText>({});
  const listing = useRef<HTMLDivElement>(null);
  useAfterSaves(() => {
    read<FileText>(`file?name=${encodeURIComponent(name)}`).then(setFile, ({ message }: Error) =>
      setFile({ unshown: message }),
    );
  });
  const lines = useMemo(
    () => (file.text === undefined ? [] : highlight(name, file.text.replace(/\r?\n$/, ''))),
    [name, file.text],
  );
  const isLoaded = lines.length > 0;
  useEffect(() => {
    if (line && isLoaded) listing.current?.children[line - 1]?.scrollIntoView({ block: 'center' });
  }, [line, isLoaded]);

  const pins = gaps.value.flatMap((gap, index) => {
    const own = gap.occurrences.flatMap(({ source }) => (source?.file === name ? source.line : []));
    return [...new Set(own)].map((at) => ({ at, gap, number: index + 1 }));
  });
  const pinsAt = groupBy(pins, ({ at }) => at);
  return (
    <div class="source">
      <h2 class="toolbar">{name}</h2>
      {file.unshown && <p class="empty muted">{file.unshown}</p>}
      <div ref={listing} class="listing code">
        {lines.map((parts, index) => (
          <div class="line" aria-current={index + 1 === line}>
            <span class="number">{index + 1}</span>
            <span class="text">{parts}</span>
            {pinsAt.get(index + 1)?.map(({ gap, number }) => (
              <button
                key={gap.id}
                type="button"
                class={`pin ${kindOf(gap)}`}
                title={gapSubject(gap)}
                onClick={() => (selectedGap.value = gap.id)}
              >
                {number}
              </button>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
