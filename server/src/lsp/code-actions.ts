import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type Connection,
} from 'vscode-languageserver/node';
import { actionsIn, type Action } from '../analysis/actions.ts';
import { editOf } from '../analysis/file-edit.ts';
import { fixAll } from '../analysis/fix-all.ts';
import { SAVE_COMMAND, type ClientSettings, type Range } from '../protocol.ts';
import { toDiagnostic } from './diagnostics.ts';
import type { Documents, OpenDocument } from './documents.ts';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.toolwright`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

/** Enough to find the action again, so that the server keeps nothing between offering and resolving it. */
interface Ticket {
  uri: string;
  version: number;
  range: Range;
  position: number;
}

export function serveCodeActions(
  connection: Connection,
  documents: Documents,
  capabilities: ClientCapabilities,
  settings: ClientSettings,
): void {
  const resolves = capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit') === true;

  const offered = ({ document }: OpenDocument, range: Range, kind: string | undefined): Action[] =>
    kind === FIX_ALL
      ? [{ title: 'Apply all safe Toolwright fixes', edit: () => editOf(document, fixAll(document).edits) }]
      : actionsIn(document, document.source.buffer.spanOf(range)).filter(
          (action) => 'edit' in action || settings.isExtension,
        );

  const withEdit = (action: CodeAction, chosen: Action, { uri, document }: OpenDocument): CodeAction => {
    if ('followUp' in chosen)
      return {
        ...action,
        command: { title: chosen.title, command: chosen.followUp.command, arguments: [{ ...chosen.followUp, uri }] },
      };
    const fileEdit = chosen.edit();
    const saves = settings.isExtension === true && fileEdit.document !== document;
    const command = saves
      ? { title: 'Save', command: SAVE_COMMAND, arguments: [documents.uriOf(fileEdit.path)] }
      : undefined;
    return { ...action, edit: documents.toWorkspaceEdit([fileEdit]), command };
  };

  connection.onCodeAction(({ textDocument: { uri }, range, context: { only } }: CodeActionParams) => {
    const open = documents.get(uri);
    if (!open || open.document.role === 'other' || open.document.refusal) return [];
    const isWanted = (kind: string): boolean =>
      only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`)) ?? kind !== FIX_ALL;
    const groups = [
      ...(isWanted(CodeActionKind.QuickFix) || isWanted(CodeActionKind.RefactorRewrite) ? [undefined] : []),
      ...(isWanted(FIX_ALL) ? [FIX_ALL] : []),
    ];
    return groups.flatMap((group) =>
      offered(open, range, group).flatMap((action, position) => {
        const { title, finding, preferred } = action;
        const kind = group ?? (finding ? CodeActionKind.QuickFix : CodeActionKind.RefactorRewrite);
        const data: Ticket = { uri, version: open.version, range, position };
        const bare = {
          title,
          kind,
          isPreferred: preferred,
          diagnostics: finding && [toDiagnostic(open.document, finding)],
          data,
        };
        return !isWanted(kind) ? [] : resolves && 'edit' in action ? bare : withEdit(bare, action, open);
      }),
    );
  });

  connection.onCodeActionResolve((action) => {
    const { uri, version, range, position } = action.data as Ticket;
    const open = documents.get(uri);
    const actions = open?.version === version ? offered(open, range, action.kind) : [];
    // The slow rules may have added findings since, which moves the others.
    const chosen = [actions[position], ...actions].find((candidate) => candidate?.title === action.title);
    if (!open || !chosen)
      throw new ResponseError(LSPErrorCodes.ContentModified, 'The file has changed since this action was offered.');
    return withEdit(action, chosen, open);
  });
}
