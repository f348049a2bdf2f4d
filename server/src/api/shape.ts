/** What a field accepts, and how it is explained in completion and hovers. */
export type Shape = {
  doc: string;
  nullable?: true;
  required?: true;
  /** What people call the field by mistake. */
  otherNames?: readonly string[];
  /** Another shape that a value may have instead. */
  or?: Shape;
} &
  /** Free text may hold commas and spaces, which in any other string separate several values. */
  (
    | { type: 'string'; values?: readonly string[]; isFreeText?: true }
    | { type: 'boolean' | 'integer' | 'number' }
    | { type: 'array'; items: Shape }
    /** With neither `fields` nor `each`, any object will do. */
    | {
        type: 'object';
        fields?: Fields;
        each?: Shape;
        /** Keys that a rule of their own judges. */ exempt?: readonly string[];
      }
  );

export type Fields = Readonly<Record<string, Shape>>;

/** One shape for each key of an SDK type, no more and no fewer. */
export type FieldsOf<Type, Except extends PropertyKey = never> = Record<Exclude<keyof Type, Except>, Shape>;

/** Lists every member of a union. One too few or too many is a type error. */
export function allOf<Union extends string>(members: Record<Union, 1>): Union[] {
  return Object.keys(members) as Union[];
}
