export interface Sample {
  label: string;
  description: string;
  url: string;
  /** The reader to choose along with it. */
  llvm?: string;
}
