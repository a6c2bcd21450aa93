import { cva } from 'class-variance-authority';
import { cn } from '../../lib/utils';

const styles = cva('h-10 rounded-md px-4 font-medium text-sm outline-none ring-ring focus-visible:ring-[3px]', {
  variants: {
    variant: {
      default: 'bg-primary text-primary-foreground hover:bg-primary/90',
      outline: 'border bg-background hover:bg-muted',
    },
  },
});

export function Button({ variant = 'default', className, ...props }) {
  return <button data-slot="button" data-variant={variant} className={cn(styles({ variant }), className)} {...props} />;
}
