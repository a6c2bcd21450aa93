/** The report's script. Its text goes into the page, so it can use nothing from around it. */
export function makeInteractive(): void {
  const all = <Found extends HTMLElement>(selector: string, within: ParentNode = document): Found[] => [
    ...within.querySelectorAll<Found>(selector),
  ];
  const [pages, gaps] = [all('.page'), all('.gap')];
  const [viewer, frame, caption, status] = ['.viewer', '.viewer .frame', '#viewed', '#shown'].map((one) => all(one)[0]);
  const filters = document.querySelector('form');
  const unfiltered = status?.textContent ?? '';
  let page = pages[0];
  let chosenGap: string | undefined;

  function showPage(next = page, shot?: HTMLElement): void {
    page = next;
    for (const one of pages) one.hidden = one !== page;
    for (const link of all('.index a')) link.ariaCurrent = String(link.matches(`[href="#page-${page?.dataset.page}"]`));
    showShot(shot ?? (page && bestOf(all('.shot', page))));
  }

  /** The width that is chosen already, else the nearest to a laptop's among those with the most gaps. */
  function bestOf(shots: HTMLElement[]): HTMLElement | undefined {
    const merit = (shot: HTMLElement): number => {
      const { checked, value } = shot.querySelector('input') ?? {};
      const ideal = innerWidth < 840 ? 375 : 1280;
      return (checked ? 1e9 : 0) + all('.number', shot).length * 1e4 - Math.abs(Number(value) - ideal);
    };
    return shots.toSorted((a, b) => merit(b) - merit(a))[0];
  }

  function showShot(shot?: HTMLElement): void {
    const [radio, picture] = [shot?.querySelector('input'), shot?.querySelector('.picture')];
    if (viewer) viewer.hidden = !picture;
    if (radio && picture && caption) {
      radio.checked = true;
      caption.textContent = `At ${radio.value}px`;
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

  function applyFilters(): void {
    if (!filters || !status) return;
    const { severity, criterion, scope, text } = Object.fromEntries(new FormData(filters));
    for (const gap of gaps) {
      gap.classList.toggle('chosen', gap.dataset.gap === chosenGap);
      gap.hidden = !(
        (!severity || gap.dataset.severity === severity) &&
        (!criterion || gap.dataset.criterion === criterion) &&
        (!scope || gap.dataset.pages?.split(' ').includes(page?.dataset.page ?? '')) &&
        gap.textContent?.toLowerCase().includes(String(text).trim().toLowerCase())
      );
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
    const shots = all(`.shot:has(.box[data-gap="${chosenGap}"])`);
    const here = shots.filter((shot) => page?.contains(shot));
    const shot = bestOf(here.length > 0 ? here : shots);
    showPage(shot?.closest<HTMLElement>('.page') ?? page, shot);
    viewer?.querySelector('.back')?.setAttribute('href', `#${id}`);
    viewer?.scrollIntoView({ block: 'nearest' });
    // In one column the picture is far from the button, so the keyboard follows the eye.
    if (viewer && getComputedStyle(viewer).position !== 'sticky') frame?.focus({ preventScroll: true });
  }

  function followAddress(): void {
    showPage(pages.find(({ dataset }) => location.hash === `#page-${dataset.page}`));
  }

  const pictured = new Set(all('.box').map(({ dataset }) => dataset.gap));
  for (const gap of gaps) {
    for (const button of all('.show', gap)) {
      button.hidden = !pictured.has(gap.dataset.gap);
      button.addEventListener('click', () => showGap(gap));
    }
  }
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
  for (const link of all<HTMLAnchorElement>('.index a')) {
    // The page has to show before the browser looks for the link's target.
    link.addEventListener('click', () => showPage(pages.find(({ dataset }) => link.hash === `#page-${dataset.page}`)));
  }
  filters?.addEventListener('input', applyFilters);
  filters?.addEventListener('submit', (event) => event.preventDefault());
  addEventListener('hashchange', followAddress);
  followAddress();
}
