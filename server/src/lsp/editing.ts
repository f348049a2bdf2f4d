import {
  CompletionItemKind,
  InsertTextFormat,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  SymbolKind,
  type Connection,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import {
  allMentions,
  complete,
  definitionOf,
  hover,
  isCode,
  knownDocuments,
  mentionAt,
  outlineOf,
  renameTool,
  type Document,
  type Mention,
} from '../analysis.ts';
import type { Documents } from './documents.ts';

const ITEM_KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  tool: CompletionItemKind.Function,
  snippet: CompletionItemKind.Snippet,
};
const MAX_WORKSPACE_SYMBOLS = 500;
const QUOTE = /['"`]/;

/** The name of a function, or a bare key, is for the language's own server to follow and to rename. */
function isInCodeAsName({ document: { format, buffer }, span: { start } }: Mention): boolean {
  return isCode(format) && !QUOTE.test(buffer.slice(start, start + 1));
}

/** What a snippet inserts if every default is accepted. */
function withoutTabStops(snippet: string): string {
  return snippet.replace(
    /\\([\\$}])|\$\d+|\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}/g,
    (_whole, escaped?: string, placeholder?: string, firstChoice?: string) =>
      escaped ?? placeholder ?? firstChoice ?? '',
  );
}

/** Completion, hovers, symbols and the navigation by tool name. */
export function serveEditing(connection: Connection, documents: Documents): void {
  const { workspace } = documents;
  const at = async <Result>(
    { textDocument, position }: TextDocumentPositionParams,
    ask: (document: Document, offset: number) => Result | undefined,
  ): Promise<{ document: Document; result: Result } | undefined> => {
    const document = (await documents.prepared(textDocument.uri))?.document;
    const result = document && ask(document, document.buffer.offsetAt(position));
    return document && result && { document, result };
  };

  connection.onCompletion(async (params) => {
    const answer = await at(params, (document, offset) => complete(workspace, document, offset));
    if (!answer) return null;
    const { buffer } = answer.document;
    const { items, span, commaAt, incomplete } = answer.result;
    const range = buffer.rangeOf(span);
    const takesSnippets = documents.capabilities.textDocument?.completion?.completionItem?.snippetSupport === true;
    const isQuoted = span.end > span.start && buffer.slice(span.start, span.start + 1) === '"';
    return {
      isIncomplete: incomplete,
      items: items.map(({ label, kind, doc, snippet }, index) => ({
        label,
        kind: ITEM_KINDS[kind],
        documentation: doc && { kind: kind === 'tool' ? MarkupKind.PlainText : MarkupKind.Markdown, value: doc },
        filterText: isQuoted ? JSON.stringify(label) : label,
        sortText: String(index).padStart(3, '0'),
        insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        textEdit: { range, newText: takesSnippets ? snippet : withoutTabStops(snippet) },
        additionalTextEdits:
          commaAt === undefined
            ? undefined
            : [{ range: buffer.rangeOf({ start: commaAt, end: commaAt }), newText: ',' }],
      })),
    };
  });

  connection.onHover(async (params) => {
    const answer = await at(params, (document, offset) => hover(workspace, document, offset));
    return (
      answer && {
        contents: { kind: MarkupKind.Markdown, value: answer.result.markdown },
        range: answer.document.buffer.rangeOf(answer.result.span),
      }
    );
  });

  connection.onDocumentSymbol(async ({ textDocument }) => {
    const document = (await documents.prepared(textDocument.uri))?.document;
    if (document?.role !== 'catalog') return null;
    const { buffer } = document;
    return outlineOf(document).map(({ name, detail, span, nameSpan }) => ({
      name,
      detail,
      kind: SymbolKind.Function,
      range: buffer.rangeOf(span),
      selectionRange: buffer.rangeOf(nameSpan),
    }));
  });

  connection.onWorkspaceSymbol(async ({ query }) => {
    const letters = new RegExp(
      Array.from(query.replace(/\W/g, ''), (letter) => `[^${letter}]*${letter}`)
        .join('')
        .replace(/^/, '^'),
      'i',
    );
    const catalogs = new Set(
      (await knownDocuments(workspace)).flatMap((document) => workspace.catalogOf(document) ?? []),
    );
    return [...catalogs].flatMap((document) =>
      outlineOf(document, (name) => letters.test(name), MAX_WORKSPACE_SYMBOLS).map(({ name, nameSpan }) => ({
        name,
        kind: SymbolKind.Function,
        location: documents.locationOf(document, nameSpan),
      })),
    );
  });

  connection.onDefinition(async (params) => {
    const mention = (await at(params, mentionAt))?.result;
    const definition = mention && !isInCodeAsName(mention) ? definitionOf(workspace, mention) : undefined;
    return definition && documents.locationOf(definition.document, definition.span);
  });

  connection.onReferences(async (params) => {
    const mention = (await at(params, mentionAt))?.result;
    if (!mention) return [];
    workspace.relist();
    const mentions = await allMentions(workspace, mention);
    return mentions
      .filter(({ defines }) => params.context.includeDeclaration || defines === undefined)
      .map(({ document, span }) => documents.locationOf(document, span));
  });

  connection.onPrepareRename(async (params) => {
    const mention = (await at(params, mentionAt))?.result;
    if (!mention || isInCodeAsName(mention)) return null;
    const {
      document: { buffer },
      span: { start, end },
      name,
    } = mention;
    const quotes = QUOTE.test(buffer.slice(start, start + 1)) ? 1 : 0;
    return { range: buffer.rangeOf({ start: start + quotes, end: end - quotes }), placeholder: name };
  });

  connection.onRenameRequest(async (params) => {
    const mention = (await at(params, mentionAt))?.result;
    const edits =
      mention && !isInCodeAsName(mention) ? await renameTool(workspace, mention, params.newName) : undefined;
    const edit = edits && !('refused' in edits) ? documents.toWorkspaceEdit(edits) : edits;
    if (edit && 'refused' in edit) throw new ResponseError(LSPErrorCodes.RequestFailed, edit.refused);
    return edit;
  });
}
