// What a package consists of, beside the tools in its code.
import type { Entry } from '../../model/entry.ts';
import type { Instability, Instructions, UnreadCode } from '../../model/problem.ts';
import { entriesOf, type ToolList } from '../../model/tool-list.ts';
import { memoize } from '../../shared/memo.ts';
import type { Source } from '../source.ts';

/** A data file or a program that the settings make a part of the package. */
export interface PackageMember {
  /** Where its places and edits are, unless they name another file. */
  path: string;
  source: Pick<Source, 'locate' | 'extentOf' | 'pathOf' | 'edit'>;
  /** Other objects as soon as a place in them may have moved to another file. */
  lists: readonly ToolList[];
}

export interface ProgramMember extends PackageMember {
  readonly instabilities: readonly Instability[];
  readonly instructions: readonly Instructions[];
  entriesIn: (path: string) => readonly Entry[];
  involves: (path: string) => boolean;
}

/** What the package consists of now. */
export interface Contents {
  /** The code files that show a sign of tools. */
  code: readonly string[];
  data: readonly PackageMember[];
  programs: readonly ProgramMember[];
  unread: readonly UnreadCode[];
  /** Another object once an import may lead somewhere else. */
  layout: object;
}

export function membersOf({ data, programs }: Contents): PackageMember[] {
  return [...data, ...programs];
}

export function listsOf(contents: Contents): ToolList[] {
  return membersOf(contents).flatMap(({ lists }) => lists);
}

export const holdersOf = memoize(
  (contents: Contents) =>
    new Map(membersOf(contents).flatMap((member) => entriesOf(member.lists).map((entry) => [entry, member] as const))),
);
