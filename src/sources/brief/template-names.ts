export const TEMPLATES = ['landing', 'pricing', 'dashboard', 'settings', 'docs', 'shop'] as const;
export type TemplateName = (typeof TEMPLATES)[number];
