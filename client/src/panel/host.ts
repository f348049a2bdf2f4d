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
  send({ type: 'form', form });
}

export function rememberCatalog(uri: string): void {
  host.setState({ ...host.getState()!, uri });
}
