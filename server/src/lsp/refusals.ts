import { MessageType, ShowMessageNotification, type Command, type Connection } from 'vscode-languageserver/node';
import { asPlainText } from '../shared/plain-text.ts';
import type { Refusal } from '../shared/refusal.ts';

export const REFUSE_COMMAND = 'toolwright.showRefusal';

/** Takes the place of an action's edit. An editor may resolve an action that is only pointed at, but runs this only on a click. */
export function refusalCommand(refusal: Refusal): Command {
  return { title: 'Show why not', command: REFUSE_COMMAND, arguments: [refusal] };
}

/** For a refusal that no answer can carry to the user. */
export function showRefusal(connection: Connection, { refused }: Refusal): void {
  void connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message: asPlainText(refused),
  });
}
