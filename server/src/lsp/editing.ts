import {
  CompletionItemKind,
  InsertTextFormat,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  SymbolKind,
  type Connection,
  type Location,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { complete } from '../analysis/completion.ts';
import type { Document } from '../analysis/document.ts';
import { hover } from '../analysis/hover.ts';
import { allMentions, definitionOf, mentionAt } from '../analysis/names.ts';
import { outlineOf } from '../analysis/outline.ts';
import { knownDocuments } from '../analysis/related.ts';
import { renameTool } from '../analysis/rename.ts';
import type { Span } from '../protocol.ts';
import type { Documents } from './documents.ts';

const ITEM_KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  tool: CompletionItemKind.Function,
  snippet: CompletionItemKind.Snippet,
};
const MAX_WORKSPACE_SYMBOLS = 500;

/** Completion, hovers, symbols and the navigation by tool name. */
export function serveEditing(connection: Connection, documents: Documents): void {
  const at = <Result>(
    { textDocument, position }: TextDocumentPositionParams,
    ask: (document: Document, offset: number) => Result | undefined,
  ): { document: Document; result: Result } | undefined => {
    const document = documents.get(textDocument.uri)?.document;
    const result = document && ask(document, document.source.buffer.offsetAt(position));
    return document && result && { document, result };
  };
  const locationOf = (document: Document, span: Span): Location => ({
    uri: documents.uriOf(document.path),
    range: document.source.buffer.rangeOf(span),
  });

  connection.onCompletion((params) => {
    const answer = at(params, complete);
    if (!answer) return null;
    const { buffer } = answer.document.source;
    const { items, span, commaAt, incomplete } = answer.result;
    const range = buffer.rangeOf(span);
    const isQuoted = span.end > span.start && buffer.slice(span.start, span.start + 1) === '"';
    return {
      isIncomplete: incomplete,
      items: items.map(({ label, kind, doc, snippet }, index) => ({
        label,
        kind: ITEM_KINDS[kind],
        documentation: doc && { kind: kind === 'tool' ? MarkupKind.PlainText : MarkupKind.Markdown, value: doc },
        filterText: isQuoted ? JSON.stringify(label) : label,
        sortText: String(index).padStart(3, '0'),
        insertTextFormat: InsertTextFormat.Snippet,
        textEdit: { range, newText: snippet },
        additionalTextEdits:
          commaAt === undefined
            ? undefined
            : [{ range: buffer.rangeOf({ start: commaAt, end: commaAt }), newText: ',' }],
      })),
    };
  });

  connection.onHover((params) => {
    const answer = at(params, hover);
    return (
      answer && {
        contents: { kind: MarkupKind.Markdown, value: answer.result.markdown },
        range: answer.document.source.buffer.rangeOf(answer.result.span),
      }
    );
  });

  connection.onDocumentSymbol(({ textDocument }) => {
    const document = documents.get(textDocument.uri)?.document;
    if (document?.role !== 'catalog') return null;
    const { buffer } = document.source;
    return outlineOf(document).map(({ name, detail, span, nameSpan }) => ({
      name,
      detail,
      kind: SymbolKind.Function,
      range: buffer.rangeOf(span),
      selectionRange: buffer.rangeOf(nameSpan),
    }));
  });

  connection.onWorkspaceSymbol(async ({ query }) => {
    const { workspace } = documents;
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
        location: locationOf(document, nameSpan),
      })),
    );
  });

  connection.onDefinition((params) => {
    const mention = at(params, mentionAt)?.result;
    const definition = mention && definitionOf(mention);
    return definition && locationOf(definition.document, definition.span);
  });

  connection.onReferences(async (params) => {
    const mention = at(params, mentionAt)?.result;
    const mentions = mention ? await allMentions(mention) : [];
    return mentions
      .filter(({ defines }) => params.context.includeDeclaration || defines === undefined)
      .map(({ document, span }) => locationOf(document, span));
  });

  connection.onPrepareRename((params) => {
    const mention = at(params, mentionAt)?.result;
    return (
      mention && {
        range: mention.document.source.buffer.rangeOf({ start: mention.span.start + 1, end: mention.span.end - 1 }),
        placeholder: mention.name,
      }
    );
  });

  connection.onRenameRequest(async (params) => {
    const mention = at(params, mentionAt)?.result;
    const edits = mention && (await renameTool(mention, params.newName));
    if (edits && 'refused' in edits) throw new ResponseError(LSPErrorCodes.RequestFailed, edits.refused);
    return edits && documents.toWorkspaceEdit(edits);
  });
}
