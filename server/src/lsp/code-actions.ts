import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type Connection,
} from 'vscode-languageserver/node';
import { actionsIn, applySafeFixes, editsOf, findSettingsProblem, type Action } from '../analysis.ts';
import { SAVE_COMMAND, type ClientSettings } from '../shared/protocol.ts';
import type { Range } from '../shared/span.ts';
import type { Documents, OpenDocument } from './documents.ts';
import { refusalCommand } from './refusals.ts';
import { toDiagnostic } from './to-diagnostics.ts';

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
  const { workspace } = documents;
  const resolves = capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit') === true;

  const offered = ({ document }: OpenDocument, range: Range, kind: string | undefined): Action[] =>
    kind === FIX_ALL
      ? [
          {
            title: 'Apply all safe Toolwright fixes',
            edit: () =>
              applySafeFixes(workspace, document.home, document.home.gathering && new Set([document.path])).fileEdits,
          },
        ]
      : actionsIn(workspace, document, document.buffer.spanOf(range)).filter(
          (action) => 'edit' in action || settings.isExtension,
        );

  const withEdit = async (action: CodeAction, chosen: Action, { uri, document }: OpenDocument): Promise<CodeAction> => {
    if ('followUp' in chosen)
      return {
        ...action,
        command: { title: chosen.title, command: chosen.followUp.command, arguments: [{ ...chosen.followUp, uri }] },
      };

    const fileEdits = await editsOf(workspace, chosen);
    if ('refused' in fileEdits) return { ...action, command: refusalCommand(fileEdits) };
    const edit = documents.toWorkspaceEdit(fileEdits);
    if ('refused' in edit) return { ...action, command: refusalCommand(edit) };
    // The user would not notice that a file out of view needs saving, but unsaved text in it is theirs to save.
    const target = fileEdits.length === 1 ? fileEdits[0]!.document : document;
    const saves = settings.isExtension && target !== document && !workspace.hasUnsavedText(target);
    const command = saves
      ? { title: 'Save', command: SAVE_COMMAND, arguments: [documents.uriOf(target.path)] }
      : undefined;
    return { ...action, edit, command };
  };

  connection.onCodeAction(async ({ textDocument: { uri }, range, context: { only } }: CodeActionParams) => {
    const open = await documents.prepared(uri);
    if (!open || open.document.role === 'other' || open.document.refusal) return [];
    const isWanted = (kind: string): boolean =>
      only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`)) ?? kind !== FIX_ALL;
    const groups = [
      ...(isWanted(CodeActionKind.QuickFix) || isWanted(CodeActionKind.RefactorRewrite) ? [undefined] : []),
      // It runs on every save, so it is not refused aloud: a diagnostic says what is wrong with the settings.
      ...(isWanted(FIX_ALL) && !findSettingsProblem(workspace, open.document) ? [FIX_ALL] : []),
    ];
    const actions = groups.flatMap((group) =>
      offered(open, range, group).flatMap((action, position, all) => {
        const { title, finding, preferred, leads } = action;
        const isQuickFix = finding !== undefined || (leads === true && isWanted(CodeActionKind.QuickFix));
        const kind = group ?? (isQuickFix ? CodeActionKind.QuickFix : CodeActionKind.RefactorRewrite);
        const data: Ticket = { uri, version: open.version, range, position };
        // VS Code lists quick fixes first, and among them those with a diagnostic.
        const bare = all[0]!.leads
          ? { title, kind, data }
          : {
              title,
              kind,
              data,
              isPreferred: preferred,
              diagnostics: finding && [toDiagnostic(open.document, finding)],
            };
        if (!isWanted(kind)) return [];
        return resolves && 'edit' in action ? Promise.resolve(bare) : withEdit(bare, action, open);
      }),
    );
    return Promise.all(actions);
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
