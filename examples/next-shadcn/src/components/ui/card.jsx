import { cn } from '../../lib/utils';

export function Card({ className, ...props }) {
  return (
    <section data-slot="card" className={cn('grid gap-2.5 rounded-lg border bg-card p-6', className)} {...props} />
  );
}

export function CardTitle({ className, ...props }) {
  return <h2 data-slot="card-title" className={cn('font-semibold text-xl', className)} {...props} />;
}
