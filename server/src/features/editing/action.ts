import type { FollowUp } from '../../shared/protocol.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { PlacedFinding } from '../check/placing.ts';
import { ifWritable, type FileEdit } from '../writing/file-edit.ts';

export type Action = {
  title: string;
  /** The finding that it mends or silences. */
  finding?: PlacedFinding;
  preferred?: boolean;
  /** What was selected is most likely meant for this, so it belongs at the top of the menu. */
  leads?: boolean;
} &
  /** Worked out only for the action that is chosen. */
  ({ edit: () => FileEdit | FileEdit[] | Refusal | Promise<FileEdit[] | Refusal> } | { followUp: FollowUp });

/** What an action does, or why it cannot be done. */
export async function editsOf(
  workspace: Workspace,
  { edit }: Extract<Action, { edit: unknown }>,
): Promise<FileEdit[] | Refusal> {
  const made = await edit();
  return 'refused' in made ? made : ifWritable(workspace, [made].flat());
}
