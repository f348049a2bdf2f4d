/** Something that a platform or a model lacks. */
export interface Gap {
  /** False when it is inferred, or depends on an endpoint or a deployment that no file shows. */
  certain: boolean;
  reason: string;
}

export const absent = (reason: string): Gap => ({ certain: true, reason });
export const doubtful = (reason: string): Gap => ({ certain: false, reason });
