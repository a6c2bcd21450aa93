export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
