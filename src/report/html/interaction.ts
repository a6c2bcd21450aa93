/** The report's script. Its text goes into the page, so it can use nothing from around it. */
export function makeInteractive(): void {
  const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document): Found[] => [
    ...within.querySelectorAll<Found>(selector),
  ];
  const [pages, gaps] = [all('.page'), all('.gap')];
  const parts = ['.viewer', '.viewer .frame', '#viewed', '#remark', '#shown'];
  const [viewer, frame, caption, remark, status] = parts.map((one) => all(one)[0]);
  const filters = document.querySelector('form');
  const unfiltered = status?.textContent ?? '';
  const titleOf = (one?: HTMLElement | null): string => one?.querySelector('h2')?.textContent ?? '';
  const pagesOf = ({ dataset }: HTMLElement): string[] => dataset.pages?.split(' ') ?? [];
  const titles = pages.map(titleOf);
  const wordsOf = (gap: HTMLElement): string =>
    [gap.textContent, ...pagesOf(gap).map((number) => titles[Number(number) - 1])].join('\n').toLowerCase();
  const words = new Map(gaps.map((gap) => [gap, wordsOf(gap)]));
  /** The pictures that have each gap, by its number. */
  const shotsOf = new Map(gaps.map(({ dataset }) => [dataset.gap, [] as HTMLElement[]]));
  for (const shot of all('.shot')) {
    for (const box of all('.box:has(.number)', shot)) shotsOf.get(box.dataset.gap)?.push(shot);
  }
  let page = pages[0];
  let chosenGap: string | undefined;

  function showPage(next = page, shot?: HTMLElement): void {
    page = next;
    for (const one of pages) one.hidden = one !== page;
    for (const link of all('.index a')) link.ariaCurrent = String(link.matches(`[href="#page-${page?.dataset.page}"]`));
    for (const gap of gaps) labelButton(gap);
    showShot(shot ?? (page && bestOf(all('.widths .shot', page))));
  }

  function labelButton(gap: HTMLElement): void {
    const [button] = all('.show', gap);
    const shots = shotsOf.get(gap.dataset.gap) ?? [];
    const isHere = shots.some((shot) => page?.contains(shot));
    if (!button) return;
    button.hidden = shots.length === 0;
    button.textContent = isHere ? 'Show' : 'Show its page';
    button.ariaLabel = isHere ? `Show gap ${gap.dataset.gap}` : `Show its page, for gap ${gap.dataset.gap}`;
  }

  /** The width that is chosen already, else the nearest to a laptop's among those with the most gaps. A phone takes its own. */
  function bestOf(shots: HTMLElement[]): HTMLElement | undefined {
    const merit = (shot: HTMLElement): number => {
      const { checked } = shot.querySelector('input') ?? {};
      const [ideal, worth] = innerWidth < 840 ? [375, 1] : [1280, Number.POSITIVE_INFINITY];
      const shown = Math.min(all('.number', shot).length, worth);
      return (checked ? 1e9 : 0) + shown * 1e4 - Math.abs(Number(shot.dataset.width) - ideal);
    };
    return shots.toSorted((a, b) => merit(b) - merit(a))[0];
  }

  function showShot(shot?: HTMLElement): void {
    const picture = shot?.querySelector('.picture');
    if (viewer) viewer.hidden = !picture;
    if (shot && picture && caption && remark) {
      for (const radio of all<HTMLInputElement>('.shot input', page)) radio.checked = shot.contains(radio);
      caption.textContent = `${pages.length > 1 ? `${titleOf(page)}, at` : 'At'} ${shot.dataset.width}px`;
      remark.textContent = shot.dataset.remark ?? '';
      frame?.replaceChildren(picture.cloneNode(true));
    }
    applyFilters();
    centerChosenGap();
  }

  function centerChosenGap(): void {
    const box = frame?.querySelector(`.box[data-gap="${chosenGap}"]:has(.number)`)?.getBoundingClientRect();
    if (!frame || !box) return;
    frame.scrollTop +=
      box.top - frame.getBoundingClientRect().top - Math.max(32, (frame.clientHeight - box.height) / 2);
  }

  function matches(gap: HTMLElement, { severity, criterion, scope, text }: Record<string, unknown>): boolean {
    return (
      (!severity || gap.dataset.severity === severity) &&
      (!criterion || gap.dataset.criterion === criterion) &&
      (!scope || pagesOf(gap).includes(page?.dataset.page ?? '')) &&
      words.get(gap)?.includes(String(text).trim().toLowerCase()) === true
    );
  }

  function applyFilters(): void {
    if (!filters || !status) return;
    const choices = Object.fromEntries(new FormData(filters));
    for (const gap of gaps) {
      gap.classList.toggle('chosen', gap.dataset.gap === chosenGap);
      gap.hidden = !matches(gap, choices);
    }
    for (const { name, options } of all<HTMLSelectElement>('select', filters)) {
      for (const option of [...options].slice(1)) {
        const { length } = gaps.filter((gap) => matches(gap, { ...choices, [name]: option.value }));
        option.text = `${option.text.replace(/ \(\d+\)$/, '')} (${length})`;
      }
    }
    const shown = new Set(gaps.filter(({ hidden }) => !hidden).map(({ dataset }) => dataset.gap));
    status.textContent = shown.size < gaps.length ? `${shown.size} of ${gaps.length} shown` : unfiltered;
    for (const box of all('.page:not([hidden]) .box, .viewer .box')) {
      box.hidden = !shown.has(box.dataset.gap);
      box.classList.toggle('chosen', box.dataset.gap === chosenGap);
    }
  }

  function showGap({ id, dataset }: HTMLElement): void {
    chosenGap = dataset.gap;
    const [shots = [], before] = [shotsOf.get(chosenGap), page];
    const here = shots.filter((shot) => page?.contains(shot));
    const shot = bestOf(here.length > 0 ? here : shots);
    showPage(shot?.closest<HTMLElement>('.page') ?? page, shot);
    if (page !== before)
      remark?.prepend(`The report has gone from ${titleOf(before)} to this page, to show gap ${chosenGap}. `);
    viewer?.querySelector('.back')?.setAttribute('href', `#${id}`);
    viewer?.scrollIntoView({ block: 'nearest' });
    // In one column the picture is far from the button, so the focus moves there too.
    if (viewer && getComputedStyle(viewer).position !== 'sticky') frame?.focus({ preventScroll: true });
  }

  function followAddress(): void {
    showPage(pages.find(({ dataset }) => location.hash === `#page-${dataset.page}`));
  }

  for (const gap of gaps) all('.show', gap)[0]?.addEventListener('click', () => showGap(gap));
  frame?.addEventListener('click', ({ target }) => {
    chosenGap = (target as Element).closest<HTMLElement>('.box')?.dataset.gap;
    applyFilters();
    document.getElementById(`gap-${chosenGap}`)?.scrollIntoView({ block: 'nearest' });
  });
  for (const shot of all('.shot')) shot.addEventListener('change', () => showShot(shot));
  for (const slider of all<HTMLInputElement>('.compare input')) {
    const move = (): void => slider.closest<HTMLElement>('.compare')?.style.setProperty('--at', `${slider.value}%`);
    slider.addEventListener('input', move);
  }
  for (const link of all<HTMLAnchorElement>('a[href^="#page-"]')) {
    // The page has to show before the browser looks for the link's target.
    link.addEventListener('click', () => showPage(pages.find(({ dataset }) => link.hash === `#page-${dataset.page}`)));
  }
  filters?.addEventListener('input', applyFilters);
  filters?.addEventListener('submit', (event) => event.preventDefault());
  addEventListener('hashchange', followAddress);
  followAddress();
}
