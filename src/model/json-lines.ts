import type { z } from 'zod';

/** The lines that are JSON of this form. Other lines, broken ones too, are passed over. */
export function linesOf<Shape>(text: string, schema: z.ZodType<Shape>): Shape[] {
  return text.split('\n').flatMap((line) => {
    try {
      return [schema.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}
