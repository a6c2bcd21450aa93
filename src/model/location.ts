/** Lines and columns start at 1. */
export interface Location {
  file: string;
  line: number;
  column?: number;
}
