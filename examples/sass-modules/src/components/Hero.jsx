import styles from './Hero.module.scss';

export function Hero() {
  return (
    <header className={styles.hero}>
      <h1 className={styles.title}>Borrow in spring, return in autumn.</h1>
      <p className={styles.text}>Pith lends seeds. Grow them, let a few plants ripen, and bring a packet back.</p>
      <a className={styles.action} data-design="button-primary" href="#shelf">
        Borrow seeds
      </a>
    </header>
  );
}
