/**
 * A read-write lock on the project's files: each test holds a lease, and an edit waits for all and holds back new ones.
 */
export class Leases {
  private readonly held = new Set<string>();
  private readonly waiting = new Map<string, (granted: boolean) => void>();
  private readonly edit: () => Promise<void>;
  private wanted = false;
  private editing = false;

  constructor(edit: () => Promise<void>) {
    this.edit = edit;
  }

  /** `handedOver` names a lease that the same worker may hold. Waiting behind it would never end. */
  acquire(holder: string, handedOver?: string): Promise<boolean> {
    const inherits = handedOver !== undefined && this.held.delete(handedOver);
    if (!inherits && (this.wanted || this.editing)) return new Promise((grant) => this.waiting.set(holder, grant));
    this.held.add(holder);
    return Promise.resolve(true);
  }

  /** Also forgets holders that were still waiting, as after a crash. */
  release(holders: string[], wantsEdit: boolean): void {
    for (const holder of holders) {
      this.held.delete(holder);
      this.waiting.get(holder)?.(false);
      this.waiting.delete(holder);
    }
    this.wanted ||= wantsEdit;
    void this.proceed();
  }

  private async proceed(): Promise<void> {
    if (this.editing || this.held.size > 0) return;
    while (this.wanted) {
      this.wanted = false;
      this.editing = true;
      await this.edit();
      this.editing = false;
    }
    for (const [holder, grant] of this.waiting) {
      this.held.add(holder);
      grant(true);
    }
    this.waiting.clear();
  }
}
