import { MessageType, ShowMessageNotification, type Connection } from 'vscode-languageserver/node';
import { asPlainText } from '../plain-text.ts';

/** For a refusal that no answer can carry to the user. */
export function showRefusal(connection: Connection, reason: string): void {
  void connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message: asPlainText(reason),
  });
}
