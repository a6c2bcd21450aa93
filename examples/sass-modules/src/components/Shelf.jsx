import styles from './Shelf.module.scss';

const PACKETS = [
  { kind: 'tomato', name: 'Allotment Red', about: 'A thin-skinned tomato that ripens outdoors. Sow in March.' },
  { kind: 'squash', name: 'Harvest Moon', about: 'A small squash that keeps until February. Sow in May.' },
  { kind: 'pea', name: 'Tall Neighbour', about: 'A sweet pea for the pot, two metres high. Sow in April.' },
];

export function Shelf() {
  return (
    <section id="shelf" className={styles.shelf}>
      {PACKETS.map(({ kind, name, about }) => (
        <article key={kind} className={styles.packet} data-design="card">
          <svg viewBox="0 0 240 140" aria-hidden="true" className={styles.drawing}>
            <ellipse cx="120" cy="84" rx={kind === 'squash' ? 62 : 44} ry="42" className={styles[kind]} />
            <path d="M120 48q-2-30 30-30 0 26-30 30-26 0-28-20 24-2 28 20z" className={styles.leaf} />
          </svg>
          <h2 className={styles.title}>{name}</h2>
          <p className={styles.text}>{about}</p>
        </article>
      ))}
    </section>
  );
}
