import type { Form, PanelState, ToHost } from './messages.ts';

declare function acquireVsCodeApi(): {
  postMessage: (message: ToHost) => void;
  getState: () => PanelState | undefined;
  setState: (state: PanelState) => void;
};

const host = acquireVsCodeApi();

export function send(message: ToHost): void {
  host.postMessage(message);
}

export function storedForm(): Form | undefined {
  return host.getState();
}

export function submitForm(form: Form): void {
  host.setState({ ...form, uri: host.getState()?.uri });
  // Task mode hides the limit and the tool that is asked about. They are kept only for the way back.
  const { mode, text } = form.search;
  send({ type: 'form', form: mode === 'task' ? { ...form, search: { mode, text }, subject: undefined } : form });
}

export function rememberCatalog(uri: string): void {
  host.setState({ ...host.getState()!, uri });
}
